// A round that is scored in the browser, in the shape in which the server sends its own.

/** @import { Board, Level, LocalRound } from "../types" */
import { scoreGuess } from "../clues.js";

/**
 * While its code is being built, that is a board of one row.
 * @param {string} mode
 * @param {Level} level
 * @param {LocalRound} round
 * @returns {Board}
 */
export function localBoard(mode, level, { secret, guesses, gaveUp, startedAt }) {
  const won = guesses.includes(secret);
  const over = won || gaveUp || guesses.length === level.max_guesses;
  const ending = won ? "won" : "lost";
  const score = won ? guesses.length : level.max_guesses + 1;
  const seconds = startedAt ? Math.max(0, Date.now() - startedAt) / 1000 : 0;
  return {
    ...level,
    ...{ id: null, mode, points: null, seconds, date: null },
    max_guesses: secret ? level.max_guesses : 1,
    status: over ? ending : "playing",
    rows: guesses.map((code, index) => ({ turn: index + 1, code, ...scoreGuess(secret, code) })),
    secret: over ? secret : null,
    score: over ? score : null,
  };
}
