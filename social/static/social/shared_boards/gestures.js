// Pointing at a row or a peg, and the fixed phrases.

/** @import { Message } from "../rooms/follower.js" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { digitOf } from "../../games/boards/keys.js";
import { closeDialogAround, openDialog } from "../../site/dialog.js";
import { find } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { gesture } from "../rooms/acts.js";

const POINTED_MS = 6000;

export class Gestures {
  #pointer = find("[data-point]");
  #rows = find("[data-board] [data-rows]");
  #sheet = find("[data-phrases]");
  #fading = 0;
  #page;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#pointer.onclick = ({ detail: byPointer }) => this.#togglePointing(!byPointer);
    // Before the row's own click, which would copy it.
    this.#rows.addEventListener("click", (event) => this.#tap(event), { capture: true });
    this.#rows.addEventListener("keydown", (event) => this.#press(event));
    find("[data-open-phrases]").onclick = () => openDialog(this.#sheet);
    for (const button of this.#sheet.querySelectorAll("[data-phrase]")) {
      button.addEventListener("click", () => {
        closeDialogAround(button);
        gesture(page, { type: "phrase", phrase: button.getAttribute("data-phrase") });
      });
    }
  }

  /** @param {Message} message */
  hear({ type, seat, phrase, turn, place }) {
    const name = this.#page.nameAt(seat);
    if (type === "phrase") {
      // The page was drawn in its reader's language.
      const text = this.#sheet.querySelector(`[data-phrase="${phrase}"]`)?.textContent;
      if (text) this.#page.notify(`${name}: ${text}`);
    } else if (type === "point") this.#showPoint(name, turn, place);
  }

  get #isPointing() {
    return this.#pointer.getAttribute("aria-pressed") === "true";
  }

  /** @returns {HTMLElement[]} */
  get #lines() {
    return [...this.#rows.querySelectorAll(".played .line")].filter(
      (line) => line instanceof HTMLElement,
    );
  }

  /** @param {boolean} byKeyboard */
  #togglePointing(byKeyboard) {
    const last = this.#lines.at(-1);
    this.#setPointing(Boolean(last) && !this.#isPointing);
    if (!last) this.#page.notify(gettext("There is no row to point at yet."));
    else if (this.#isPointing && byKeyboard) {
      last.focus();
      this.#page.notify(gettext("Press Enter to point at a row, or a digit for that place in it."));
    } else if (this.#isPointing)
      this.#page.notify(gettext("Tap a peg, or a row’s number or clue."));
  }

  /** @param {boolean} isOn */
  #setPointing(isOn) {
    this.#pointer.setAttribute("aria-pressed", String(isOn));
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const target = /** @type {Element} */ (event.target);
    const cells = [...(target.closest(".cells")?.children ?? [])];
    this.#point(event, cells.findIndex((cell) => cell.contains(target)) + 1 || null);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const place = Number(digitOf(event));
    if (event.key === "Escape") this.#setPointing(false);
    else if (event.key === "Enter") this.#point(event, null);
    else if (place >= 1 && place <= this.#page.round.board.pegs) this.#point(event, place);
  }

  /**
   * @param {Event} event
   * @param {number | null} place
   */
  #point(event, place) {
    const turn = this.#lines.findIndex((line) => event.composedPath().includes(line)) + 1;
    if (!turn || !this.#isPointing) return;
    event.preventDefault();
    event.stopPropagation();
    this.#setPointing(false);
    gesture(this.#page, { type: "point", turn, place });
  }

  /**
   * @param {string} name
   * @param {number} turn
   * @param {number | null} place
   */
  #showPoint(name, turn, place) {
    const line = this.#lines[turn - 1];
    const target = place ? line?.querySelector(".cells")?.children[place - 1] : line;
    if (!target) return;
    const clear = () => this.#rows.querySelector(".pointed")?.classList.remove("pointed");
    clear();
    clearTimeout(this.#fading);
    this.#fading = setTimeout(clear, POINTED_MS);
    target.classList.add("pointed");
    line.scrollIntoView({ block: "nearest" });
    this.#page.notify(
      place
        ? gettext("%(name)s: look at row %(turn)s, place %(place)s.", { name, turn, place })
        : gettext("%(name)s: look at row %(turn)s.", { name, turn }),
    );
    // The notice must not cover what it is about.
    const isLow =
      line.getBoundingClientRect().top - this.#rows.getBoundingClientRect().top >
      this.#rows.clientHeight / 2;
    find("[data-notice]").classList.toggle("high", isLow);
  }
}
