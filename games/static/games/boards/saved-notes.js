// Stores a board's draft, and any guess or choice that the server has not confirmed. Each has its
// own key, so a tab that saves its draft cannot erase another tab's guess.

/** @import { GuessIn as Guess } from "#api" */
/** @import { Notes } from "./draft.js" */
/** @import { Board } from "./server-game.js" */
/** @typedef {{ turn: number, action: "give-up" | "coach" }} Choice */
import { recall, remember, viewer } from "../../site/storage.js";

/** @param {Board} board */
function unopened({ mode, date, level }) {
  return `new:${mode}:${mode === "challenge" ? location.pathname : (date ?? level)}`;
}

/**
 * @param {string} kind
 * @param {Board} board
 */
function load(kind, board) {
  const own = board.id && recall(`${kind}:${board.id}`);
  return own || (board.rows.length ? null : recall(`${kind}:${unopened(board)}`));
}

/**
 * @param {string} kind
 * @param {Board} board
 * @param {unknown} value
 */
function save(kind, board, value) {
  if (board.id) remember(`${kind}:${unopened(board)}`, null);
  remember(`${kind}:${board.id ?? unopened(board)}`, board.status === "playing" ? value : null);
}

/**
 * @param {Board} board
 * @returns {Partial<Notes>}
 */
export function loadNotes(board) {
  const carried = history.state?.carried;
  if (carried) history.replaceState(null, "");
  return { ...load("notes", board)?.value, ...(carried && { pegs: carried }) };
}

/**
 * @param {Board} board
 * @param {Notes} notes
 */
export function saveNotes(board, notes) {
  const hasAny = notes.pegs.some(Boolean) || notes.marks;
  save("notes", board, hasAny ? notes : null);
}

/**
 * Ignores a guess that another player stored, so that it is never sent on their behalf.
 * @param {Board} board
 * @returns {Guess | null}
 */
export function loadPending(board) {
  const saved = load("pending", board);
  return saved?.owner === viewer && typeof saved.value?.code === "string" ? saved.value : null;
}

/**
 * @param {Board} board
 * @param {Guess | null} guess
 */
export function savePending(board, guess) {
  save("pending", board, guess);
}

/**
 * @param {Board} board
 * @returns {Choice | null}
 */
export function loadChoice(board) {
  const saved = board.status === "playing" ? load("choice", board) : null;
  return saved?.owner === viewer ? saved.value : null;
}

/**
 * @param {Board} board
 * @param {Choice | null} choice
 */
export function saveChoice(board, choice) {
  save("choice", board, choice);
}

/**
 * Hands the pegs of a draft to whatever board this tab shows after it reloads.
 * @param {string[]} pegs
 */
export function carryOverReload(pegs) {
  if (pegs.some(Boolean)) history.replaceState({ carried: pegs }, "");
}
