// The other players on a shared board, with the rows that they are building. A tap copies one.

/** @import { PlayerOut as Player } from "#api" */
/** @import { RoomPage } from "../rooms/room-page.js" */
import { codeInWords, peg } from "../../games/pegs.js";
import { find, make, redraw } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { PRESENCE, presence } from "../rooms/players.js";

const DRAFT_PAUSE_MS = 200;

export class OtherPlayers {
  /** @type {Map<number, string>} by seat */
  #drafts = new Map();
  #list = find("[data-other-players]");
  #sending = 0;
  #page;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    this.#list.addEventListener("click", ({ target }) => {
      const pegs = target instanceof Element && target.closest("button")?.value;
      if (pegs) page.board.setDraft([...pegs].map((colour) => colour.replace("-", "")));
    });
  }

  show() {
    this.#draw();
    // Send it again, since a player who has just connected has not received it.
    this.sendDraft();
  }

  /**
   * @param {number} seat
   * @param {string} pegs
   */
  onMessage(seat, pegs) {
    this.#drafts.set(seat, pegs);
    this.#draw();
  }

  #draw() {
    const { room, you } = this.#page;
    const others = room.players.filter((player) => !player.you);
    // A phone shows only the first few, so those who are building a row come first.
    others.sort((one, other) => Number(this.#isBuilding(other)) - Number(this.#isBuilding(one)));
    find("[data-invite-label]").hidden = !you.host || others.length > 0;
    const count = room.invited.length;
    const invited = ngettext("%(count)s invited", "%(count)s invited", count);
    const alone = make("li", { class: "muted" }, count ? invited : gettext("Only you so far"));
    const focused = this.#list.querySelector(":focus")?.getAttribute("data-seat");
    redraw(this.#list, ...(others.length ? others.map((each) => this.#chip(each)) : [alone]));
    const again = this.#list.querySelector(`[data-seat="${focused}"]`) ?? this.#list;
    if (focused && again instanceof HTMLElement) again.focus();
  }

  sendDraft() {
    this.#sending ||= setTimeout(() => {
      this.#sending = 0;
      const pegs = this.#page.board.draft.map((colour) => colour || "-").join("");
      this.#page.live.send({ type: "draft", pegs });
    }, DRAFT_PAUSE_MS);
  }

  /** @param {Player} player */
  #isBuilding({ online, seat }) {
    const isOpen = this.#page.board.state.status === "playing";
    return online && isOpen && /[^-]/.test(this.#drafts.get(seat) ?? "");
  }

  /** @param {Player} player */
  #chip(player) {
    const { name, seat, animal } = player;
    const state = presence(player);
    const draft = this.#isBuilding(player) && this.#drafts.get(seat);
    // Empty slots reserve the space for a draft, so that nothing moves when one arrives.
    const pegs = draft || "-".repeat(this.#page.board.state.pegs);
    const slots = [...pegs].map((colour) => (colour === "-" ? make("i") : peg(colour)));
    const code = codeInWords(pegs.replaceAll("-", ""));
    const row = { role: "img", "aria-label": gettext("Their row so far: %(code)s", { code }) };
    const label = gettext("Copy the row of %(name)s", { name });
    const copy = {
      type: "button",
      value: pegs,
      "data-seat": `${seat}`,
      "aria-label": label,
      title: label,
    };
    return make(
      "li",
      { "data-presence": state },
      make("span", { translate: "no", "data-animal": animal }, name),
      make("span", { class: "sr-only" }, `, ${PRESENCE[state]}`),
      make("span", { class: "code", ...(draft && row) }, ...slots),
      draft ? make("button", copy) : "",
    );
  }
}
