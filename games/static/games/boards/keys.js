// The keyboard. It takes no key that belongs to a field, a dialog or the browser.

const FIELD = "input, textarea, select, [contenteditable]";
const CONTROL = "a, button, summary";

/**
 * The digit a key shows, or else the one in its place: on AZERTY, "&" stands where 1 does.
 * @param {KeyboardEvent} event
 */
function colourOf({ key, code, shiftKey }) {
  if (/^\d$/.test(key)) return /[1-6]/.test(key) ? key : undefined;
  const isCharacter = key.length === 1 || key === "Dead";
  return isCharacter && !shiftKey ? code.match(/^Digit([1-6])$/)?.[1] : undefined;
}

/**
 * @param {{ isPlaying(): boolean, add(colour: string): void, remove(): void,
 *   move(step: number): void, check(): void }} board
 */
export function listenToKeys(board) {
  /**
   * What merely happened to have the focus while the row was being built. Enter there checks the
   * row; on a control that the player has since moved to, Enter presses that control.
   * @type {Element | null}
   */
  let bystander = null;
  const inDialog = () => document.querySelector("dialog[open]") !== null;
  document.addEventListener("click", ({ detail: byPointer }) => {
    if (byPointer && !inDialog()) bystander = document.activeElement;
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target !== bystander && !inDialog()) bystander = null;
  });

  /**
   * @param {KeyboardEvent} event
   * @param {Element} target
   */
  function actionFor(event, target) {
    const colour = colourOf(event);
    if (colour) return () => board.add(colour);
    if (event.key === "Backspace" || event.key === "Delete") return () => board.remove();
    if (event.key === "ArrowLeft") return () => board.move(-1);
    if (event.key === "ArrowRight") return () => board.move(1);
    const pressesControl = target.matches(CONTROL) && target !== bystander;
    if (event.key === "Enter" && (!pressesControl || target.matches(".slot"))) {
      return () => board.check();
    }
    return null;
  }

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (!(target instanceof Element) || target.closest(FIELD)) return;
    if (!board.isPlaying() || inDialog()) return;
    const action = actionFor(event, target);
    if (!action) return;
    event.preventDefault();
    // A key held a moment too long neither fills the row nor checks twice.
    if (!event.repeat || event.key.startsWith("Arrow") || event.key === "Backspace") action();
    bystander = inDialog() ? target : document.activeElement;
  });
}
