// What the solo pages share: playing a board on the server, its result and the statistics.

import { api, asApiError, insistOnFragment } from "../../site/api.js";
import { find, make, pageState, redraw } from "../../site/dom.js";
/** @import { Stats, Table } from "#api" */
/** @import { Board } from "../boards/server-game.js" */
import { gettext } from "../../site/language.js";
import { SaveStatus } from "../../site/save-status.js";
import { celebrate } from "../boards/effects.js";
import { figure, showResult } from "../boards/game.js";
import { blankBoard, ServerGame } from "../boards/server-game.js";
import { offerReview } from "../review/review.js";
import { ServerClock, stopwatch } from "../time.js";

const MODES_WITH_POINTS = ["daily", "unlimited", "archive"];
const GOLD = "4";

export class SoloPage {
  /** @type {Table} */
  table = pageState();
  clock = new ServerClock();
  /** 0 while it is not known, and on any page but the daily's. */
  streak = Number(document.querySelector("[data-streak]")?.getAttribute("data-streak"));
  #status = new SaveStatus();
  #loading = false;
  #mode;

  /**
   * @param {{ tablePath?: string, open?(): Promise<Board>, tick?(board: Board): void,
   *   shown?(board: Board, justEnded: boolean): void }} mode what sets this page apart
   */
  constructor(mode) {
    this.#mode = mode;
    this.game = new ServerGame(blankBoard(this.table), this.#status, {
      open: mode.open,
      shown: (board, justEnded) => this.#shown(board, justEnded),
      lost: () => this.loadCurrentBoard(),
      canGiveUp: (board) => board.mode === "unlimited" || board.rows.length > 0,
    });
  }

  /**
   * This is separate from the constructor, so that the mode's callbacks can use the finished page.
   */
  begin() {
    document.addEventListener("visibilitychange", () => this.#refresh());
    addEventListener("online", () => this.#refresh());
    this.clock.set(this.table.now);
    this.game.open(this.table.board ?? blankBoard(this.table));
    setInterval(() => this.#tick(), 1000);
  }

  /** Shows a blank board at once, then switches to any board that is open on another device. */
  playAgain() {
    this.game.open(blankBoard(this.table));
    this.game.view.focus();
    this.#refresh();
  }

  async loadCurrentBoard() {
    if (this.#loading) return;
    this.#loading = true;
    const board = await this.#status.load(() => this.#fetchTable(null)).catch(() => null);
    // The reloaded page explains what went wrong.
    if (!board) return location.reload();
    const { rows, status, date } = this.game.board;
    const keepsDraft = status === "playing" && (!rows.length || board.date === date);
    this.game.open(board, keepsDraft ? this.game.view.draft.pegs : undefined);
    this.#loading = false;
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #shown(board, justEnded) {
    showResult(board, { justEnded, details: this.#resultDetails(board, justEnded) });
    offerReview(board);
    this.#showRecords(board, justEnded);
    if (justEnded && document.querySelector("[data-summary]")) this.#loadOutcome(board);
    this.#mode.shown?.(board, justEnded);
    this.#tick();
  }

  /**
   * @param {Board} board
   * @param {boolean} awaited whether the streak is still to be loaded
   */
  #resultDetails(board, awaited) {
    if (!board.rows.length) return [];
    if (this.table.board?.id === board.id && this.table.voided) {
      return [make("p", { class: "tag" }, gettext("Voided by a moderator, so it does not count"))];
    }
    if (board.status !== "won") return [];
    const figures = make(
      "dl",
      { class: "figures" },
      MODES_WITH_POINTS.includes(board.mode) ? figure(gettext("points"), board.points ?? 0) : "",
      figure(gettext("time"), stopwatch(board.seconds)),
      board.mode === "daily" ? figure(gettext("day streak"), awaited ? "…" : this.streak) : "",
    );
    const assisted = make("p", { class: "tag" }, gettext("Assisted by the coach"));
    return board.assisted ? [figures, assisted] : [figures];
  }

  /** @param {Board} board */
  async #loadOutcome(board) {
    this.streak = 0;
    const [stats] = await this.#status.load(() =>
      Promise.all([api("GET", "/stats"), this.#fetchTable(board.id)]),
    );
    this.streak = stats.streak;
    showSummary(stats, this.table);
    if (this.game.board.id !== board.id) return;
    redraw(find("[data-details]"), ...this.#resultDetails(board, false));
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  async #showRecords(board, justEnded) {
    const holder = document.querySelector("[data-record-news-holder]");
    if (!holder || holder.querySelector(`[data-record-news="${board.id}"]`)) return;
    redraw(holder);
    if (!board.points) return;
    const news = await insistOnFragment(`/stats/rounds/${board.id}/records/`, "[data-record-news]");
    if (!news || this.game.board.id !== board.id) return;
    redraw(holder, news);
    if (justEnded && news.querySelector(".new-record")) celebrate(GOLD.repeat(board.pegs));
  }

  /**
   * Fetches the page's state for the board with this id, or for the current board if it is null.
   * @param {string | null} id
   */
  async #fetchTable(id) {
    const { mode, difficulty, pegs, colours, repeats, date } = this.table;
    const shape = { pegs: `${pegs}`, colours: `${colours}`, repeats: `${repeats}` };
    const query = { mode, difficulty, ...shape, ...(id && { round: id }), ...(date && { date }) };
    this.table = await api("GET", this.#mode.tablePath ?? `/table?${new URLSearchParams(query)}`);
    this.clock.set(this.table.now);
    return this.table.board ?? blankBoard(this.table);
  }

  /** Catches up with another tab or device. A failure is ignored, since nothing shown is wrong. */
  async #refresh() {
    const { game } = this;
    if (document.hidden || this.#loading || game.isSaving) return;
    const asked = game.board;
    try {
      const board = await this.#fetchTable(asked.id);
      const isSameBoard = board.date === asked.date && (asked.id === null || board.id === asked.id);
      if (board.id && isSameBoard && game.board.id === asked.id) game.update(board);
      this.#tick();
    } catch (error) {
      asApiError(error);
    }
  }

  #tick() {
    this.#mode.tick?.(this.game.board);
  }
}

/**
 * Updates the statistics beside the board.
 * @param {Stats} stats
 * @param {{ mode: string, difficulty: string }} board
 */
function showSummary(stats, { mode, difficulty }) {
  const summary = find("[data-summary]");
  const tally = mode === "daily" ? stats.daily : stats.difficulties[difficulty];
  // A custom board has no statistics.
  if (!tally) return;
  // Losses alone would average more guesses than a round has.
  const average_score = tally.won ? tally.average_score?.toFixed(1) : "–";
  /** @type {Record<string, unknown>} */
  const figures = { ...stats, ...tally, average_score };
  for (const cell of summary.querySelectorAll("dd")) {
    cell.textContent = String(figures[cell.dataset.figure ?? ""]);
  }
  find("[data-no-wins]", summary).hidden = tally.won > 0;
  find("table", summary).hidden = tally.won === 0;
  summary.querySelectorAll("progress").forEach((bar, index) => {
    bar.max = Math.max(1, ...tally.distribution);
    bar.value = tally.distribution[index];
    /** @type {Element} */ (bar.nextElementSibling).textContent = `${tally.distribution[index]}`;
  });
}
