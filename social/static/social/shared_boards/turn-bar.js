// The line above the rows that says whose turn it is, or which row is proposed.

/** @import { Proposal } from "#api" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { drawCode } from "../../games/pegs.js";
import { asName, blockTaps, find, make, REACTION_MS, redraw, setText } from "../../site/dom.js";
import { gettext, listOf, ngettext } from "../../site/language.js";
import { sendAction } from "../rooms/actions.js";

/** @typedef {{ label: string, run(): void, isMain?: boolean }} Action */
/** @typedef {{ says: (Node | string)[], isYours?: boolean, action?: Action }} Line */

const HOUR_MS = 3_600_000;
const MOST_NAMES = 3;

/** @param {number} ms */
function timeLeft(ms) {
  const hours = Math.floor(ms / HOUR_MS);
  if (hours >= 24)
    return ngettext("%(count)s day left", "%(count)s days left", Math.round(ms / HOUR_MS / 24));
  if (hours < 1) return gettext("Less than an hour left");
  return ngettext("%(count)s hour left", "%(count)s hours left", hours);
}

export class TurnBar {
  #root = find("[data-turn-bar]");
  #button = find("button", this.#root);
  #page;
  /**
   * Identifies what the button acts on. When that changes, the button ignores taps for a moment.
   */
  #subject = "";

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
  }

  /** Whether the others are waiting for this player's turn. */
  get isOwnTurn() {
    const { room, you } = this.#page;
    return room.players.length > 1 && room.teamwork?.turn === you.seat;
  }

  show() {
    const { room, board } = this.#page;
    const { style = "anyone", turn = null, proposal = null } = room.teamwork ?? {};
    board.setCheckLabel(style === "agreed" ? gettext("Propose") : gettext("Check"));
    board.dimCheck(turn !== null && turn !== this.#page.you.seat);
    this.#root.hidden = style === "anyone" || board.state.status !== "playing";
    const {
      says,
      isYours = false,
      action,
    } = style === "turns" ? this.#turn(turn) : this.#vote(proposal);
    redraw(find("p", this.#root), ...says);
    this.#root.classList.toggle("yours", isYours);
    this.#button.hidden = !action;
    this.#button.classList.toggle("primary", Boolean(action?.isMain));
    this.#button.onclick = action?.run ?? null;
    setText(this.#button, action?.label ?? "");
    const subject = [turn, proposal?.code, action?.label].join();
    if (subject !== this.#subject) blockTaps(this.#button, REACTION_MS);
    this.#subject = subject;
  }

  /**
   * @param {string} code
   * @param {number} turn
   */
  interceptGuess(code, turn) {
    const page = this.#page;
    const { style, turn: holder } = page.room.teamwork ?? {};
    if (style === "agreed") sendAction(page, "POST", "proposal", { turn, code });
    else if (holder && holder !== page.you.seat) {
      const name = page.nameAt(holder);
      page.notify(
        page.room.pace === "days"
          ? gettext("It is %(name)s’s turn.", { name })
          : gettext("It is %(name)s’s turn. They can see your row and copy it.", { name }),
      );
    } else return false;
    return true;
  }

  /**
   * @param {number | null} holder
   * @returns {Line}
   */
  #turn(holder) {
    const page = this.#page;
    const run = () => sendAction(page, "POST", `seats/${holder}/pass`);
    const { pace, players, invited, declined, teamwork } = page.room;
    if (pace === "days" && players.length === 1 && invited.length) {
      const names =
        invited.length > MOST_NAMES ? gettext("the others") : listOf(invited.map(asName));
      const says = page.board.state.rows.length
        ? gettext("Waiting for %(names)s to join. You can come back later.", { names })
        : gettext("You have invited %(names)s. Play the first row!", { names });
      return { says: [says], isYours: !page.board.state.rows.length };
    }
    if (pace === "days" && players.length === 1 && declined.length) {
      const names = listOf(declined.map(asName));
      return { says: [gettext("%(names)s cannot play this time.", { names })] };
    }
    const endsAt = teamwork?.turn_ends_at;
    const left = endsAt
      ? [" ", make("span", { class: "time-left" }, timeLeft(page.clock.msUntil(endsAt)))]
      : [];
    if (holder === null || holder === page.you.seat) {
      const action = page.room.players.length > 1 ? { label: gettext("Pass"), run } : undefined;
      return { says: [gettext("It is your turn."), ...left], isYours: true, action };
    }
    const says = [gettext("It is %(name)s’s turn.", { name: page.nameAt(holder) }), ...left];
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
    const turn = page.board.state.rows.length + 1;
    const tally = gettext("Votes: %(count)s of %(needed)s", { count: backers.length, needed });
    const who = make("strong", {}, backers.length ? page.nameAt(backers[0]) : "");
    const votes = make("span", { class: "votes" }, who, " ", make("span", {}, tally));
    const says = [make("span", { class: "proposal" }, drawCode(code), votes)];
    const action = backers.includes(page.you.seat)
      ? { label: gettext("Withdraw"), run: () => sendAction(page, "DELETE", "backing") }
      : {
          label: gettext("Back it"),
          isMain: true,
          run: () => sendAction(page, "POST", "backing", { turn, code }),
        };
    return { says, isYours: !backers.includes(page.you.seat), action };
  }
}
