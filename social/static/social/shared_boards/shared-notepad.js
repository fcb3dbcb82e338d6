// Stores the marks of the notepad that all of a shared board's players use together.

/** @import { Changes, Marks, Store } from "../../games/notepad/notepad.js" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { api, asApiError } from "../../site/api.js";

/** @implements {Store} */
export class SharedNotepad {
  /** @type {{ board: string | null, marks: Changes }[]} not confirmed yet, the oldest first */
  #unsaved = [];
  #page;

  /** @param {Pick<RoomPage, "room" | "board" | "saving" | "update">} page */
  constructor(page) {
    this.#page = page;
  }

  /** @returns {Marks} */
  marks() {
    const { room, board: current } = this.#page;
    const own = this.#unsaved.filter(({ board }) => board === current.state.id);
    const all = Object.assign({}, room.teamwork?.marks, ...own.map(({ marks }) => marks));
    return Object.fromEntries(Object.entries(all).filter(([, mark]) => mark));
  }

  /** @param {Changes} marks */
  change(marks) {
    const board = this.#page.board.state.id;
    const waiting = this.#unsaved.slice(1).at(-1);
    if (waiting?.board === board) Object.assign(waiting.marks, marks);
    else if (this.#unsaved.push({ board, marks }) === 1) this.#send();
  }

  /** One request at a time, so that a later tap is never overtaken by an earlier one. */
  async #send() {
    const page = this.#page;
    while (this.#unsaved.length) {
      try {
        const request = () => api("PATCH", `/rooms/${page.room.id}/notepad`, this.#unsaved[0]);
        page.update(await page.saving.save(request));
      } catch (thrown) {
        const { slug, message } = asApiError(thrown);
        if (slug !== "board_finished") page.board.notify(message);
      }
      this.#unsaved.shift();
      page.board.drawNotepad();
    }
  }
}
