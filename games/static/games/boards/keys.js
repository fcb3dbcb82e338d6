// Keyboard input for the board. It ignores keys meant for a field, a dialog or the browser.

/** @import { BoardView } from "./board.js" */

const FIELD = "input, textarea, select, [contenteditable]";
const CONTROL = "a, button, summary";

/**
 * The element that happened to have the focus while the row was being built. Enter there checks the
 * row. On a control that the player has moved to since, Enter presses that control.
 * @type {Element | null}
 */
let incidentalFocus = null;
const inDialog = () => document.querySelector("dialog[open]") !== null;

/** @param {BoardView} board */
export function sendKeysTo(board) {
  document.addEventListener("click", noteClick);
  document.addEventListener("focusin", noteFocus);
  document.addEventListener("keydown", (event) => press(board, event));
}

/**
 * The digit on a key, or else the digit in its position: an AZERTY keyboard has "&" where 1 is.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code, shiftKey }) {
  if (/^\d$/.test(key)) return key;
  const isCharacter = key.length === 1 || key === "Dead";
  return (isCharacter && !shiftKey && code.match(/^Digit(\d)$/)?.[1]) || "";
}

/** @param {MouseEvent} event */
function noteClick({ detail: byPointer }) {
  if (byPointer && !inDialog()) incidentalFocus = document.activeElement;
}

/** @param {FocusEvent} event */
function noteFocus({ target }) {
  if (target !== incidentalFocus && !inDialog()) incidentalFocus = null;
}

/**
 * @param {BoardView} board
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function actionFor(board, event, target) {
  const digit = digitOf(event);
  if (board.draft.digits.includes(digit)) return () => board.add(digit);
  if (event.key === "Backspace" || event.key === "Delete") return () => board.remove();
  if (event.key === "ArrowLeft") return () => board.move(-1);
  if (event.key === "ArrowRight") return () => board.move(1);
  const pressesControl = target.matches(CONTROL) && target !== incidentalFocus;
  const checks = event.key === "Enter" && (!pressesControl || target.matches(".slot"));
  return checks ? () => board.check() : null;
}

/**
 * @param {BoardView} board
 * @param {KeyboardEvent} event
 */
function press(board, event) {
  const { target } = event;
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
  if (!(target instanceof Element) || target.closest(FIELD) || inDialog()) return;
  const action = board.isPlayable && actionFor(board, event, target);
  if (!action) return;
  event.preventDefault();
  // A key held a moment too long neither fills the row nor checks twice.
  if (!event.repeat || event.key.startsWith("Arrow") || event.key === "Backspace") action();
  incidentalFocus = inDialog() ? target : document.activeElement;
}
