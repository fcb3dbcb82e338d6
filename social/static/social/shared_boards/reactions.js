// Pointing at a row or a peg, and the fixed phrases.

/** @import { Message } from "../rooms/room-client.js" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { closeDialogAround, openDialog } from "../../site/dialog.js";
import { find } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { sendAction, sendReaction } from "../rooms/actions.js";

export class Reactions {
  #pointer = find("[data-point]");
  #sheet = find("[data-phrases]");
  #page;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#pointer.onclick = ({ detail: byPointer }) => this.#togglePointing(!byPointer);
    for (const opener of [find("[data-open-phrases]"), find("[data-leave-phrase]")])
      opener.onclick = () => openDialog(this.#sheet);
    for (const button of this.#sheet.querySelectorAll("[data-phrase]")) {
      button.addEventListener("click", () => {
        closeDialogAround(button);
        const phrase = button.getAttribute("data-phrase");
        if (page.room.pace === "days") sendAction(page, "POST", "phrases", { phrase });
        else sendReaction(page, { type: "phrase", phrase });
      });
    }
  }

  /** Over days only phrases wait, so the rest are hidden while nobody is there to see them. */
  show() {
    const { pace, players } = this.#page.room;
    const isUnseen = pace === "days" && !players.some(({ online, you }) => online && !you);
    find(".reaction-bar").hidden = isUnseen;
    find("[data-leave-phrase]").hidden = !isUnseen;
    if (isUnseen && this.#isPointing) this.#setPointing(false);
  }

  /** @param {Message} message */
  onMessage({ type, seat, phrase, turn, place }) {
    const name = this.#page.nameAt(seat);
    if (type === "phrase") {
      // Take the phrase from this page's own button, which is in the reader's language.
      const text = this.#sheet.querySelector(`[data-phrase="${phrase}"]`)?.textContent;
      if (text) this.#page.notify(`${name}: ${text}`);
    } else if (type === "point") this.#showPoint(name, turn, place);
  }

  get #isPointing() {
    return this.#pointer.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} byKeyboard */
  #togglePointing(byKeyboard) {
    const hasRows = this.#page.board.state.rows.length > 0;
    this.#setPointing(hasRows && !this.#isPointing, byKeyboard);
    if (!hasRows) this.#page.notify(gettext("There is no row to point at yet."));
    else if (this.#isPointing && byKeyboard) {
      this.#page.notify(gettext("Press Enter to point at a row, or a digit for that place in it."));
    } else if (this.#isPointing)
      this.#page.notify(gettext("Tap a peg, or a row’s number or clue."));
  }

  /**
   * @param {boolean} isOn
   * @param {boolean} [byKeyboard]
   */
  #setPointing(isOn, byKeyboard) {
    this.#pointer.setAttribute("aria-pressed", String(isOn));
    this.#page.board.pickRow(isOn ? (turn, place) => this.#point(turn, place) : null, byKeyboard);
  }

  /**
   * @param {number | null} turn Null if the player cancelled.
   * @param {number | null} place
   */
  #point(turn, place) {
    this.#setPointing(false);
    if (turn) sendReaction(this.#page, { type: "point", turn, place });
  }

  /**
   * @param {string} name
   * @param {number} turn
   * @param {number | null} place
   */
  #showPoint(name, turn, place) {
    const text = place
      ? gettext("%(name)s: look at row %(turn)s, place %(place)s.", { name, turn, place })
      : gettext("%(name)s: look at row %(turn)s.", { name, turn });
    this.#page.board.pointAt(turn, place, text);
  }
}
