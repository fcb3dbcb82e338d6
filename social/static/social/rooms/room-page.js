// What every room's page does: follow the room, and play its board.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-round.js" */
import { offerReview } from "../../games/analysis/review.js";
import { showBanner, showResult } from "../../games/boards/game.js";
import { blankBoard, ServerRound } from "../../games/boards/server-round.js";
import { DIFFICULTIES } from "../../games/pegs.js";
import { ServerClock } from "../../games/time.js";
import { asName, find, pageState, reveal } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { SaveStatus } from "../../site/save-status.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { Live } from "../live/live.js";
import { listenToButtons } from "./acts.js";
import { markInvited, reloadInviteList, showPeople } from "./people.js";

/**
 * @typedef {object} RoomMode what one kind of room adds to the page
 * @property {(room: Room) => void} show called when the room, its board or the connection changes
 * @property {(room: Room, board: Board) => { title?: string, details: Node[] }} result
 * @property {boolean} canGiveUp
 * @property {{ title: string, body: string, yes: string, staysToSee?: boolean } | null} leaving
 *   what to ask first, if anything
 * @property {string} costOfRemoving
 * @property {boolean} [removesFromList] whether the host's list of players offers Remove
 * @property {string} [closedByBlock] the warning, if a block would close the room
 * @property {Map<string, string>} [initials] the tags that mark each player's rows, by name
 * @property {(seat: number, pegs: string) => void} [hearDraft]
 */

export const OUT_OF_TOUCH = gettext("No connection. Trying again…");
/** @type {Record<string, string>} a socket has no language, so its own words are English */
const REFUSALS = { too_fast: gettext("Wait a moment before you react again.") };
const NOT_SENT = gettext("That did not work");
/** Stands in, unseen, while a room is in its lobby. */
const NO_BOARD = blankBoard({
  ...{ pegs: 0, colours: 0, repeats: true, max_guesses: 0 },
  ...{ mode: "", difficulty: "", date: null },
});

export class RoomPage {
  /** @type {Room} */
  room = pageState();
  clock = new ServerClock();
  inTouch = true;

  /** @param {(page: RoomPage) => RoomMode} makeMode */
  constructor(makeMode) {
    this.round = new ServerRound(NO_BOARD, new SaveStatus(), {
      shown: (board, justEnded) => this.#boardShown(board, justEnded),
      lost: () => this.live.poll(),
      canGiveUp: () => this.mode.canGiveUp,
    });
    this.mode = makeMode(this);
    this.live = new Live({
      name: "room",
      path: `/rooms/${this.room.id}`,
      pollMs: 2000,
      silenceMs: 20000,
      onMessage: (message) => this.#hear(message),
      onContact: (inTouch) => {
        if (inTouch === this.inTouch) return;
        this.inTouch = inTouch;
        this.mode.show(this.room);
      },
      onRefused: reloadUnlessLeaving, // The page then says why, and what to do next.
    });
    listenToButtons(this);
    addEventListener("friendschanged", () => this.#reloadFriends());
  }

  /** Apart from the constructor, so that the mode can rely on a finished page. */
  begin() {
    this.take(this.room);
    find("[data-game]").dataset.ready = "";
  }

  get level() {
    return DIFFICULTIES[this.room.difficulty];
  }

  get you() {
    return /** @type {Player} */ (this.room.players.find((player) => player.you));
  }

  /**
   * @param {string} text
   * @param {{ label: string, run(): void }} [action]
   */
  showNews(text, action) {
    if (this.inTouch) showBanner(text, action);
    else showBanner(OUT_OF_TOUCH);
  }

  /** @param {{ type: string, [field: string]: any }} message */
  #hear(message) {
    const { view } = this.round;
    if (message.type === "room") this.take(message.room);
    else if (message.type === "heartbeat" && message.version > this.room.version) this.live.poll();
    else if (message.type === "error") view.notify(REFUSALS[message.error] ?? NOT_SENT);
    else if (message.type === "reaction") {
      const from = this.room.players.find(({ seat }) => seat === message.seat);
      if (from) view.notify(`${message.emoji} ${from.you ? gettext("You") : asName(from.name)}`);
    } else if (message.type === "draft") this.mode.hearDraft?.(message.seat, message.pegs);
  }

  /** @param {Room} room */
  take(room) {
    if (room.version < this.room.version) return;
    if (room.status === "closed") {
      this.live.end();
      reloadUnlessLeaving();
      return;
    }
    const renamed = room.players.filter(({ seat, name }) =>
      this.room.players.some((known) => known.seat === seat && known.name !== name),
    );
    // The server drew the viewer's own name in the menu, and their friends' in the invite list.
    if (renamed.some((player) => player.you)) reloadUnlessLeaving();
    else if (renamed.length) this.#reloadFriends();
    this.room = room;
    this.clock.set(room.now);
    find("[data-game]").dataset.phase = room.status;
    const { board } = room;
    if (board && board.id !== this.round.board.id) {
      const followsAnother = this.round.board.id !== null;
      this.round.open(board);
      if (followsAnother) this.round.view.focus();
    } else if (board) this.round.update(board);
    this.#boardShown(this.round.board, false);
    this.#showPeople();
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #boardShown(board, justEnded) {
    showResult(board, { justEnded, ...this.mode.result(this.room, board) });
    offerReview(board);
    this.mode.show(this.room);
  }

  #showPeople() {
    showPeople(this.room, this.you, this.mode);
    markInvited(this.room);
    for (const part of document.querySelectorAll("[data-host-only]")) reveal(part, this.you.host);
  }

  async #reloadFriends() {
    await reloadInviteList();
    markInvited(this.room);
  }
}
