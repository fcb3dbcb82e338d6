// What every room's page does: follow the room, play its board, and act on it.

import { offerReview } from "../../games/analysis/review.js";
/** @import { Board } from "../../games/types" */
/** @import { Player, Room, RoomMode } from "../types" */
import { showResult } from "../../games/boards/result.js";
import { ServerRound } from "../../games/boards/server-round.js";
import { ServerClock } from "../../games/time.js";
import { api, asApiError } from "../../site/api.js";
import { ask, closeDialogAround, openAsSheet } from "../../site/dialog.js";
import { asName, find, pageState, reveal } from "../../site/dom.js";
import { SaveStatus } from "../../site/save-status.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { Live } from "../live/live.js";
import { costOfBlocking, markInvited, reloadInviteList, showPeople } from "./people.js";

/** @type {Board} stands in, unseen, while a race is in its lobby */
const NO_BOARD = {
  ...{ id: null, mode: "race", difficulty: "easy", pegs: 4, max_guesses: 10, status: "playing" },
  ...{ rows: [], secret: null, score: null, points: null, seconds: 0, date: null },
};

export class RoomPage {
  /** @type {Room} */
  room = pageState();
  clock = new ServerClock();
  inTouch = true;
  #mode;
  #live;

  /** @param {(page: RoomPage) => RoomMode} makeMode */
  constructor(makeMode) {
    this.round = new ServerRound(NO_BOARD, new SaveStatus(), {
      shown: (board, justEnded) => this.#boardShown(board, justEnded),
      lost: () => this.#live.poll(),
      canGiveUp: () => this.room.kind === "race" || this.you.host,
      draftChanged: () => this.#mode.draftChanged?.(),
    });
    this.#mode = makeMode(this);
    this.#live = new Live({
      name: "room",
      path: `/rooms/${this.room.id}`,
      pollMs: 2000,
      silenceMs: 20000,
      onMessage: (message) => this.#hear(message),
      onContact: (inTouch) => {
        this.inTouch = inTouch;
      },
      onRefused: reloadUnlessLeaving, // The page then says why, and what to do next.
    });
    document.addEventListener(
      "click",
      ({ target }) => target instanceof Element && this.#click(target),
    );
    addEventListener("friendschanged", () => this.#reloadFriends());
  }

  /** Apart from the constructor, so that the mode can rely on a finished page. */
  begin() {
    this.#take(this.room);
    find("[data-game]").dataset.ready = "";
    setInterval(() => this.#mode.show(this.room), 250);
  }

  get level() {
    return this.room.difficulty.replace(/^./, (first) => first.toUpperCase());
  }

  get you() {
    return /** @type {Player} */ (this.room.players.find((player) => player.you));
  }

  /** @param {object} message */
  send(message) {
    return this.#live.send(message);
  }

  /** @param {Element} target */
  #click(target) {
    const control = target.closest("button");
    const { action, invite, emoji, remove, block } = control?.dataset ?? {};
    if (!control) return;
    const player = this.room.players.find(({ seat }) => `${seat}` === (remove ?? block));
    if (player && remove) this.remove(player);
    else if (player) this.#block(player);
    else if (action === "leave") this.#leave();
    else if (action) this.act("POST", action);
    else if (invite) this.act("POST", "invitations", { username: invite });
    else if (emoji) {
      closeDialogAround(control);
      if (!this.send({ type: "reaction", emoji }))
        this.round.view.notify("Reactions need a better connection.");
    } else if (control.matches("[data-open-room]")) {
      openAsSheet(find("[data-room-panel]"), find("[data-room-sheet]"));
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async act(method, path, body) {
    try {
      this.#take(await api(method, `/rooms/${this.room.id}/${path}`, body));
    } catch (thrown) {
      const error = asApiError(thrown);
      // A second tap on Start or Rematch finds the first already done.
      const isRepeat = ["room_started", "not_finished"].includes(error.slug);
      if (!isRepeat) ask({ title: "That did not work", body: error.message, no: "OK" });
      this.#live.poll();
    }
  }

  /** @param {Player} player */
  async remove({ name, seat }) {
    const body =
      this.room.kind === "race"
        ? "Their seat goes to whoever joins next by the link or the code."
        : "They can come back only if you invite them.";
    const sure = await ask({ title: `Remove ${asName(name)}?`, body, no: "Cancel", yes: "Remove" });
    if (sure) this.act("DELETE", `seats/${seat}`);
  }

  /** @param {Player} player */
  async #block(player) {
    const { youLeave, warning } = costOfBlocking(this.room, this.you, player);
    const title = `Block ${asName(player.name)}?`;
    const body = `${warning} They will not be able to ask, invite or join you. They are not told.`;
    if (!(await ask({ title, body, no: "Cancel", yes: "Block" }))) return;
    if (youLeave) this.#live.end();
    try {
      await api("POST", "/blocks", { username: player.name });
      if (youLeave) location.assign("/together/");
      else this.round.view.notify(`You have blocked ${asName(player.name)}.`);
    } catch (error) {
      await ask({ title: "That did not work", body: asApiError(error).message, no: "OK" });
      if (youLeave) location.reload();
    }
  }

  async #leave() {
    const { kind, board, id, authors } = this.room;
    const closes = kind === "coop" && this.you.host;
    const question = closes
      ? { title: "Close this board?", body: "It ends for everybody.", yes: "Close it" }
      : { title: "Leave this race?", body: "Your board will count as failed.", yes: "Leave" };
    const costsSomething = closes || (kind === "race" && board?.status === "playing");
    if (costsSomething && !(await ask({ ...question, no: "Stay" }))) return;
    this.#live.end();
    try {
      await api("POST", `/rooms/${id}/leave`);
      // The closed room shows its code to those who played a row.
      if (closes && authors.includes(this.you.name)) location.reload();
      else location.assign("/together/");
    } catch (error) {
      await ask({ title: "You have not left", body: asApiError(error).message, no: "OK" });
      location.reload();
    }
  }

  /** @param {{ type: string, [field: string]: any }} message */
  #hear(message) {
    const { view } = this.round;
    if (message.type === "room") this.#take(message.room);
    else if (message.type === "heartbeat" && message.version > this.room.version) this.#live.poll();
    else if (message.type === "error") view.notify(message.message);
    else if (message.type === "reaction") {
      const from = this.room.players.find(({ seat }) => seat === message.seat);
      if (from) view.notify(`${message.emoji} ${from.you ? "You" : asName(from.name)}`);
    } else if (message.type === "draft") this.#mode.hearDraft?.(message.seat, message.pegs);
  }

  /** @param {Room} room */
  #take(room) {
    if (room.version < this.room.version) return;
    if (room.status === "closed") {
      this.#live.end();
      reloadUnlessLeaving();
      return;
    }
    const renamed = room.players.filter(({ seat, name }) =>
      this.room.players.some((known) => known.seat === seat && known.name !== name),
    );
    // The server drew the viewer's own name in the menu, and their friends' in the invite list.
    if (renamed.some((player) => player.you)) reloadUnlessLeaving();
    else if (renamed.length) this.#reloadFriends();
    this.room = room;
    this.clock.set(room.now);
    find("[data-game]").dataset.phase = room.status;
    const { board } = room;
    if (board && board.id !== this.round.board.id) {
      const followsAnother = this.round.board.id !== null;
      this.round.open(board);
      if (followsAnother) this.round.view.focus();
    } else if (board) this.round.update(board);
    this.#boardShown(this.round.board, false);
    this.#showPeople();
    this.#mode.draftChanged?.(); // A socket that has just opened has not heard it.
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #boardShown(board, justEnded) {
    showResult(board, { justEnded, ...this.#mode.result(this.room, board) });
    offerReview(board);
    this.#mode.show(this.room);
  }

  #showPeople() {
    showPeople(this.room, this.you, this.#mode.initials);
    markInvited(this.room);
    for (const part of document.querySelectorAll("[data-host-only]")) reveal(part, this.you.host);
  }

  async #reloadFriends() {
    await reloadInviteList();
    markInvited(this.room);
  }
}
