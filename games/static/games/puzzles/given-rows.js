// A board whose rows are given, with one more for an answer. Puzzles and lessons share it.

import { find, make, redraw, sprite } from "../../site/dom.js";
/** @import { PuzzleRow } from "#api" */
/** @import { BoardState } from "../boards/game.js" */
/** @typedef {{ pegs: number, colours: number, repeats: boolean }} Shape */
import { gettext } from "../../site/language.js";
import { scoreGuess } from "../clues.js";
import { clueInWords, drawClue } from "../pegs.js";
import { drawMatch } from "./match.js";

/**
 * @param {Shape} shape
 * @param {PuzzleRow[]} given
 * @param {string | null} secret once it has been found
 * @returns {BoardState}
 */
export function puzzleBoard({ pegs, colours, repeats }, given, secret = null) {
  const rows = given.map((row, index) => ({ ...row, turn: index + 1 }));
  // A board of one row would have no notepad, and its buttons would move with the first try.
  const board = { pegs, colours, repeats, rows, secret, max_guesses: rows.length + 2 };
  return { ...board, mode: "puzzle", status: secret ? "won" : "playing", score: null, seconds: 0 };
}

export function labelAnswerRow() {
  find(".active .turn").textContent = "?";
  find(".active .line").setAttribute("aria-label", gettext("Your answer"));
}

/**
 * @param {number[]} numbers from 1
 * @param {"lit" | "broken"} how
 */
export function markRows(numbers, how = "lit") {
  document.querySelectorAll(".played").forEach((row, index) => {
    if (numbers.includes(index + 1)) row.setAttribute("data-marked", how);
    else row.removeAttribute("data-marked");
  });
  document.querySelector("[data-marked]")?.scrollIntoView({ block: "nearest" });
}

/**
 * Fills the card under the rows, or with nothing hides it. A screen reader hears it.
 * @param {"right" | "wrong" | ""} verdict
 * @param {(Node | string)[]} children
 */
export function showRemark(verdict = "", ...children) {
  const card = find("[data-remark]");
  card.dataset.remark = verdict;
  redraw(card, ...children);
}

/**
 * @param {PuzzleRow[]} rows
 * @param {number} number of the row that the answer breaks
 * @param {string} answer
 */
export function showBroken(rows, number, answer) {
  const row = rows[number - 1];
  const would = scoreGuess(answer, row.code);
  const picture = make(
    "div",
    { class: "picture", "aria-hidden": "true" },
    drawMatch(answer, row.code),
    make(
      "span",
      { class: "unequal" },
      drawClue(would, answer.length),
      sprite("icon-close", "icon"),
      drawClue(row, answer.length),
    ),
  );
  const text = gettext("If that were the code, row %(row)s would have a different clue.", {
    row: number,
  });
  const detail = make("span", { class: "sr-only" }, ` ${clueInWords(would)}`);
  markRows([number], "broken");
  showRemark("wrong", picture, make("p", {}, text, detail));
}
