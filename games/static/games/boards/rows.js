// The list of rows: those played, the one being built, and those still to come.

import { button, make, redraw } from "../../site/dom.js";
/** @import { RowOut as Row } from "#api" */
/** @import { Variant } from "../pegs.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {(row: Row, tap: { place: number | null, onClue: boolean, byKey: boolean }) => void} OnRow */
/** @typedef {{ name: string, initials: string }} Author */
import { gettext, ngettext } from "../../site/language.js";
import { COLOURS, clueInWords, codeInWords, drawClue, fillHolder, peg } from "../pegs.js";

const HIGHLIGHT_MS = 6000;

/** @param {Row} row */
export function rowInWords(row) {
  const values = { turn: row.turn, code: codeInWords(row.code), clue: clueInWords(row) };
  return gettext("Guess %(turn)s: %(code)s. %(clue)s.", values);
}

/**
 * Says a clue in whole sentences, each with the kind of marker that it explains.
 * @param {Row} row
 * @returns {[string, string][]}
 */
export function clueSentences({ exact, misplaced }) {
  if (!exact && !misplaced) return [["none", gettext("None of these colours is in the code.")]];
  /** @type {[string, string][]} */
  const sentences = [
    [
      "exact",
      ngettext(
        "%(count)s peg is the right colour in the right place.",
        "%(count)s pegs are the right colour in the right place.",
        exact,
      ),
    ],
    [
      "misplaced",
      ngettext(
        "%(count)s peg is the right colour in the wrong place.",
        "%(count)s pegs are the right colour in the wrong place.",
        misplaced,
      ),
    ],
  ];
  return sentences.slice(exact ? 0 : 1, misplaced ? 2 : 1);
}

/**
 * @param {string} label
 * @param {HTMLElement[]} cells
 * @param {Row | null} row
 */
function parts(label, cells, row) {
  return [
    make("span", { class: "turn" }, label),
    make("span", { class: "cells" }, ...cells),
    drawClue(row, cells.length),
  ];
}

export class Rows {
  #list;
  #onRow;
  #highlightTimer = 0;
  #turns;
  #active;
  /** @type {{ line: HTMLButtonElement, cells: HTMLElement[], row: Row }[]} */
  #played = [];
  /** @type {HTMLElement[]} */
  #unplayed = [];

  /**
   * @param {HTMLElement} list
   * @param {Variant} variant
   * @param {{ onSlot(slot: number): void, onRow: OnRow }} handlers
   */
  constructor(list, { pegs, max_guesses }, { onSlot, onRow }) {
    this.#list = list;
    this.#onRow = onRow;
    this.#turns = max_guesses;
    this.slots = Array.from({ length: pegs }, (_, slot) =>
      button({ class: "slot" }, () => onSlot(slot)),
    );
    const line = make("div", { class: "line", role: "group" }, ...parts("", this.slots, null));
    // The same element is reused for every turn and never moved, so that it keeps the focus.
    this.#active = make("li", { class: "active" }, line);
    list.replaceChildren(this.#active);
  }

  /**
   * It returns the rows that were not drawn before.
   * @param {Row[]} rows
   * @param {boolean} over whether no more can be played
   * @param {boolean} fresh whether rows not drawn yet were played just now
   * @returns {Row[]}
   */
  show(rows, over, fresh) {
    const added = rows.slice(this.#played.length);
    for (const row of added) {
      const cells = [...row.code].map((colour) => make("span", {}, peg(colour)));
      const attributes = {
        class: "line",
        "aria-label": rowInWords(row),
        title: gettext("Copy this row"),
      };
      const line = button(attributes, (event) => {
        const { target, detail } = /** @type {MouseEvent & { target: Node }} */ (event);
        const place = cells.findIndex((cell) => cell.contains(target)) + 1 || null;
        this.#onRow(row, { place, onClue: line.children[2].contains(target), byKey: !detail });
      });
      line.append(...parts(String(row.turn), cells, row));
      this.#played.push({ line, cells, row });
      this.#active.before(make("li", { class: fresh ? "played fresh" : "played" }, line));
    }

    const turn = rows.length + 1;
    for (const { line } of over ? this.#played : []) line.removeAttribute("title");
    this.#active.hidden = over;
    this.#active.children[0].setAttribute(
      "aria-label",
      gettext("Guess %(turn)s of %(turns)s", { turn, turns: this.#turns }),
    );
    this.#active.children[0].children[0].textContent = String(turn);

    for (const row of this.#unplayed) row.remove();
    this.#unplayed = Array.from({ length: over ? 0 : this.#turns - turn }, (_, index) => {
      const cells = this.slots.map(() => make("span"));
      const line = make("div", { class: "line" }, ...parts(String(turn + index + 1), cells, null));
      return make("li", { class: "unplayed", "aria-hidden": "true" }, line);
    });
    this.#list.append(...this.#unplayed);
    return added;
  }

  /**
   * @param {Draft} draft
   * @param {boolean} waiting
   */
  showDraft(draft, waiting) {
    this.#active.classList.toggle("waiting-row", waiting);
    this.slots.forEach((slot, index) => {
      const colour = draft.pegs[index];
      const values = { slot: index + 1, colour: COLOURS[colour] ?? gettext("empty") };
      fillHolder(slot, colour, draft.kept[index]);
      slot.setAttribute(
        "aria-label",
        draft.kept[index]
          ? gettext("Slot %(slot)s, %(colour)s, kept", values)
          : gettext("Slot %(slot)s, %(colour)s", values),
      );
      slot.setAttribute("aria-pressed", String(index === draft.selected));
      slot.classList.toggle("next", index === draft.target);
    });
  }

  /** @param {Author[]} authors */
  showAuthors(authors) {
    this.#played.forEach(({ line, row }, index) => {
      if (!authors[index]) return;
      const { name, initials } = authors[index];
      const tag = make("span", { class: "initials", translate: "no", "data-name": name }, initials);
      if (!redraw(line.children[0], String(row.turn), tag)) return;
      line.title = gettext("Played by %(name)s. Copy this row", { name });
      line.setAttribute(
        "aria-label",
        `${rowInWords(row)} ${gettext("Played by %(name)s.", { name })}`,
      );
    });
  }

  /** Scrolls the history, if it must, to the row being built. */
  reveal() {
    const list = this.#list;
    const bottom = this.#active.offsetTop + this.#active.offsetHeight + 5;
    list.scrollTop = this.#active.hidden ? list.scrollHeight : bottom - list.clientHeight;
  }

  /** Scrolls again after a resize, keeping any row that a hint points at in view. */
  refit() {
    this.reveal();
    this.#list.querySelector("[data-marked]")?.scrollIntoView({ block: "nearest" });
  }

  focusLast() {
    this.#played.at(-1)?.line.focus();
  }

  /**
   * @param {EventTarget | null} element
   * @returns {number} the turn of the played row that this element is, or 0
   */
  turnOf(element) {
    return this.#played.findIndex(({ line }) => line === element) + 1;
  }

  /**
   * @param {number} turn
   * @param {number | null} place null highlights the whole row
   * @returns {boolean} whether there is such a row and place
   */
  highlight(turn, place) {
    const played = this.#played[turn - 1];
    const target = place ? played?.cells[place - 1] : played?.line;
    if (!target) return false;
    this.#list.querySelector(".pointed")?.classList.remove("pointed");
    clearTimeout(this.#highlightTimer);
    this.#highlightTimer = setTimeout(() => target.classList.remove("pointed"), HIGHLIGHT_MS);
    target.classList.add("pointed");
    played.line.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** @param {number} turn */
  isLow(turn) {
    const { top } = this.#played[turn - 1].line.getBoundingClientRect();
    return top - this.#list.getBoundingClientRect().top > this.#list.clientHeight / 2;
  }

  get activeIsLow() {
    return this.#active.offsetTop - this.#list.scrollTop > this.#list.clientHeight / 2;
  }

  shake() {
    this.#active.classList.add("shaking");
    this.#active.onanimationend = () => this.#active.classList.remove("shaking");
  }
}
