// The clue function, for games that never reach the server. Its twin is games/rules.py.

/** @import { ClueOut as Clue } from "#api" */

/**
 * @param {string} secret
 * @param {string} guess
 * @returns {Clue}
 */
export function scoreGuess(secret, guess) {
  const count = (/** @type {string} */ code, /** @type {string} */ colour) =>
    code.split(colour).length - 1;
  const exact = [...guess].filter((colour, place) => colour === secret[place]).length;
  let matched = 0;
  for (const colour of new Set(guess))
    matched += Math.min(count(secret, colour), count(guess, colour));
  return { exact, misplaced: matched - exact };
}
