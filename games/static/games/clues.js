// Scores a guess in games that run in the browser. It must agree with the server's rules.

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
