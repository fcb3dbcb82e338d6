// Keeps a room's latest snapshot. It is the base class of every page that shows a room.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
/** @typedef {{ type: string, [field: string]: any }} Message */
import { DIFFICULTIES } from "../../games/pegs.js";
import { ServerClock } from "../../games/time.js";
import { closeEveryDialog } from "../../site/dialog.js";
import { pageState } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { Live } from "../live/live.js";

export const NO_CONNECTION = gettext("No connection. Trying again…");
const SPREAD_MS = 1000;
/** A timer of more than 24 days would overflow, and go off at once. */
const LONGEST_WAIT_MS = 86_400_000;
const botName = document.querySelector("[data-bot-name]")?.getAttribute("data-bot-name");

export class RoomClient {
  /** @type {Room} */
  room = pageState();
  clock = new ServerClock();
  isConnected = true;
  #due = 0;

  live = new Live({
    name: "room",
    path: `/rooms/${this.room.id}`,
    pollMs: 2000,
    silenceMs: 20000,
    onMessage: (/** @type {Message} */ message) => {
      if (message.type === "room") this.update(message.room);
      else if (message.type !== "heartbeat") this.onMessage(message);
      else if (message.version > this.room.version) this.live.poll();
    },
    onConnection: (isConnected) => {
      if (isConnected === this.isConnected) return;
      this.isConnected = isConnected;
      this.show(this.room);
    },
    // A sleeping phone can keep its socket open for a minute. Closing it tells the server at once
    // that a player in a quick race is away, or that a board over days is not being looked at.
    pausesWhenHidden: () =>
      this.room.pace === "days" || (this.room.paired && this.room.status === "playing"),
    // The reloaded page says why, and what to do next.
    onRefused: reloadUnlessLeaving,
  });

  get difficultyName() {
    const { difficulty, pegs, colours } = this.room;
    return DIFFICULTIES[difficulty] ?? `${pegs}×${colours}`;
  }

  get you() {
    return /** @type {Player} */ (this.room.players.find((player) => player.you));
  }

  /** @param {Room} room */
  update(room) {
    const before = this.room;
    if (room.version < before.version) return;
    if (room.status === "closed") {
      this.live.end();
      reloadUnlessLeaving();
      return;
    }
    // Socket messages are untranslated, so the bot's name comes from the page.
    for (const bot of room.players.filter((player) => player.bot)) bot.name = botName ?? bot.name;
    // The start time identifies a round, and the socket gives it with more decimals than the API.
    room.starts_at &&= room.starts_at.replace(/(\.\d{3})\d+/, "$1");
    this.room = room;
    this.clock.set(room.now);
    clearTimeout(this.#due);
    if (room.due_at) {
      // The first poll makes the server act on the deadline for everybody, so the polls are spread
      // out.
      const wait = Math.max(0, this.clock.msUntil(room.due_at)) + (0.1 + Math.random()) * SPREAD_MS;
      this.#due = setTimeout(() => this.live.poll(), Math.min(wait, LONGEST_WAIT_MS));
    }
    const hasClock = room.status === "playing" && Boolean(room.deadline);
    if (hasClock && room.starts_at !== before.starts_at) closeEveryDialog();
    this.show(before);
  }

  /**
   * Subclasses override this to draw the room, whenever it or the connection changes.
   * @param {Room} _before
   */
  show(_before) {}

  /**
   * Subclasses override this to handle socket messages other than snapshots and heartbeats.
   * @param {Message} _message
   */
  onMessage(_message) {}
}
