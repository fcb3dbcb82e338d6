// One puzzle after another on the page's board, with answers checked by the server.

import { api, asApiError } from "../../site/api.js";
/** @import { AnswerOut, PuzzleOut } from "#api" */
/** @import { ApiError } from "../../site/api.js" */
import { gettext } from "../../site/language.js";
import { SaveStatus } from "../../site/save-status.js";
import { recall, remember } from "../../site/storage.js";
import { Game } from "../boards/game.js";
import { labelAnswerRow, markRows, puzzleBoard, showBroken, showRemark } from "./given-rows.js";

export class PuzzleBoard {
  status = new SaveStatus();
  /** @type {PuzzleOut | null} */
  puzzle = null;
  #game = new Game(this, puzzleBoard({ pegs: 4, colours: 6, repeats: true }, []));
  view = this.#game.view;
  #page;

  /** @param {{ answered(answer: AnswerOut): void, refused(error: ApiError): void }} page */
  constructor(page) {
    this.#page = page;
  }

  /** @param {PuzzleOut} puzzle */
  open(puzzle) {
    this.puzzle = puzzle;
    const notes = recall(`notes:${puzzle.id}`)?.value;
    this.#game.open(puzzleBoard(puzzle, puzzle.rows, puzzle.secret), notes);
    labelAnswerRow();
    showRemark();
  }

  notesChanged() {
    if (this.puzzle) remember(`notes:${this.puzzle.id}`, this.view.draft.notes);
  }

  /** @param {string} code */
  async check(code) {
    markRows([]);
    showRemark();
    /** @type {AnswerOut | null} */
    const answer = await this.send("answers", { code });
    if (!answer) return;
    this.puzzle = answer;
    if (answer.breaks) showBroken(answer.rows, answer.breaks, code);
    else remember(`notes:${answer.id}`, null);
    this.#page.answered(answer);
  }

  /**
   * @param {string} action safe to repeat
   * @param {unknown} [body]
   * @returns {Promise<any>} null if it was refused, or the page has moved on
   */
  async send(action, body) {
    const id = this.puzzle?.id;
    if (this.view.waitingFor) return null;
    this.view.wait(gettext("Waiting for the site to answer."));
    try {
      const answer = await this.status.save(() => api("POST", `/puzzles/${id}/${action}`, body));
      return id === this.puzzle?.id ? answer : null;
    } catch (error) {
      this.#page.refused(asApiError(error));
      return null;
    } finally {
      this.view.wait("");
    }
  }
}
