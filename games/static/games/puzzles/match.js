// A guess under a code, with a line from each peg to the one that it matches.

import { make } from "../../site/dom.js";
import { drawCode } from "../pegs.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} code
 * @param {string} guess
 * @returns {{ kind: string, top: number, bottom: number }[]} by places, from 0
 */
function linksOf(code, guess) {
  const places = [...code].map((_, place) => place);
  const loose = places.filter((place) => code[place] !== guess[place]);
  const free = new Set(loose);
  return places.flatMap((bottom) => {
    if (!loose.includes(bottom)) return { kind: "exact", top: bottom, bottom };
    const top = [...free].find((place) => code[place] === guess[bottom]);
    if (top === undefined) return [];
    free.delete(top);
    return { kind: "misplaced", top, bottom };
  });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @param {string} code
 * @param {string} guess
 */
export function drawMatch(code, guess) {
  const links = linksOf(code, guess);
  const lines = shape("svg", { viewBox: `0 0 ${30 * code.length} 30` });
  for (const { kind, top, bottom } of links) {
    lines.append(shape("path", { class: kind, d: `M${15 + 30 * top} 0 ${15 + 30 * bottom} 30` }));
  }
  for (const { kind, top, bottom } of links) {
    // The dot is off-centre, so that it avoids the point where lines cross.
    lines.append(
      shape("circle", { class: kind, cx: 15 + 7.5 * top + 22.5 * bottom, cy: 22, r: 4.5 }),
    );
  }
  return make(
    "span",
    { class: "match", "data-size": `${code.length}` },
    drawCode(code),
    lines,
    drawCode(guess),
  );
}
