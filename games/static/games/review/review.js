// The review of a finished board. The server renders it, and this polls for it and shows it.

/** @import { Board } from "../boards/server-game.js" */
import { backOff, fetchFragment } from "../../site/api.js";
import { openDialog } from "../../site/dialog.js";
import { find, make, redraw, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

const HOLDER = "[data-review-holder]";
const MOST_TRIES = 100;

let following = "";

/**
 * Polls until the review is ready, or a different one is requested.
 * @param {string} url
 * @param {(review: HTMLElement) => void} [onArrival]
 */
export async function pollReview(url, onArrival) {
  following = url;
  for (let tries = 0; tries < MOST_TRIES && following === url; tries += 1) {
    const review = await fetchFragment(url, "[data-review]");
    if (following !== url) return;
    if (review) redraw(find(HOLDER), review);
    else if (!document.querySelector("[data-review]"))
      say(gettext("Could not load the review yet. It will also be in your history."));
    if (review && !review.dataset.pending) return onArrival?.(review);
    await new Promise((resume) => setTimeout(resume, backOff(tries / 2)));
  }
}

/**
 * Offers the review on the result card, if this board has one.
 * @param {Board} board
 */
export function offerReview(board) {
  const opener = find("[data-open-review]");
  const sheet = find("[data-review-sheet]");
  opener.hidden = !(board.id && board.secret && board.rows.length);
  // A lost round is not graded row by row to its player's face.
  const isGraded = !opener.hidden && board.status === "won";
  find("[data-board]").toggleAttribute("data-reviewed", isGraded);
  const url = opener.hidden ? "" : `/stats/rounds/${board.id}/review/`;
  if (url === following) return;
  following = url;
  if (!url) return;
  if (!sheet.querySelector("link")) {
    sheet.append(make("link", { rel: "stylesheet", href: sheet.dataset.styles ?? "" }));
  }
  opener.onclick = () => openDialog(sheet);
  setText(find("span", opener), "");
  say(gettext("Looking at every guess…"));
  pollReview(url, (review) => {
    setText(find("span", opener), review.dataset.summaryText ?? "");
    const grades = review.querySelector("template")?.content.children ?? [];
    find("[data-board]")
      .querySelectorAll(".played")
      .forEach((row, index) => {
        if (isGraded && grades[index]) row.append(grades[index].cloneNode(true));
      });
  });
}

/** @param {string} text */
function say(text) {
  redraw(find(HOLDER), make("p", { class: "card muted", role: "status" }, text));
}
