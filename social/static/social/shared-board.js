// The page of a shared board: who played each row, and the rows that others are building.

/** @import { Board } from "../games/types" */
/** @import { Player, Room, RoomMode } from "./types" */
import { codeInWords, peg } from "../games/pegs.js";
import { showBanner } from "../games/result.js";
import { find, make, redraw, setText } from "../site/dom.js";
import { RoomPage, whereabouts } from "./room-page.js";

const DRAFT_PAUSE_MS = 200;

/** @implements {RoomMode} */
class SharedBoard {
  #page;
  /** @type {Map<number, string>} by seat */
  #drafts = new Map();
  #sending = 0;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
  }

  /** @param {Room} room */
  show({ players, authors }) {
    const { round, you, inTouch, level } = this.#page;
    const here = players.filter((player) => player.online || player.you).length;
    setText(find("[data-subheading]"), `${level} · ${here} here`);
    round.view.showAuthors(authors);
    const others = players.filter((player) => !player.you).map((player) => this.#chip(player));
    // A phone shows only the first few, so those who are building a row come first.
    others.sort((one, other) => other.children.length - one.children.length);
    find("[data-invite-label]").hidden = !you.host || others.length > 0;
    const alone = make("li", { class: "muted" }, "Only you so far");
    redraw(find("[data-company]"), ...(others.length ? others : [alone]));
    const awaitsHost = round.board.status !== "playing" && !you.host;
    const news = awaitsHost ? "Stay here for the next code, when the host starts it." : "";
    showBanner(inTouch ? news : "No connection. Trying again…");
  }

  /**
   * @param {Room} room
   * @param {Board} board
   */
  result({ authors }, board) {
    const solver = board.status === "won" && authors[board.rows.length - 1];
    return {
      details: solver ? [make("p", { class: "small" }, `${solver} played the winning row.`)] : [],
    };
  }

  /**
   * @param {number} seat
   * @param {string} pegs
   */
  hearDraft(seat, pegs) {
    this.#drafts.set(seat, pegs);
  }

  draftChanged() {
    this.#sending ||= setTimeout(() => {
      this.#sending = 0;
      const pegs = this.#page.round.view.draft.pegs.map((colour) => colour || "-").join("");
      this.#page.send({ type: "draft", pegs });
    }, DRAFT_PAUSE_MS);
  }

  /** @param {Player} player */
  #chip(player) {
    const state = whereabouts(player);
    const chip = make("li", { "data-presence": state }, make("span", {}, player.name));
    chip.append(make("span", { class: "unseen" }, `, ${state}`));
    const pegs = this.#drafts.get(player.seat) ?? "";
    if (player.online && /[1-6]/.test(pegs) && this.#page.round.board.status === "playing") {
      const label = `is building ${codeInWords(pegs.replaceAll("-", ""))}`;
      const slots = [...pegs].map((colour) => (colour === "-" ? make("i") : peg(colour)));
      chip.append(make("span", { class: "code", role: "img", "aria-label": label }, ...slots));
    }
    return chip;
  }
}

new RoomPage((page) => new SharedBoard(page)).begin();
