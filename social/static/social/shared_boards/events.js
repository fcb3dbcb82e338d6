// What has happened on a board that is played over days, and what is new since the player looked.

/** @import { BoardEvent } from "#api" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { openAsSheet } from "../../site/dialog.js";
import { asName, find, make, redraw } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

const AT_A_GLANCE = 3;
const LISTED = 8;

/**
 * @param {BoardEvent} event
 * @param {number} ownSeat
 */
function inWords({ what, seat, name: plain, turn, phrase }, ownSeat) {
  if (what === "missed" && seat === ownSeat) return gettext("You missed a turn.");
  const name = asName(plain);
  // The phrase comes from this page's own button, which is in the reader's language.
  const said = document.querySelector(`[data-phrase="${phrase}"]`)?.textContent?.trim();
  return {
    row: gettext("%(name)s played row %(turn)s.", { name, turn: turn ?? 0 }),
    joined: gettext("%(name)s joined.", { name }),
    passed: gettext("%(name)s passed.", { name }),
    missed: gettext("%(name)s missed a turn.", { name }),
    proposed: gettext("%(name)s proposed a row.", { name }),
    backed: gettext("%(name)s agreed.", { name }),
    marked: gettext("%(name)s marked the notepad.", { name }),
    said: `${name}: “${said}”`,
    cracked: gettext("%(name)s cracked the code!", { name }),
    lost: gettext("The code was not cracked."),
    new_code: gettext("%(name)s started a new code.", { name }),
  }[what];
}

/** @param {BoardEvent} event */
const keyOf = ({ what, seat, at }) => `${what} ${seat} ${Date.parse(at)}`;

export class Events {
  #card = find("[data-events]");
  /** Nothing before this is news. It is 0 on a first visit. */
  #lastLooked = Date.parse(this.#card.dataset.lastLooked ?? "") || 0;
  /** What happens after this, by the server's clock, the player sees as it happens. */
  #cameBack;
  /** @type {Set<string>} the events that have been dealt with */
  #known = new Set();
  /** @type {BoardEvent[]} */
  #news = [];
  #page;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#cameBack = Date.parse(page.room.now);
    document.addEventListener("visibilitychange", () => {
      const { now } = page.room;
      if (!document.hidden) this.#cameBack = Date.parse(now) - page.clock.msUntil(now);
    });
  }

  /** @returns {[string, { label: string, run(): void }] | null} A line for the banner. */
  get summary() {
    if (!this.#news.length) return null;
    const text = this.#news.slice(-AT_A_GLANCE).map(this.#inWords).join("\n");
    const hasMore = this.#news.length > AT_A_GLANCE && !find("[data-room-panel]").offsetParent;
    const run = () => {
      this.#news = [];
      this.#page.show(this.#page.room);
      if (hasMore) openAsSheet(find("[data-room-panel]"), find("[data-room-sheet]"));
    };
    return [text, { label: hasMore ? gettext("See all") : gettext("OK"), run }];
  }

  #inWords = (/** @type {BoardEvent} */ event) => inWords(event, this.#page.you.seat);

  /** @param {BoardEvent} event */
  #take(event) {
    const { you, board, isMuted } = this.#page;
    const at = Date.parse(event.at);
    const isOwn = event.seat === you.seat && event.what !== "missed";
    if (at <= this.#lastLooked) return;
    // Once the player acts, they have caught up.
    if (isOwn && event.what !== "joined") this.#news = [];
    if (at <= this.#cameBack) {
      if (!isOwn) this.#news.push(event);
    } else if (event.what === "said" && (isOwn || !isMuted)) board.notify(this.#inWords(event));
  }

  show() {
    const { room, board } = this.#page;
    const events = room.teamwork?.events ?? [];
    if (!document.hidden) {
      if (room.pace === "live") this.#lastLooked = Date.parse(room.now);
      for (const event of events) if (!this.#known.has(keyOf(event))) this.#take(event);
      this.#known = new Set(events.map(keyOf));
    }
    // The server leaves out a player who has gone.
    this.#news = this.#news.filter((event) => this.#known.has(keyOf(event)));

    const isNew = (/** @type {BoardEvent} */ event) => this.#news.map(keyOf).includes(keyOf(event));
    const listed = events.slice(-Math.max(LISTED, this.#news.length)).reverse();
    this.#card.hidden = events.length === 0;
    redraw(
      find("ol", this.#card),
      ...listed.map((event) =>
        make("li", isNew(event) ? { "data-new": "" } : {}, this.#inWords(event)),
      ),
    );
    board.markRows(events.filter(isNew).map(({ turn }) => turn ?? 0));
  }
}
