// The rules of a duel, as plain data that can be kept in the browser.

/** @import { Board, Notes } from "./types" */
/**
 * @typedef {object} Leg one player's code, and the other's attempt at it
 * @property {string} secret "" while it is being built
 * @property {string[]} guesses
 * @property {boolean} gaveUp
 *
 * @typedef {object} Duel
 * @property {string[]} names
 * @property {Pick<Board, "difficulty" | "pegs" | "max_guesses">} level
 * @property {number} opener who builds the first code of this game
 * @property {Leg[]} legs one or two
 * @property {number[]} earlier games won by each player, then draws, before this one
 * @property {Partial<Notes>} notes
 */
import { scoreGuess } from "./clues.js";

export const DRAW = 2;

/** @returns {Leg} */
const newLeg = () => ({ secret: "", guesses: [], gaveUp: false });

/**
 * @param {string[]} names
 * @param {Duel["level"]} level
 * @returns {Duel}
 */
export function newDuel(names, level) {
  return { names, level, opener: 0, legs: [newLeg()], earlier: [0, 0, 0], notes: {} };
}

/** @param {Duel} duel */
export const currentLeg = (duel) => duel.legs[duel.legs.length - 1];

/** @param {Duel} duel */
export const builder = (duel) => (duel.opener + duel.legs.length - 1) % 2;

/**
 * While a code is being built, that is a board of one row.
 * @param {Duel} duel
 * @param {Leg} leg
 * @returns {Board}
 */
export function boardOf({ level }, { secret, guesses, gaveUp }) {
  const won = guesses.includes(secret);
  const over = won || gaveUp || guesses.length === level.max_guesses;
  const ending = won ? "won" : "lost";
  const score = won ? guesses.length : level.max_guesses + 1;
  return {
    ...level,
    ...{ id: null, mode: "duel", points: null, seconds: 0, date: null },
    max_guesses: secret ? level.max_guesses : 1,
    status: over ? ending : "playing",
    rows: guesses.map((code, index) => ({ turn: index + 1, code, ...scoreGuess(secret, code) })),
    secret: over ? secret : null,
    score: over ? score : null,
  };
}

/**
 * @param {Duel} duel
 * @returns {number | null} a player, DRAW, or null until both have cracked or failed
 */
export function winner(duel) {
  const [first, second] = duel.legs.map((leg) => boardOf(duel, leg).score);
  if (!first || !second) return null;
  if (first === second) return DRAW;
  // The opener builds first, and so cracks second.
  return second < first ? duel.opener : 1 - duel.opener;
}

/** @param {Duel} duel */
export function tally(duel) {
  return duel.earlier.map((games, index) => games + Number(index === winner(duel)));
}

/**
 * The second half of this game or, after it, a rematch with the other player first.
 * @param {Duel} duel
 * @returns {Duel}
 */
export function advance(duel) {
  if (duel.legs.length === 1) return { ...duel, legs: [...duel.legs, newLeg()], notes: {} };
  return { ...duel, opener: 1 - duel.opener, legs: [newLeg()], earlier: tally(duel), notes: {} };
}
