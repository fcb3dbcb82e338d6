// The card that ends a round, and the banner above the board.

/** @import { Board } from "../types" */
import { find, holdTaps, make, NOTICING_MS, redraw, reveal, setText } from "../../site/dom.js";
import { codeInWords, drawCode } from "../pegs.js";

/** @param {Board} board */
function verdict(board) {
  if (board.status === "won") return `Cracked in ${board.score}`;
  return board.rows.length === board.max_guesses ? "Out of guesses" : "Not this time";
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
 * @param {Board} board
 * @param {{ justEnded: boolean, title?: string, details?: Node[] }} options
 */
export function showResult(board, { justEnded, title = verdict(board), details = [] }) {
  const card = find("[data-result]");
  const { secret } = board;
  card.hidden = find("[data-after]").hidden = secret === null;
  if (secret === null) return;

  // The heading stays, so it keeps the focus, and a later verdict is read out.
  const heading = find("h2", card);
  redraw(
    heading,
    title,
    make("span", { class: "unseen" }, `. The code was ${codeInWords(secret)}.`),
  );
  find("[data-caption]").hidden = board.status === "won";
  if (redraw(find("[data-secret]"), drawCode(secret))) {
    card.classList.toggle("fresh", justEnded && board.status === "won");
  }
  redraw(find("[data-details]"), ...details);
  if (!justEnded) return;
  heading.focus();
  holdTaps(find("[data-after]"), NOTICING_MS);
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
