// The hand that points at the next thing to tap.

import { find, make } from "../../site/dom.js";

/** @import { BoardView } from "../boards/board.js" */

const hand = make("span", { class: "hand", "aria-hidden": "true" }, "👇");

/**
 * @param {BoardView} view
 * @param {string | false} [code] The row to lead the player through. Without one, the hand goes.
 */
export function pointTheWay(view, code) {
  hand.remove();
  if (!code) return;
  const { pegs, isFull, target } = view.draft;
  const hasWrongPeg = pegs.some((colour, slot) => colour && colour !== code[slot]);
  if (hasWrongPeg || isFull) find(hasWrongPeg ? "[data-undo]" : "[data-check]").append(hand);
  else view.controlFor(code[target]).append(hand);
}
