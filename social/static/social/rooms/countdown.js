/** @import { ServerRound } from "../../games/boards/server-round.js" */
import { find, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

/** Covers the board until everybody may begin. */
export class Countdown {
  #counting = false;

  /**
   * @param {ServerRound} round
   * @param {number} ms until the start
   */
  show({ board, view }, ms) {
    const counting = ms > 0 && board.status === "playing";
    find("[data-countdown]").hidden = !counting;
    setText(find("[data-countdown]"), counting ? String(Math.ceil(ms / 1000)) : "");
    if (counting === this.#counting) return;
    this.#counting = counting;
    view.wait(counting ? gettext("Wait for the start.") : "");
    view.announce(counting ? gettext("Get ready.") : gettext("Go!"));
  }
}
