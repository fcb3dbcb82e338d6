// Hints, or the explanation after a solve: one step at a time, with what is left in each place.

import { button, find, make } from "../../site/dom.js";
/** @import { StepOut } from "#api" */
/** @import { Shape } from "./given-rows.js" */
import { gettext, listOf } from "../../site/language.js";
import { COLOURS, digitsOf, peg } from "../pegs.js";
import { markRows, showRemark } from "./given-rows.js";

/**
 * @param {Shape} shape
 * @param {StepOut[]} steps those so far
 * @param {number} place
 */
function drawPlace(shape, steps, place) {
  const goneAt = (/** @type {string} */ digit) =>
    steps.findIndex(({ removes }) =>
      removes.some((cell) => cell.place === place && `${cell.colour}` === digit),
    );
  const digits = digitsOf(shape);
  const pegs = digits.map((digit) => {
    const fate = goneAt(digit) === steps.length - 1 ? "crossed" : "gone";
    return make("span", { class: goneAt(digit) < 0 ? "" : fate }, peg(digit));
  });
  const colours = listOf(
    digits.filter((digit) => goneAt(digit) < 0).map((digit) => COLOURS[digit]),
  );
  const label = gettext("Left in place %(place)s: %(colours)s", { place, colours });
  return make("span", { role: "img", "aria-label": label }, ...pegs);
}

/**
 * @param {Shape} shape
 * @param {StepOut[]} steps
 * @param {number} index
 */
export function showStep(shape, steps, index) {
  const places = Array.from({ length: shape.pegs }, (_, place) =>
    drawPlace(shape, steps.slice(0, index + 1), place + 1),
  );
  const turner = (/** @type {number} */ by, /** @type {string} */ label) => {
    const isEnd = !steps[index + by];
    const attributes = {
      class: "icon-button",
      "aria-label": label,
      "aria-disabled": `${isEnd}`,
      "data-turn": `${by}`,
    };
    const turn = () => {
      if (isEnd) return;
      showStep(shape, steps, index + by);
      find(`[data-turn="${by}"]`).focus();
    };
    return button(attributes, turn, by < 0 ? "‹" : "›");
  };
  markRows(steps[index].rows);
  // Clear the card first, or `redraw` would keep identical buttons with their old handlers.
  showRemark();
  showRemark(
    "",
    make("p", {}, steps[index].text),
    make(
      "div",
      { class: "candidates" },
      turner(-1, gettext("Previous step")),
      ...places,
      turner(1, gettext("Next step")),
    ),
  );
}
