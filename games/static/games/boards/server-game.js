// A game whose clues come from the server. A guess or choice is retried until it is answered.

import { api, asApiError } from "../../site/api.js";
import { REACTION_MS } from "../../site/dom.js";
/** @import { BoardOut, GuessIn as Guess } from "#api" */
/** @import { Store } from "../notepad/notepad.js" */
/** @import { Variant } from "../pegs.js" */
/** @import { Choice } from "./saved-notes.js" */
/** @import { SaveStatus } from "../../site/save-status.js" */
/**
 * A board has no id until the server has created it.
 * @typedef {Omit<BoardOut, "id"> & { id: string | null }} Board
 */
import { gettext } from "../../site/language.js";
import { VIEWER_CHANGED } from "../../site/viewer.js";
import { Game } from "./game.js";
import {
  carryOverReload,
  loadChoice,
  loadNotes,
  loadPending,
  saveChoice,
  saveNotes,
  savePending,
} from "./saved-notes.js";

const SAVING = gettext("This row is still being saved.");
const MOVED_ON = gettext("This round has moved on, so your last choice was not applied.");
/** @type {Record<string, string>} */
const REASONS = {
  wrong_turn: gettext("Another guess got there first."),
  not_found: gettext("That round is no longer open here."),
};

/**
 * @param {Variant & Pick<Board, "mode" | "difficulty" | "level" | "date">} table
 * @returns {Board}
 */
export function blankBoard(table) {
  const { pegs, colours, repeats, max_guesses, mode, difficulty, level, date } = table;
  return {
    ...{ pegs, colours, repeats, max_guesses, mode, difficulty, level, date, status: "playing" },
    ...{ id: null, rows: [], secret: null, score: null, points: null, seconds: 0 },
    ...{ assisted: false, codes_left: null, set_aside: false },
  };
}

/**
 * @typedef {object} Options
 * @property {(board: Board, justEnded: boolean) => void} shown Called whenever the board is drawn.
 * @property {() => Promise<void>} lost Called when the server no longer lets this player play it.
 * @property {(board: Board) => boolean} canGiveUp
 * @property {() => string | undefined} [costOfGivingUp]
 * @property {() => boolean} [takesTurns] Whether the player has been waiting for another's guess.
 * @property {(code: string, turn: number) => boolean} [interceptGuess] Returns true if the page
 *   has dealt with the guess, which is then not sent.
 * @property {() => Promise<Board>} [open] Creates the board, in place of `POST /boards`.
 * @property {Store} [notepadStore]
 */

/** Dispatches a "change" event whenever the board or the draft changes. */
export class ServerGame extends EventTarget {
  /** @type {Guess | null} */
  #pending = null;
  /** @type {Choice | null} */
  #choice = null;
  /** When a row from another player, tab or device last appeared. */
  #overtakenAt = Number.NEGATIVE_INFINITY;
  #status;
  #page;
  #game;

  /**
   * @param {Board} board
   * @param {SaveStatus} status
   * @param {Options} page
   */
  constructor(board, status, page) {
    super();
    this.board = board;
    this.#status = status;
    this.#page = page;
    this.notepadStore = page.notepadStore;
    this.#game = new Game(this, board);
    this.view = this.#game.view;
    this.notepad = this.#game.notepad;
    addEventListener(VIEWER_CHANGED, () => {
      // The guess goes back to being a draft, so that the new player decides whether to check it.
      savePending(this.board, null);
      saveChoice(this.board, null);
      if (this.board.status === "playing") carryOverReload(this.view.draft.pegs);
    });
  }

  get isSaving() {
    return this.#pending !== null;
  }

  /**
   * Shows a different board, with the notes and any unconfirmed guess that were stored for it.
   * @param {Board} board
   * @param {string[]} [pegs] a draft to bring along
   */
  open(board, pegs) {
    this.#pending = loadPending(board);
    const draft = this.#pending ? [...this.#pending.code] : pegs;
    this.board = board;
    this.#game.open(board, { ...loadNotes(board), ...(draft?.some(Boolean) && { pegs: draft }) });
    this.notesChanged();
    this.#show(board, false);
    const choice = loadChoice(board);
    this.#setChoice(null);
    if (this.#pending) this.#send(this.#pending);
    else if (choice) this.act(choice);
  }

  /**
   * Shows a newer state of this board. Responses can arrive out of order, so an older one is
   * ignored.
   * @param {Board} board
   */
  update(board) {
    const known = this.board;
    const isOther = known.id !== null && known.id !== board.id;
    if (isOther || known.status !== "playing" || board.rows.length < known.rows.length) return;
    const isOurs = (/** @type {Guess} */ { turn, code }) =>
      turn === this.#pending?.turn && code === this.#pending.code;
    if (!board.rows.slice(known.rows.length).every(isOurs)) this.#overtakenAt = performance.now();
    this.board = board;
    this.#game.update(board);
    if (board.id !== known.id || board.status !== "playing") {
      this.notesChanged();
      savePending(board, this.#pending);
      saveChoice(board, this.#choice);
    }
    this.#show(board, board.status !== "playing");
  }

  /**
   * @param {string} code
   * @param {number} turn
   */
  check(code, turn) {
    if (this.#page.interceptGuess?.(code, turn)) return;
    // A guess made just after somebody else's row appeared was made without seeing its clue. That
    // is not so when players take turns, since this player was waiting for it.
    if (performance.now() - this.#overtakenAt < REACTION_MS && !this.#page.takesTurns?.()) {
      this.view.notify(gettext("Another guess got there first. Your row was not played."));
    } else this.#send({ turn, code });
  }

  canGiveUp() {
    return this.#page.canGiveUp(this.board);
  }

  costOfGivingUp() {
    return this.#page.costOfGivingUp?.();
  }

  giveUp() {
    this.act({ action: "give-up", turn: this.board.rows.length + 1 });
  }

  /** @param {Choice} choice */
  async act(choice) {
    if (this.isSaving) return this.view.notify(SAVING);
    if (choice.turn !== this.board.rows.length + 1) return this.view.notify(MOVED_ON);
    this.#setChoice(choice);
    this.view.wait(gettext("Your choice is still being saved."));
    await this.#post(choice.action === "coach" ? `coach?turn=${choice.turn}` : "give-up");
    if (this.#choice !== choice) return;
    this.#setChoice(null);
    this.view.wait("");
  }

  notesChanged() {
    saveNotes(this.board, this.view.draft.notes);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #show(board, justEnded) {
    const pending = this.#pending;
    if (pending && board.rows[pending.turn - 1]?.code === pending.code) {
      this.#pending = null;
      savePending(board, null);
      this.view.startNextRow();
    }
    this.#page.shown(board, justEnded);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Choice | null} choice */
  #setChoice(choice) {
    this.#choice = choice;
    saveChoice(this.board, choice);
  }

  /** @param {Guess | null} guess */
  #setPending(guess) {
    this.#pending = guess;
    this.view.wait(guess ? SAVING : "", Boolean(guess));
    savePending(this.board, guess);
  }

  /** @param {Guess} guess */
  async #send(guess) {
    this.#setPending(guess);
    await this.#post("guesses", guess);
    if (this.#pending === guess) this.#setPending(null);
  }

  /**
   * @param {string} action
   * @param {Guess} [guess]
   */
  async #post(action, guess) {
    const { mode, difficulty, pegs, colours, repeats, date } = this.board;
    let { id } = this.board;
    const request = async () => {
      if (!id) {
        const opened = await (this.#page.open?.() ??
          api("POST", "/boards", { mode, difficulty, pegs, colours, repeats, date }));
        id = opened.id;
        this.update(opened);
        if (!guess && opened.rows.length) {
          this.view.notify(MOVED_ON); // Another device has begun it.
          return opened;
        }
      }
      return api("POST", `/boards/${id}/${action}`, guess);
    };
    try {
      this.update(await this.#status.save(request));
    } catch (thrown) {
      const error = asApiError(thrown);
      if (id !== this.board.id) return;
      if (error.body.board) this.update(error.body.board);
      if (error.status === 404 || ["daily_over", "set_aside"].includes(error.slug)) {
        this.#setPending(null);
        await this.#page.lost();
      }
      const reason = REASONS[error.slug] ?? error.message;
      if (this.board.status === "playing" || error.slug === "board_finished") {
        this.view.notify(guess ? `${reason} ${gettext("Your row was not played.")}` : reason);
      }
    }
  }
}
