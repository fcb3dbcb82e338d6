// Pegs and clues, in the same markup as games/templatetags/pegs.py.

/** @import { BoardOut, ClueOut as Clue } from "#api" */
import { make, sprite } from "../site/dom.js";
import { gettext } from "../site/language.js";

/** @type {Record<string, string>} */
export const COLOURS = {
  1: gettext("red"),
  2: gettext("blue"),
  3: gettext("green"),
  4: gettext("yellow"),
  5: gettext("purple"),
  6: gettext("orange"),
  7: gettext("pink"),
  8: gettext("black"),
};
/** @type {Record<string, string>} */
export const DIFFICULTIES = {
  easy: gettext("Easy"),
  medium: gettext("Medium"),
  hard: gettext("Hard"),
};

/** @typedef {Pick<BoardOut, "pegs" | "colours" | "repeats" | "max_guesses">} Variant */

/** @param {Pick<Variant, "colours">} variant */
export const digitsOf = ({ colours }) => [..."123456789".slice(0, colours)];

/** @param {string} colour */
export function peg(colour) {
  const svg = sprite(`peg-${colour}`, "peg");
  svg.setAttribute("viewBox", "0 0 40 40");
  svg.dataset.colour = colour;
  return svg;
}

/** @param {string} code */
export function codeInWords(code) {
  return [...code].map((colour) => COLOURS[colour]).join(", ");
}

/** @param {Clue} clue */
export function clueInWords({ exact, misplaced }) {
  return gettext("%(exact)s in the right place, %(misplaced)s in the wrong place", {
    exact,
    misplaced,
  });
}

/** @param {string} code */
export function drawCode(code) {
  const attributes = { class: "code", role: "img", "aria-label": codeInWords(code) };
  return make("span", attributes, ...[...code].map(peg));
}

/**
 * @param {Clue} clue
 * @param {number} size
 */
export function markersOf({ exact, misplaced }, size) {
  return Array.from({ length: size }, (_, index) => {
    if (index < exact) return "exact";
    return index < exact + misplaced ? "misplaced" : "none";
  });
}

/**
 * @param {Clue | null} clue null for a row not yet played
 * @param {number} size
 */
export function drawClue(clue, size) {
  const markers = markersOf(clue ?? { exact: 0, misplaced: 0 }, size);
  return make(
    "span",
    {
      class: "clue",
      "data-size": String(size),
      ...(clue && { role: "img", "aria-label": clueInWords(clue) }),
    },
    ...markers.map((kind) => make("i", { class: `marker ${kind}` })),
  );
}

/**
 * Puts a peg, or none, in a button. An unchanged one is left alone.
 * @param {HTMLElement} holder
 * @param {string} colour
 * @param {boolean} kept
 */
export function fillHolder(holder, colour, kept) {
  if ((holder.dataset.colour ?? "") !== colour) holder.replaceChildren(colour && peg(colour));
  holder.normalize();
  holder.dataset.colour = colour;
  holder.querySelector(".lock")?.remove();
  if (kept) holder.append(sprite("icon-lock", "icon lock"));
}
