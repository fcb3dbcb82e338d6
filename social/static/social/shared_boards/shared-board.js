// The page of a shared board: who played each row, its result, and the host's choices.

/** @import { Credit, GroupRecord, RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-game.js" */
/** @import { Message } from "../rooms/room-client.js" */
/** @import { RoomMode } from "../rooms/room-page.js" */
import { ask } from "../../site/dialog.js";
import { asName, find, make, reveal, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { sendAction } from "../rooms/actions.js";
import { RoomPage } from "../rooms/room-page.js";
import { Events } from "./events.js";
import { initialsOf } from "./initials.js";
import { OtherPlayers } from "./other-players.js";
import { Reactions } from "./reactions.js";
import { SharedNotepad } from "./shared-notepad.js";
import { TurnBar } from "./turn-bar.js";

/** @param {string} author */
const shown = (author) => (author === "a former member" ? gettext("a former member") : author);

/** @param {Credit} credit */
function creditInWords({ name, turn, before, after }) {
  const values = { name: asName(name), turn, before, after };
  return before > after
    ? gettext("%(name)s cut %(before)s codes to %(after)s with row %(turn)s.", values)
    : gettext("%(name)s played row %(turn)s.", values);
}

/** @param {GroupRecord} record */
function recordInWords({ played, won, best, average }) {
  if (played === 1) return gettext("That was your first round together at this level.");
  const tally = ngettext(
    "Together you have cracked %(won)s of %(count)s code.",
    "Together you have cracked %(won)s of %(count)s codes.",
    played,
    { won },
  );
  if (best === null || average === null) return tally;
  const figures = ngettext(
    "Your best is %(count)s guess, and your average %(average)s.",
    "Your best is %(count)s guesses, and your average %(average)s.",
    best,
    { average },
  );
  return `${tally} ${figures}`;
}

/** @implements {RoomMode} */
class SharedBoard {
  removesFromList = true;
  costOfRemoving = gettext("They can come back only if you invite them.");
  #page;
  #otherPlayers;
  #turnBar;
  #reactions;
  #events;
  #changing = 0;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#otherPlayers = new OtherPlayers(page);
    this.#turnBar = new TurnBar(page);
    this.#reactions = new Reactions(page);
    this.#events = new Events(page);
    document
      .querySelector("[data-go-slow] button")
      ?.addEventListener("click", () => this.#goSlow());
    this.notepadStore = new SharedNotepad(page);
    document.querySelector("[data-rules]")?.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#changeRule(target);
    });
  }

  get canGiveUp() {
    return this.#page.you.host;
  }

  get takesTurns() {
    return this.#page.room.teamwork?.style === "turns";
  }

  get votesOnRows() {
    return this.#page.room.teamwork?.style === "agreed";
  }

  get leaving() {
    const { you, room } = this.#page;
    if (room.pace === "days" && !this.#leavingCloses) {
      const body = gettext("The others play on without you.");
      return { title: gettext("Leave this board for good?"), body, yes: gettext("Leave") };
    }
    const question = {
      title: gettext("Close this board?"),
      body: gettext("It ends for everybody."),
      yes: gettext("Close it"),
    };
    // The closed room shows its code to those who played a row.
    return you.host ? { ...question, staysOnPage: room.authors.includes(you.name) } : null;
  }

  /** Over days, another member takes over from a host who leaves. */
  get #leavingCloses() {
    const { you, room } = this.#page;
    const hasHeir = room.players.some((player) => player.member && !player.you);
    return you.host && !(room.pace === "days" && hasHeir);
  }

  get initials() {
    const { players, authors } = this.#page.room;
    const tags = initialsOf([...players.map(({ name }) => name), ...authors.map(shown)]);
    // Letters are left for those who share an animal, and for those who have gone.
    for (const { name, animal } of players)
      if (players.filter((each) => each.animal === animal).length === 1) tags.set(name, animal);
    return tags.set(gettext("a former member"), "?");
  }

  /** @param {Room} room */
  show({ players, authors, pace }) {
    const { board, you, difficultyName } = this.#page;
    const isOverDays = pace === "days";
    const here = players.filter((player) => player.online || player.you).length;
    const count = ngettext("%(count)s here", "%(count)s here", here);
    setText(
      find("[data-subheading]"),
      `${difficultyName} · ${isOverDays ? gettext("Over days") : count}`,
    );
    setText(
      find("[data-leave-label]"),
      this.#leavingCloses ? gettext("Close the board") : gettext("Leave"),
    );
    document
      .querySelector("[data-go-slow]")
      ?.toggleAttribute("hidden", isOverDays || board.state.status !== "playing");
    const offer = document.querySelector("[data-after-own-row]");
    const hasJustPlayed = authors.at(-1) === you.name && !this.#turnBar.isOwnTurn;
    if (offer) reveal(offer, board.state.status === "playing" && hasJustPlayed);
    find('[data-action="rematch"]').hidden = !(you.host || isOverDays);
    const initials = this.initials;
    board.showAuthors(
      authors.map(shown).map((name) => ({ name, initials: initials.get(name) ?? "" })),
    );
    const awaitsHost = board.state.status !== "playing" && !you.host && !isOverDays;
    const status = awaitsHost
      ? gettext("Stay here for the next code, when the host starts it.")
      : "";
    this.#events.show();
    const [text, action] = this.#events.summary ?? [status];
    this.#page.showStatus(text, action);
    board.drawNotepad();
    this.#otherPlayers.show();
    this.#turnBar.show();
    this.#reactions.show();
    this.#showRules();
  }

  /**
   * @param {string} code
   * @param {number} turn
   */
  interceptGuess(code, turn) {
    return this.#turnBar.interceptGuess(code, turn);
  }

  draftChanged() {
    this.#otherPlayers.sendDraft();
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "draft") this.#otherPlayers.onMessage(message.seat, message.pegs);
    else this.#reactions.onMessage(message);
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

  async #goSlow() {
    const isSure = await ask({
      title: gettext("Finish it over days?"),
      body: gettext("The board will wait for whoever is away. You cannot change this back."),
      no: gettext("Cancel"),
      yes: gettext("Over days"),
    });
    if (isSure) sendAction(this.#page, "PATCH", "teamwork", { pace: "days" });
  }

  /** @param {HTMLInputElement} input */
  async #changeRule({ name, type, value, checked }) {
    this.#changing += 1;
    await sendAction(this.#page, "PATCH", "teamwork", {
      [name]: type === "radio" ? value : checked,
    });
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
