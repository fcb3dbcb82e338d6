// The card that ends a round, and the banner above the board.

/** @import { Board } from "./types" */
import { find, make, setText } from "../site/dom.js";
import { codeInWords, drawCode, markersOf } from "./pegs.js";
import { dayName } from "./time.js";

const EMOJI = { exact: "🟢", misplaced: "🟡", none: "⚪" };

/** @param {Board} board */
export function verdict(board) {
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

  const heading = make("h2", { tabindex: "-1" }, title);
  heading.append(make("span", { class: "unseen" }, `. The code was ${codeInWords(secret)}.`));
  const code = drawCode(secret);
  code.querySelectorAll("svg").forEach((peg, order) => {
    peg.style.setProperty("--order", String(order));
  });
  const caption = make("p", { class: "muted small", "aria-hidden": "true" }, "The code was");
  caption.hidden = board.status === "won";
  card.replaceChildren(heading, caption, code, make("div", { "data-details": "" }, ...details));
  card.classList.toggle("fresh", justEnded && board.status === "won");
  if (justEnded) heading.focus();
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
  button.hidden = !action;
  setText(button, action?.label ?? "");
  button.onclick = action?.run ?? null;
}

/**
 * Clues only: nothing in it tells a colour.
 * @param {Board} board a finished daily
 */
export function shareText(board) {
  const score = `${board.status === "won" ? board.score : "X"}/${board.max_guesses}`;
  const lines = board.rows.map((row) =>
    markersOf(row, board.pegs)
      .map((kind) => EMOJI[kind])
      .join(""),
  );
  const day = dayName(board.date ?? "", { year: "numeric" });
  return [`Code Breaker, ${day}`, score, ...lines, `${location.origin}/`].join("\n");
}
