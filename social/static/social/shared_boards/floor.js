// The line above the rows that says whose turn it is, or which row is proposed.

/** @import { Proposal } from "#api" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { drawCode } from "../../games/pegs.js";
import { find, holdTaps, make, NOTICING_MS, redraw, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { act } from "../rooms/acts.js";

/** @typedef {{ label: string, run(): void }} Action */
/** @typedef {{ says: (Node | string)[], isYours?: boolean, action?: Action }} Line */

export class Floor {
  #root = find("[data-floor]");
  #button = find("button", this.#root);
  #page;
  #rowsSeen;
  /** What the button would act on. */
  #subject = "";

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#rowsSeen = page.room.board?.rows.length ?? 0;
  }

  show() {
    const { room, round } = this.#page;
    const { style = "anyone", turn = null, proposal = null } = room.teamwork ?? {};
    setText(find("[data-check-label]"), style === "agreed" ? gettext("Propose") : gettext("Check"));
    if (style === "agreed") this.#clearPlayedDraft();
    this.#rowsSeen = round.board.rows.length;
    this.#root.hidden = style === "anyone" || round.board.status !== "playing";
    const {
      says,
      isYours = false,
      action,
    } = style === "turns" ? this.#turn(turn) : this.#vote(proposal);
    redraw(find("p", this.#root), ...says);
    this.#root.classList.toggle("yours", isYours);
    this.#button.hidden = !action;
    this.#button.onclick = action?.run ?? null;
    setText(this.#button, action?.label ?? "");
    const subject = [turn, proposal?.code, action?.label].join();
    if (subject !== this.#subject) holdTaps(this.#button, NOTICING_MS);
    this.#subject = subject;
  }

  /**
   * @param {string} code
   * @param {number} turn
   */
  takesRow(code, turn) {
    const page = this.#page;
    const { style, turn: holder } = page.room.teamwork ?? {};
    if (style === "agreed") act(page, "POST", "proposal", { turn, code });
    else if (holder && holder !== page.you.seat) {
      const name = page.nameAt(holder);
      page.notify(gettext("It is %(name)s’s turn. They can see your row and copy it.", { name }));
    } else return false;
    return true;
  }

  /** An agreed row is checked by the server, so the draft that it came from is cleared here. */
  #clearPlayedDraft() {
    const { board, view, isSaving } = this.#page.round;
    const isPlayed = board.rows.slice(this.#rowsSeen).some(({ code }) => code === view.draft.code);
    if (isPlayed && !isSaving) view.startNextRow();
  }

  /**
   * @param {number | null} holder
   * @returns {Line}
   */
  #turn(holder) {
    const page = this.#page;
    const run = () => act(page, "POST", `seats/${holder}/pass`);
    if (holder === null || holder === page.you.seat) {
      const action = page.room.players.length > 1 ? { label: gettext("Pass"), run } : undefined;
      return { says: [gettext("It is your turn.")], isYours: true, action };
    }
    const says = [gettext("It is %(name)s’s turn.", { name: page.nameAt(holder) })];
    return { says, action: page.you.host ? { label: gettext("Skip"), run } : undefined };
  }

  /**
   * @param {Proposal | null} proposal
   * @returns {Line}
   */
  #vote(proposal) {
    const page = this.#page;
    if (!proposal)
      return { says: [gettext("Propose a row. It is checked when most of you back it.")] };
    const { code, backers, needed } = proposal;
    const turn = page.round.board.rows.length + 1;
    const tally = gettext("Votes: %(count)s of %(needed)s", { count: backers.length, needed });
    const who = make("strong", {}, backers.length ? page.nameAt(backers[0]) : "");
    const votes = make("span", { class: "tally" }, who, " ", make("span", {}, tally));
    const says = [make("span", { class: "proposal" }, drawCode(code), votes)];
    const action = backers.includes(page.you.seat)
      ? { label: gettext("Withdraw"), run: () => act(page, "DELETE", "backing") }
      : { label: gettext("Back it"), run: () => act(page, "POST", "backing", { turn, code }) };
    return { says, isYours: !backers.includes(page.you.seat), action };
  }
}
