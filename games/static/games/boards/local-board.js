// A game that is scored in the browser, and presented in the same shape as the API's boards.

/** @import { Variant } from "../pegs.js" */
/** @import { BoardState } from "./game.js" */
/** @typedef {Variant & { difficulty: string }} Difficulty */
/**
 * @typedef {object} LocalGame
 * @property {string} secret "" while it is being built
 * @property {string[]} guesses
 * @property {boolean} gaveUp
 * @property {number} [startedAt] when the first guess was made, by this device's clock
 */
import { scoreGuess } from "../clues.js";
import { digitsOf } from "../pegs.js";

/** @returns {LocalGame} */
export const newGame = (secret = "") => ({ secret, guesses: [], gaveUp: false });

/** @param {Variant} variant */
export function randomCode(variant) {
  const left = digitsOf(variant);
  const draw = (/** @type {number} */ number) =>
    variant.repeats ? left[number % left.length] : left.splice(number % left.length, 1)[0];
  return [...crypto.getRandomValues(new Uint32Array(variant.pegs))].map(draw).join("");
}

/**
 * @param {LocalGame} game
 * @param {string} code
 */
export function play(game, code) {
  game.startedAt ??= Date.now();
  game.guesses.push(code);
}

/**
 * While the secret is still being built, the result is a board of one row.
 * @param {string} mode
 * @param {Variant} variant
 * @param {LocalGame} game
 * @returns {BoardState}
 */
export function localBoard(mode, variant, { secret, guesses, gaveUp, startedAt }) {
  const won = guesses.includes(secret);
  const over = won || gaveUp || guesses.length === variant.max_guesses;
  const ending = won ? "won" : "lost";
  const score = won ? guesses.length : variant.max_guesses + 1;
  const seconds = startedAt ? Math.max(0, Date.now() - startedAt) / 1000 : 0;
  return {
    ...variant,
    mode,
    seconds,
    max_guesses: secret ? variant.max_guesses : 1,
    status: over ? ending : "playing",
    rows: guesses.map((code, index) => ({ turn: index + 1, code, ...scoreGuess(secret, code) })),
    secret: over ? secret : null,
    score: over ? score : null,
  };
}
