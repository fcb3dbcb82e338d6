// Follows a room, for any page that shows one.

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
    // A sleeping phone can keep its socket for a minute, while a stranger waits.
    pausesWhenHidden: () => this.room.paired && this.room.status === "playing",
    onRefused: reloadUnlessLeaving, // The page then says why, and what to do next.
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
    // A socket has no language, so the page names the bot.
    for (const bot of room.players.filter((player) => player.bot)) bot.name = botName ?? bot.name;
    // It names the round, so it must read the same from a socket, which gives more decimals.
    room.starts_at &&= room.starts_at.replace(/(\.\d{3})\d+/, "$1");
    this.room = room;
    this.clock.set(room.now);
    clearTimeout(this.#due);
    if (room.due_at) {
      // The first to ask has it settled for everybody, so a crowd does not ask at once.
      const wait = Math.max(0, this.clock.msUntil(room.due_at)) + (0.1 + Math.random()) * SPREAD_MS;
      this.#due = setTimeout(() => this.live.poll(), wait);
    }
    const hasClock = room.status === "playing" && Boolean(room.deadline);
    if (hasClock && room.starts_at !== before.starts_at) closeEveryDialog();
    this.show(before);
  }

  /** @param {Room} _before the room or the connection has changed since */
  show(_before) {}

  /** @param {Message} _message any that is not the room itself */
  onMessage(_message) {}
}
