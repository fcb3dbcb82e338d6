// The rules of a duel, as plain data that can be kept in the browser.

/** @import { Notes } from "../boards/draft.js" */
/** @import { Difficulty, LocalGame } from "../boards/local-board.js" */
/**
 * @typedef {object} Duel
 * @property {string[]} names
 * @property {Difficulty} level
 * @property {number} opener who builds the first code of this game
 * @property {LocalGame[]} legs one for each player's code
 * @property {number[]} earlier games won by each player, then draws, before this one
 * @property {Partial<Notes>} notes
 */
import { localBoard, newGame } from "../boards/local-board.js";

export const DRAW = 2;

/**
 * @param {string[]} names
 * @param {Difficulty} level
 * @returns {Duel}
 */
export function newDuel(names, level) {
  return { names, level, opener: 0, legs: [newGame()], earlier: [0, 0, 0], notes: {} };
}

/**
 * Fills in any fields of the difficulty that did not exist when the duel was stored.
 * @param {Duel} stored
 * @param {Record<string, Difficulty>} levels
 */
export function reopen(stored, levels) {
  return { ...stored, level: { ...levels[stored.level.difficulty], ...stored.level } };
}

/** @param {Duel} duel */
export const currentLeg = (duel) => duel.legs[duel.legs.length - 1];

/** @param {Duel} duel */
export const builder = (duel) => (duel.opener + duel.legs.length - 1) % 2;

/**
 * @param {Duel} duel
 * @param {LocalGame} leg
 */
export const boardOf = (duel, leg) => localBoard("duel", duel.level, leg);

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
  if (duel.legs.length === 1) return { ...duel, legs: [...duel.legs, newGame()], notes: {} };
  return { ...duel, opener: 1 - duel.opener, legs: [newGame()], earlier: tally(duel), notes: {} };
}
