// The page of a shared board: who played each row, its result, and the host's choices.

/** @import { RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-round.js" */
/** @import { Message } from "../rooms/follower.js" */
/** @import { RoomMode } from "../rooms/room-page.js" */
import { asName, find, make, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { act } from "../rooms/acts.js";
import { RoomPage } from "../rooms/room-page.js";
import { Company } from "./company.js";
import { Floor } from "./floor.js";
import { Gestures } from "./gestures.js";
import { initialsOf } from "./initials.js";
import { SharedMarks } from "./marks.js";
import { creditInWords, recordInWords } from "./words.js";

/** @param {string} author */
const shown = (author) => (author === "a former member" ? gettext("a former member") : author);

/** @implements {RoomMode} */
class SharedBoard {
  removesFromList = true;
  costOfRemoving = gettext("They can come back only if you invite them.");
  #page;
  #company;
  #floor;
  #gestures;
  #changing = 0;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#company = new Company(page);
    this.#floor = new Floor(page);
    this.#gestures = new Gestures(page);
    page.round.notepad.use(new SharedMarks(page));
    document.querySelector("[data-rules]")?.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#changeRule(target);
    });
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
    const count = ngettext("%(count)s here", "%(count)s here", here);
    setText(find("[data-subheading]"), `${level} · ${count}`);
    const initials = this.initials;
    round.view.showAuthors(
      authors.map(shown).map((name) => ({ name, initials: initials.get(name) ?? "" })),
    );
    const awaitsHost = round.board.status !== "playing" && !you.host;
    this.#page.showNews(
      awaitsHost ? gettext("Stay here for the next code, when the host starts it.") : "",
    );
    round.notepad.draw();
    this.#company.show();
    this.#floor.show();
    this.#showRules();
  }

  /**
   * @param {string} code
   * @param {number} turn
   */
  takesRow(code, turn) {
    return this.#floor.takesRow(code, turn);
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "draft") this.#company.hear(message.seat, message.pegs);
    else this.#gestures.hear(message);
  }

  /**
   * @param {Room} room
   * @param {Board} board
   */
  result({ authors, teamwork }, board) {
    const solver = board.status === "won" && authors[board.rows.length - 1];
    const credits = (teamwork?.credits ?? [])
      .filter(({ turn, before, after }) => before > after || !solver || turn < board.rows.length)
      .map(creditInWords);
    if (solver)
      credits.push(gettext("%(name)s played the winning row.", { name: asName(shown(solver)) }));
    /** @type {Node[]} */
    const details = [
      make("ul", { class: "credits" }, ...credits.map((text) => make("li", {}, text))),
    ];
    if (teamwork?.record)
      details.push(make("p", { class: "muted small" }, recordInWords(teamwork.record)));
    return { details };
  }

  /** @param {HTMLInputElement} input */
  async #changeRule({ name, type, value, checked }) {
    this.#changing += 1;
    await act(this.#page, "PATCH", "teamwork", { [name]: type === "radio" ? value : checked });
    this.#changing -= 1;
    this.#showRules();
  }

  #showRules() {
    const { style, open_to_all = false } = this.#page.room.teamwork ?? {};
    find("[data-friends-only]").hidden = open_to_all;
    for (const input of this.#changing ? [] : document.querySelectorAll("[data-rules] input")) {
      if (!(input instanceof HTMLInputElement)) continue;
      input.checked = input.type === "radio" ? input.value === style : open_to_all;
    }
  }
}

new RoomPage((page) => new SharedBoard(page)).begin();
