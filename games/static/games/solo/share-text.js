/** @import { Board } from "../boards/server-game.js" */
import { markersOf } from "../pegs.js";

const EMOJI = { exact: "🟢", misplaced: "🟡", none: "⚪" };

/**
 * The score, and a line for each clue. It gives away no colours.
 * @param {Board} board
 */
export function cluesToShare({ status, score, max_guesses, rows, pegs }) {
  const lines = rows.map((row) =>
    markersOf(row, pegs)
      .map((kind) => EMOJI[kind])
      .join(""),
  );
  return [`${status === "won" ? score : "X"}/${max_guesses}`, ...lines];
}
