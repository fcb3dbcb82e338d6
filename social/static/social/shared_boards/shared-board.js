// The page of a shared board: who played each row, and the rows that others are building.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-round.js" */
/** @import { RoomMode } from "../rooms/room-page.js" */
import { codeInWords, peg } from "../../games/pegs.js";
import { asName, find, make, redraw, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { WHEREABOUTS, whereabouts } from "../rooms/people.js";
import { RoomPage } from "../rooms/room-page.js";
import { initialsOf } from "./initials.js";

const DRAFT_PAUSE_MS = 200;

/** @param {string} author */
const shown = (author) => (author === "a former member" ? gettext("a former member") : author);

/** @implements {RoomMode} */
class SharedBoard {
  removesFromList = true;
  costOfRemoving = gettext("They can come back only if you invite them.");
  #page;
  /** @type {Map<number, string>} by seat */
  #drafts = new Map();
  #sending = 0;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    page.round.addEventListener("change", () => this.#sendDraft());
  }

  get canGiveUp() {
    return this.#page.you.host;
  }

  get leaving() {
    const { you, room } = this.#page;
    const question = {
      title: gettext("Close this board?"),
      body: gettext("It ends for everybody."),
      yes: gettext("Close it"),
    };
    // The closed room shows its code to those who played a row.
    return you.host ? { ...question, staysToSee: room.authors.includes(you.name) } : null;
  }

  get initials() {
    const { players, authors } = this.#page.room;
    return initialsOf([...players.map(({ name }) => name), ...authors.map(shown)]);
  }

  /** @param {Room} room */
  show({ players, authors }) {
    const { round, you, level } = this.#page;
    const here = players.filter((player) => player.online || player.you).length;
    setText(
      find("[data-subheading]"),
      `${level} · ${ngettext("%(count)s here", "%(count)s here", here)}`,
    );
    const initials = this.initials;
    round.view.showAuthors(
      authors.map(shown).map((name) => ({ name, initials: initials.get(name) ?? "" })),
    );
    const awaitsHost = round.board.status !== "playing" && !you.host;
    this.#page.showNews(
      awaitsHost ? gettext("Stay here for the next code, when the host starts it.") : "",
    );
    this.#showCompany();
    this.#sendDraft(); // A socket that has just opened has not heard it.
  }

  #showCompany() {
    const { room, you } = this.#page;
    const others = room.players.filter((player) => !player.you);
    // A phone shows only the first few, so those who are building a row come first.
    others.sort((one, other) => Number(this.#isBuilding(other)) - Number(this.#isBuilding(one)));
    find("[data-invite-label]").hidden = !you.host || others.length > 0;
    const alone = make("li", { class: "muted" }, gettext("Only you so far"));
    redraw(
      find("[data-company]"),
      ...(others.length ? others.map((each) => this.#chip(each)) : [alone]),
    );
  }

  /**
   * @param {Room} room
   * @param {Board} board
   */
  result({ authors }, board) {
    const solver = board.status === "won" && authors[board.rows.length - 1];
    return {
      details: solver
        ? [
            make(
              "p",
              { class: "small" },
              gettext("%(name)s played the winning row.", { name: asName(shown(solver)) }),
            ),
          ]
        : [],
    };
  }

  /** @param {{ type: string, [field: string]: any }} message */
  hear({ type, seat, pegs }) {
    if (type !== "draft") return;
    this.#drafts.set(seat, pegs);
    this.#showCompany();
  }

  #sendDraft() {
    this.#sending ||= setTimeout(() => {
      this.#sending = 0;
      const pegs = this.#page.round.view.draft.pegs.map((colour) => colour || "-").join("");
      this.#page.live.send({ type: "draft", pegs });
    }, DRAFT_PAUSE_MS);
  }

  /** @param {Player} player */
  #isBuilding({ online, seat }) {
    const isOpen = this.#page.round.board.status === "playing";
    return online && isOpen && /[^-]/.test(this.#drafts.get(seat) ?? "");
  }

  /** @param {Player} player */
  #chip(player) {
    const state = whereabouts(player);
    const draft = this.#isBuilding(player) && this.#drafts.get(player.seat);
    // Empty slots hold the place of a draft, so that nothing moves when one comes.
    const pegs = draft || "-".repeat(this.#page.round.board.pegs);
    const slots = [...pegs].map((colour) => (colour === "-" ? make("i") : peg(colour)));
    const label = gettext("Their row so far: %(code)s", {
      code: codeInWords(pegs.replaceAll("-", "")),
    });
    return make(
      "li",
      { "data-presence": state },
      make("span", { translate: "no" }, player.name),
      make("span", { class: "unseen" }, `, ${WHEREABOUTS[state]}`),
      make("span", { class: "code", ...(draft && { role: "img", "aria-label": label }) }, ...slots),
    );
  }
}

new RoomPage((page) => new SharedBoard(page)).begin();
