// Runs game.html: the board, and the timer, tools, result card and banner around it.

import { ask, closeDialogAround, openAsSheet, openDialog } from "../../site/dialog.js";
import { blockTaps, find, make, REACTION_MS, redraw, reveal, setText } from "../../site/dom.js";
/** @import { BoardOut } from "#api" */
/** @import { Store } from "../notepad/notepad.js" */
/** @import { Variant } from "../pegs.js" */
/** @import { Source } from "./board.js" */
/** @import { Notes } from "./draft.js" */
/** @typedef {Variant & Pick<BoardOut, "mode" | "status" | "rows" | "secret" | "score" | "seconds">} BoardState */
import { gettext, ngettext } from "../../site/language.js";
import { NotepadPanel } from "../notepad/panel.js";
import { codeInWords, drawCode } from "../pegs.js";
import { stopwatch } from "../time.js";
import { BoardView } from "./board.js";
import { celebrate } from "./effects.js";
import { sendKeysTo } from "./keys.js";

/** When a game ends, the tab bar reappears where Check was, so it ignores taps for a moment. */
function guardTabBar() {
  const bar = find(".tab-bar");
  let wasAway = !bar.offsetHeight;
  new ResizeObserver(() => {
    if (wasAway && bar.offsetHeight) blockTaps(bar, REACTION_MS);
    wasAway = !bar.offsetHeight;
  }).observe(bar);
}

export class Game {
  #giveUp = find("[data-give-up]");
  #shownAt = Date.now();
  #source;
  #board;

  /**
   * The board only sets the number of pegs and colours. Call `open` to show it.
   * @param {Source & { canGiveUp?(): boolean, giveUp?(): void,
   *   costOfGivingUp?(): string | undefined, notepadStore?: Store }} source
   * @param {BoardState} board
   */
  constructor(source, board) {
    this.#source = source;
    this.#board = board;
    this.view = new BoardView(find("[data-board]"), board, source, find("[data-thinking]"));
    this.notepad = new NotepadPanel(
      find("[data-notepad]"),
      find("[data-open-notepad]"),
      this.view,
      source.notepadStore,
    );
    sendKeysTo(this.view);
    this.#giveUp.onclick = () => this.#askToGiveUp();
    find("[data-open-tools]").onclick = () =>
      openAsSheet(find("[data-tools]"), find("[data-tools-sheet]"));
    find("[data-open-menu]").onclick = () => openDialog(find("[data-menu]"));
    setInterval(() => this.#showTime(), 1000);
    guardTabBar();
  }

  /**
   * Shows a different board.
   * @param {BoardState} board
   * @param {Partial<Notes>} [notes]
   */
  open(board, notes) {
    this.#show(board);
    this.view.open(board, board.rows, board.status !== "playing", notes);
    this.notepad.draw();
    find("[data-game]").dataset.ready = "";
  }

  /** @param {BoardState} board A later state of the same board. */
  update(board) {
    this.#show(board);
    this.view.update(board.rows, board.status !== "playing");
  }

  /** @param {BoardState} board */
  #show(board) {
    this.#board = board;
    this.#shownAt = Date.now();
    this.#showTime();
    find("[data-game]").toggleAttribute("data-playing", board.status === "playing");
    this.#giveUp.hidden = !this.#source.canGiveUp?.();
  }

  #showTime() {
    const { mode, status, rows, seconds, max_guesses } = this.#board;
    // A race has a clock of its own, and building a code is not timed.
    const isTimed = status === "playing" && mode !== "race" && max_guesses > 1;
    const since = rows.length ? (Date.now() - this.#shownAt) / 1000 : 0;
    setText(find("[data-elapsed]"), isTimed ? stopwatch(seconds + since) : "");
  }

  async #askToGiveUp() {
    closeDialogAround(this.#giveUp);
    const { view } = this;
    const { draft } = view;
    const body =
      this.#board.rows.length || !["unlimited", "practice"].includes(this.#board.mode)
        ? gettext("You will see the code, and the round counts as a loss.")
        : gettext("You will see the code.");
    const question = {
      title: gettext("Give up this round?"),
      body: () => this.#source.costOfGivingUp?.() ?? body,
      no: gettext("Keep playing"),
      yes: gettext("Give up"),
    };
    // Another board may have been opened while the dialog was showing.
    if (!(await ask(question)) || view.draft !== draft) return;
    if (view.waitingFor) view.notify(view.waitingFor);
    else this.#source.giveUp?.();
  }
}

/** @param {BoardState} board */
function verdict(board) {
  if (board.status === "won")
    return ngettext(
      "Cracked in %(count)s guess",
      "Cracked in %(count)s guesses",
      board.rows.length,
    );
  return board.rows.length === board.max_guesses
    ? gettext("Out of guesses")
    : gettext("Not this time");
}

/**
 * @param {string} label
 * @param {string | number} value
 */
export function figure(label, value) {
  return make("div", {}, make("dt", {}, label), make("dd", {}, String(value)));
}

/**
 * Shows the card for a finished board, and hides it for any other.
 * @param {BoardState} board
 * @param {{ justEnded: boolean, title?: string, details?: Node[], showActions?: boolean }} options
 *   `showActions` shows the buttons for what to do next, even while the code is still hidden.
 */
export function showResult(
  board,
  { justEnded, title = verdict(board), details = [], showActions },
) {
  const card = find("[data-result]");
  const { secret } = board;
  card.hidden = secret === null;
  find("[data-game]").toggleAttribute("data-ended", secret !== null);
  find("[data-game]").toggleAttribute("data-won", board.status === "won");
  find("[data-after]").hidden = secret === null && !showActions;
  if (secret === null) return;

  // The heading stays, so it keeps the focus, and a later verdict is read out.
  const heading = find("h2", card);
  redraw(
    heading,
    title,
    make(
      "span",
      { class: "sr-only" },
      ". ",
      gettext("The code was %(code)s.", { code: codeInWords(secret) }),
    ),
  );
  find("[data-caption]").hidden = board.status === "won";
  if (redraw(find("[data-secret]"), drawCode(secret))) {
    card.classList.toggle("fresh", justEnded);
    if (justEnded && board.status === "won") celebrate(secret);
  }
  redraw(find("[data-details]"), ...details);
  if (!justEnded) return;
  heading.focus();
  blockTaps(find("[data-after]"), REACTION_MS);
}

/**
 * @param {string} text "" hides the banner
 * @param {{ label: string, run(): void }} [action]
 */
export function showBanner(text, action) {
  const banner = find("[data-banner]");
  const button = find("button", banner);
  banner.hidden = !text;
  setText(find("p", banner), text);
  reveal(button, Boolean(action));
  setText(button, action?.label ?? "");
  button.onclick = action?.run ?? null;
}
