// Keeps a round's draft, and any guess the server has not confirmed, in the browser.

/** @import { Board, Notes } from "./types" */
/** @typedef {{ turn: number, code: string }} Guess */
import { recall, remember, viewer } from "../site/storage.js";

/** @param {Board} board */
const unopenedKey = (board) => `round:new:${board.mode}:${board.date ?? board.difficulty}`;

/** @param {Board} board */
const keyOf = (board) => (board.id ? `round:${board.id}` : unopenedKey(board));

/**
 * @param {Board} board
 * @returns {{ notes?: Partial<Notes>, pending: Guess | null }}
 */
export function loadNotes(board) {
  const saved = recall(keyOf(board)) ?? (board.rows.length ? null : recall(unopenedKey(board)));
  const carried = history.state?.carried;
  if (carried) {
    history.replaceState(null, "");
    return { notes: { ...saved?.value?.notes, pegs: carried }, pending: null };
  }
  // One player's Check must never spend another's guess.
  const pending = saved?.owner === viewer ? saved.value?.pending : null;
  return { notes: saved?.value?.notes, pending: pending ?? null };
}

/**
 * @param {Board} board
 * @param {Notes} notes
 * @param {Guess | null} pending
 */
export function saveNotes(board, notes, pending) {
  const blank = !notes.pegs.some(Boolean) && !notes.crossed.length && !pending;
  if (board.id) remember(unopenedKey(board), null);
  remember(keyOf(board), blank || board.status !== "playing" ? null : { notes, pending });
}

/**
 * Hands the pegs of a draft to whatever board this tab shows after it reloads.
 * @param {string[]} pegs
 */
export function carryOverReload(pegs) {
  if (pegs.some(Boolean)) history.replaceState({ carried: pegs }, "");
}
