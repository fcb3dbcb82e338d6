// The row being built and the player's notes. It knows nothing of the page or the server.

/** @import { Variant } from "../pegs.js" */
/** @import { Changes, Marks } from "../notepad/notepad.js" */
/** @typedef {{ pegs: string[], kept: boolean[], crossed?: string[], marks?: Marks }} Notes an empty slot is "" */
import { gettext } from "../../site/language.js";
import { digitsOf } from "../pegs.js";

export class Draft {
  /** @type {Pick<Notes, "pegs" | "kept">[]} */
  #history = [];
  /** @type {number | null} the slot that the player chose */
  selected = null;

  /**
   * The notes come from browser storage, so they are validated.
   * @param {Variant} variant
   * @param {Partial<Notes>} [notes]
   */
  constructor(variant, notes) {
    this.variant = variant;
    this.digits = digitsOf(variant);
    const slots = Array.from({ length: variant.pegs }, (_, slot) => String(notes?.pegs?.[slot]));
    this.pegs = slots.map((colour) => (this.digits.includes(colour) ? colour : ""));
    this.kept = this.pegs.map((colour, slot) => Boolean(colour && notes?.kept?.[slot]));
    /**
     * The marks on the notepad.
     * @type {Marks}
     */
    this.marks = {};
    // Stored notes may list whole colours that are crossed out.
    for (const colour of Array.isArray(notes?.crossed) ? notes.crossed : [])
      this.mark(Object.fromEntries(slots.map((_, slot) => [`${slot + 1}:${colour}`, "no"])));
    this.mark({ ...notes?.marks });
  }

  /** @returns {Notes} */
  get notes() {
    const { pegs, kept, marks } = this;
    return { pegs, kept, ...(Object.keys(marks).length && { marks }) };
  }

  get code() {
    return this.pegs.join("");
  }

  get isFull() {
    return this.pegs.every(Boolean);
  }

  /** Why the row cannot be checked, or "" if it can. */
  get fault() {
    const { pegs, repeats } = this.variant;
    if (!this.isFull) return gettext("Fill all %(pegs)s slots first.", { pegs });
    return repeats || new Set(this.pegs).size === pegs
      ? ""
      : gettext("This code holds no colour twice.");
  }

  get canUndo() {
    return this.#history.length > 0 || this.#lastLoose >= 0;
  }

  /** Where the next colour goes, or -1. */
  get target() {
    return this.selected ?? this.pegs.indexOf("");
  }

  get #lastLoose() {
    return this.pegs.map((colour, slot) => Boolean(colour) && !this.kept[slot]).lastIndexOf(true);
  }

  /**
   * @param {string} colour
   * @param {number} slot
   */
  place(colour, slot) {
    this.#edit(this.pegs.map((old, index) => (index === slot ? colour : old)));
  }

  /** Empties the chosen slot, or else the last one that is not being kept. */
  remove() {
    const slot =
      this.selected !== null && this.pegs[this.selected] ? this.selected : this.#lastLoose;
    this.place("", slot);
  }

  /** @param {string | string[]} code where "" is an empty slot */
  copy(code) {
    this.#edit([...code]);
  }

  undo() {
    const earlier = this.#history.pop();
    if (earlier) Object.assign(this, earlier);
    // A reload keeps the pegs but not their history.
    else this.pegs = this.pegs.map((old, slot) => (slot === this.#lastLoose ? "" : old));
    this.selected = null;
  }

  /** @param {number} step 1 or -1 */
  move(step) {
    const size = this.pegs.length;
    const from = this.target < 0 ? size : this.target;
    this.selected = Math.max(0, Math.min(size - 1, from + step));
  }

  /** @param {number} slot */
  toggleKept(slot) {
    this.#history.push({ pegs: this.pegs, kept: this.kept });
    this.kept = this.kept.map((kept, index) =>
      index === slot ? !kept && !!this.pegs[slot] : kept,
    );
  }

  /** @param {Changes} changes */
  mark(changes) {
    const all = Object.entries({ ...this.marks, ...changes });
    const kept = all.filter(([, mark]) => mark === "no" || mark === "yes");
    this.marks = /** @type {Marks} */ (Object.fromEntries(kept));
  }

  startNextRow() {
    this.pegs = this.pegs.map((colour, slot) => (this.kept[slot] ? colour : ""));
    this.#history = [];
    this.selected = null;
  }

  /** @param {string[]} pegs */
  #edit(pegs) {
    this.selected = null;
    if (String(pegs) === String(this.pegs)) return;
    this.#history.push({ pegs: this.pegs, kept: this.kept });
    this.kept = this.kept.map((kept, slot) => kept && pegs[slot] === this.pegs[slot]);
    this.pegs = pegs;
  }
}
