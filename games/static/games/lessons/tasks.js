// Decides whether an answer solves a task. games/lessons/course.py defines the tasks.

/** @import { ClueOut, PuzzleRow } from "#api" */
/**
 * @typedef {object} Task
 * @property {"earn" | "fit" | "crack" | "split"} kind
 * @property {string} text
 * @property {number} pegs
 * @property {number} colours
 * @property {string} secret
 * @property {string} rows
 * @property {number[]} clue
 * @property {number} most
 * @property {string} guide
 */
import { scoreGuess } from "../clues.js";

/** @type {(one: ClueOut, other: ClueOut) => boolean} */
const isSame = (one, other) => one.exact === other.exact && one.misplaced === other.misplaced;

/** @type {(task: Task, code: string) => PuzzleRow} */
export const rowOf = (task, code) => ({ code, ...scoreGuess(task.secret, code) });

/** @param {Task} task */
export const givenRows = (task) => (task.rows.match(/\d+/g) ?? []).map((code) => rowOf(task, code));

/** @param {Task} task */
export const goalOf = ({ clue: [exact, misplaced] }) => ({ exact, misplaced });

/** @param {Task} task */
function allCodes({ pegs, colours }) {
  const spell = (/** @type {number} */ index) =>
    index
      .toString(colours)
      .padStart(pegs, "0")
      .replace(/\d/g, (digit) => `${Number(digit) + 1}`);
  return Array.from({ length: colours ** pegs }, (_, index) => spell(index));
}

/**
 * The number of the first row that rules this code out, or 0 if it fits every row.
 * @param {Task} task
 * @param {string} code
 * @returns {number}
 */
export function brokenRow(task, code) {
  return 1 + givenRows(task).findIndex((row) => !isSame(row, scoreGuess(code, row.code)));
}

/** @param {Task} task */
export const codesLeft = (task) => allCodes(task).filter((code) => !brokenRow(task, code));

/**
 * The codes left, by the clue that each would give this guess. The largest group comes first.
 * @param {Task} task
 * @param {string} guess
 */
export function groupsOf(task, guess) {
  /** @type {Record<string, { clue: ClueOut, codes: string[] }>} */
  const groups = {};
  for (const code of codesLeft(task)) {
    const clue = scoreGuess(code, guess);
    const key = `${clue.exact},${clue.misplaced}`;
    groups[key] ??= { clue, codes: [] };
    groups[key].codes.push(code);
  }
  return Object.values(groups).sort((one, other) => other.codes.length - one.codes.length);
}

/**
 * @param {Task} task
 * @param {string} code
 */
export function isRight(task, code) {
  if (task.kind === "earn") return isSame(rowOf(task, code), goalOf(task));
  if (task.kind === "fit") return !brokenRow(task, code);
  if (task.kind === "split") return groupsOf(task, code)[0].codes.length <= task.most;
  return code === task.secret;
}

/** @param {Task} task */
export const anAnswer = (task) => task.guide || allCodes(task).find((code) => isRight(task, code));
