// The player's board in a room. The rest of a room's page reads and changes it only through here.

/** @import { RoomOut as Room } from "#api" */
/** @import { OnPick } from "../../games/boards/board.js" */
/** @import { Author } from "../../games/boards/rows.js" */
/** @import { Board } from "../../games/boards/server-game.js" */
/** @import { Store } from "../../games/notepad/notepad.js" */
/** @import { RoomPage } from "./room-page.js" */
import { showResult } from "../../games/boards/game.js";
import { blankBoard, ServerGame } from "../../games/boards/server-game.js";
import { offerReview } from "../../games/review/review.js";
import { find, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

/**
 * @typedef {object} BoardRules How one kind of room uses the board.
 * @property {(room: Room) => void} show Called when the room, the board or the connection changes.
 * @property {(room: Room, board: Board) => { title?: string, details: Node[],
 *   showActions?: boolean }} result What the result card says.
 * @property {boolean} canGiveUp
 * @property {string} [costOfGivingUp]
 * @property {boolean} [takesTurns]
 * @property {boolean} [votesOnRows] Whether the server plays a row once enough players back it.
 * @property {(code: string, turn: number) => boolean} [interceptGuess] Returns true if the kind
 *   has dealt with the guess, which is then not sent.
 * @property {() => void} [draftChanged]
 * @property {Store} [notepadStore] Holds
 */

/** A hidden placeholder for a player who has no board yet, such as in the lobby. */
const NO_BOARD = blankBoard({
  ...{ pegs: 0, colours: 0, repeats: true, max_guesses: 0 },
  ...{ mode: "", difficulty: "", level: "", date: null },
});

export class RoomBoard {
  #isCountingDown = false;
  #rowsSeen;
  #page;
  #rules;
  #game;

  /**
   * @param {Pick<RoomPage, "room" | "saving" | "live">} page
   * @param {BoardRules} rules
   */
  constructor(page, rules) {
    this.#page = page;
    this.#rules = rules;
    this.#rowsSeen = page.room.board?.rows.length ?? 0;
    this.#game = new ServerGame(NO_BOARD, page.saving, {
      shown: (board, justEnded) => this.#show(board, justEnded),
      lost: () => page.live.poll(),
      canGiveUp: () => rules.canGiveUp,
      costOfGivingUp: () => rules.costOfGivingUp,
      takesTurns: () => Boolean(rules.takesTurns),
      interceptGuess: (code, turn) => Boolean(rules.interceptGuess?.(code, turn)),
      notepadStore: rules.notepadStore,
    });
    this.#game.addEventListener("change", () => rules.draftChanged?.());
  }

  /** @returns {Readonly<Board>} The board's JSON, which can be newer than the room's snapshot. */
  get state() {
    return this.#game.board;
  }

  /** The pegs of the row being built. An empty slot is "". */
  get draft() {
    return [...this.#game.view.draft.pegs];
  }

  /** @param {Room["board"]} board The board in the room's latest snapshot. */
  update(board) {
    const known = this.state;
    // On a game night, a finished board gets its secret only when the round ends.
    const isRevealed = board?.secret && known.status !== "playing" && !known.secret;
    if (board && board.id !== known.id) {
      this.#game.open(board);
      if (known.id !== null) this.#game.view.focus();
    } else if (isRevealed) this.#game.open(board);
    else if (board) this.#game.update(board);
    this.#show(this.state, false);
  }

  /**
   * Covers the board with a countdown until the start.
   * @param {number} ms The time until the start. Zero or less uncovers the board.
   */
  showCountdown(ms) {
    const isCounting = ms > 0 && this.state.status === "playing";
    find("[data-countdown]").hidden = !isCounting;
    setText(find("[data-countdown]"), isCounting ? String(Math.ceil(ms / 1000)) : "");
    if (isCounting === this.#isCountingDown) return;
    this.#isCountingDown = isCounting;
    this.#game.view.wait(isCounting ? gettext("Wait for the start.") : "");
    this.announce(isCounting ? gettext("Get ready.") : gettext("Go!"));
  }

  /** @param {string[]} pegs */
  setDraft(pegs) {
    this.#game.view.fill(pegs);
  }

  /** @param {string} label */
  setCheckLabel(label) {
    setText(find("[data-check-label]"), label);
  }

  /** @param {boolean} isDim Whether Check looks unavailable, even with a full row. */
  dimCheck(isDim) {
    this.#game.view.isCheckDim = isDim;
    this.#game.view.drawControls();
  }

  /** @param {Author[]} authors */
  showAuthors(authors) {
    this.#game.view.showAuthors(authors);
  }

  /** @param {number[]} turns The rows to show as new. */
  markRows(turns) {
    find("[data-rows]")
      .querySelectorAll(".played")
      .forEach((row, index) => {
        row.toggleAttribute("data-new", turns.includes(index + 1));
      });
  }

  drawNotepad() {
    this.#game.notepad.draw();
  }

  /**
   * @param {OnPick | null} onPick Gets the played row that the player picks next. Null stops that.
   * @param {boolean} [byKeyboard] Whether to move the focus to the last row.
   */
  pickRow(onPick, byKeyboard = false) {
    this.#game.view.pickRow(onPick);
    if (onPick && byKeyboard) this.#game.view.focusLastRow();
  }

  /**
   * @param {number} turn
   * @param {number | null} place
   * @param {string} text
   */
  pointAt(turn, place, text) {
    this.#game.view.pointAt(turn, place, text);
  }

  /** @param {string} text */
  notify(text) {
    this.#game.view.notify(text);
  }

  /** @param {string} text Only screen readers get it. */
  announce(text) {
    this.#game.view.announce(text);
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #show(board, justEnded) {
    const { room } = this.#page;
    showResult(board, { justEnded, ...this.#rules.result(room, board) });
    offerReview(board);
    if (this.#rules.votesOnRows) this.#clearPlayedDraft();
    this.#rowsSeen = board.rows.length;
    this.#rules.show(room);
  }

  /** The server plays an agreed row itself, so no guess from this page has cleared the draft. */
  #clearPlayedDraft() {
    const { board, view, isSaving } = this.#game;
    const isPlayed = board.rows.slice(this.#rowsSeen).some(({ code }) => code === view.draft.code);
    if (isPlayed && !isSaving) view.startNextRow();
  }
}
