// What has happened on a board that is played over days, and what is new since the player looked.

/** @import { BoardEvent } from "#api" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { openAsSheet } from "../../site/dialog.js";
import { asName, find, make, redraw } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

const AT_A_GLANCE = 3;
const LISTED = 8;

/** @param {BoardEvent} event */
function inWords({ what, name: plain, turn, phrase }) {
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

export class Events {
  #card = find("[data-events]");
  /** What came after this is news. It is 0 on a first visit, when all of it is. */
  #lastLooked = Date.parse(this.#card.dataset.lastLooked ?? "") || 0;
  /** When the latest snapshot was made, or null if the player has only just come back. */
  #shownAt = /** @type {number | null} */ (null);
  /** @type {BoardEvent[]} */
  #news = [];
  #page;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden || this.#shownAt === null) return;
      if (!this.#news.length) this.#lastLooked = this.#shownAt;
      this.#shownAt = null;
    });
  }

  /** @returns {[string, { label: string, run(): void }] | null} A line for the banner. */
  get summary() {
    if (!this.#news.length) return null;
    const text = this.#news.slice(-AT_A_GLANCE).map(inWords).join(" ");
    const hasMore = this.#news.length > AT_A_GLANCE && !find("[data-room-panel]").offsetParent;
    const run = () => {
      this.#news = [];
      this.#page.show(this.#page.room);
      if (hasMore) openAsSheet(find("[data-room-panel]"), find("[data-room-sheet]"));
    };
    return [text, { label: hasMore ? gettext("See all") : gettext("OK"), run }];
  }

  show() {
    const { room, you, board } = this.#page;
    const events = room.teamwork?.events ?? [];
    /** @param {number} moment */
    const since = (moment) => events.filter(({ at }) => Date.parse(at) > moment);
    if (this.#shownAt === null) {
      const isNews = (/** @type {BoardEvent} */ { seat, what }) =>
        seat !== you.seat || what === "missed";
      this.#news = since(this.#lastLooked).filter(isNews);
    } else {
      const fresh = since(this.#shownAt);
      // Once the player acts, they have caught up.
      if (fresh.some(({ seat }) => seat === you.seat)) this.#news = [];
      const said = fresh.filter(({ what }) => what === "said").at(-1);
      if (said && (!this.#page.isMuted || said.seat === you.seat)) board.notify(inWords(said));
    }
    if (!document.hidden) this.#shownAt = Math.max(this.#shownAt ?? 0, Date.parse(room.now));

    const isNew = (/** @type {BoardEvent} */ event) =>
      this.#news.some(
        ({ at, what }) => Date.parse(at) === Date.parse(event.at) && what === event.what,
      );
    const listed = events.slice(-Math.max(LISTED, this.#news.length)).reverse();
    this.#card.hidden = events.length === 0;
    redraw(
      find("ol", this.#card),
      ...listed.map((event) => make("li", isNew(event) ? { "data-new": "" } : {}, inWords(event))),
    );
    board.markRows(events.filter(isNew).map(({ turn }) => turn ?? 0));
  }
}
