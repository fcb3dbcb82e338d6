// The grid of places and colours. Only a player marks it, and a store keeps the marks.

/** @import { Variant } from "../pegs.js" */
/** @typedef {"no" | "yes"} Mark */
/** @typedef {Record<string, Mark>} Marks by "place:colour", such as "1:6", both from 1 */
/** @typedef {Record<string, Mark | "">} Changes where "" takes a mark away */
/** @typedef {{ marks(): Marks, change(changes: Changes): void }} Store */
import { button, make, sprite } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { COLOURS, digitsOf, peg } from "../pegs.js";

const HOW_TO_MARK = gettext("Tap once to cross out, and twice to circle");
/** @type {Record<string, Mark | "">} */
const NEXT = { "": "no", no: "yes", yes: "" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {string} key
 * @param {string} mark
 */
function inWords(key, mark) {
  const [place, digit] = key.split(":");
  const values = { place, colour: COLOURS[digit] };
  if (mark === "no") return gettext("Place %(place)s, %(colour)s, crossed out", values);
  if (mark === "yes") return gettext("Place %(place)s, %(colour)s, circled", values);
  return gettext("Place %(place)s, %(colour)s", values);
}

export class Notepad {
  #store;
  /** A line for each colour: a button for each place, then one for them all. */
  #lines;

  /**
   * @param {HTMLElement} root
   * @param {Pick<Variant, "pegs" | "colours">} variant
   * @param {Store} store
   */
  constructor(root, variant, store) {
    this.#store = store;
    root.dataset.colours = `${variant.colours}`;
    const places = Array.from({ length: variant.pegs }, (_, index) => String(index + 1));
    this.#lines = digitsOf(variant).map((colour) => {
      const keys = places.map((place) => `${place}:${colour}`);
      const label = gettext("Cross out %(colour)s everywhere", { colour: COLOURS[colour] });
      return [
        ...keys.map((value) => button({ value }, () => this.#cycle(value), peg(colour))),
        button(
          { class: "whole-line", "aria-label": label, title: label },
          () => this.#toggleAll(keys),
          sprite("icon-close", "icon"),
        ),
      ];
    });
    const numbers = places.map((place) => make("span", {}, place));
    const grid = make(
      "div",
      { role: "grid", "aria-label": HOW_TO_MARK },
      ...this.#lines.map((line) =>
        make("div", { role: "row" }, ...line.map((one) => make("span", { role: "gridcell" }, one))),
      ),
    );
    grid.addEventListener("keydown", (event) => this.#move(event));
    grid.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
    root.replaceChildren(
      make("p", { class: "how-to-mark", "aria-hidden": "true" }, HOW_TO_MARK),
      make("div", { class: "place-numbers", "aria-hidden": "true" }, ...numbers, make("span")),
      grid,
    );
    this.#makeTabStop(this.#lines[0][0]);
    this.draw();
  }

  /** Call this when the store's marks have changed. */
  draw() {
    const marks = this.#store.marks();
    for (const line of this.#lines) {
      const cells = line.slice(0, -1);
      for (const cell of cells) {
        cell.dataset.mark = marks[cell.value] ?? "";
        cell.setAttribute("aria-label", inWords(cell.value, cell.dataset.mark));
      }
      const isOut = cells.every((cell) => cell.dataset.mark === "no");
      line[cells.length].setAttribute("aria-pressed", String(isOut));
    }
  }

  /** @param {string} key */
  #cycle(key) {
    this.#store.change({ [key]: NEXT[this.#store.marks()[key] ?? ""] });
    this.draw();
  }

  /** @param {string[]} keys */
  #toggleAll(keys) {
    const marks = this.#store.marks();
    const mark = keys.every((key) => marks[key] === "no") ? "" : "no";
    this.#store.change(Object.fromEntries(keys.map((key) => [key, mark])));
    this.draw();
  }

  /** @param {EventTarget | null} target */
  #makeTabStop(target) {
    for (const one of this.#lines.flat()) one.tabIndex = one === target ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // Otherwise the arrow key would also move the selection on the board.
    event.stopPropagation();
    const [down, right] = ARROWS[event.key];
    const target = /** @type {HTMLButtonElement} */ (event.target);
    const line = this.#lines.findIndex((buttons) => buttons.includes(target));
    this.#lines[line + down]?.[this.#lines[line].indexOf(target) + right]?.focus();
  }
}
