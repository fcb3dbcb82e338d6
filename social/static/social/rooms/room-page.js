// What every room's page does: follow the room, and play its board.

/** @import { RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-round.js" */
/** @import { Message } from "./follower.js" */
/** @import { Manners } from "./acts.js" */
import { offerReview } from "../../games/review/review.js";
import { showBanner, showResult } from "../../games/boards/game.js";
import { blankBoard, ServerRound } from "../../games/boards/server-round.js";
import { asName, find, reveal } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { SaveStatus } from "../../site/save-status.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { listenToButtons } from "./acts.js";
import { Follower, OUT_OF_TOUCH } from "./follower.js";
import { markInvited, reloadInviteList, showPeople } from "./people.js";

/**
 * @typedef {object} Play
 * @property {(room: Room) => void} show called when the room, its board or the connection changes
 * @property {(room: Room, board: Board) => { title?: string, details: Node[] }} result
 * @property {boolean} canGiveUp
 * @property {string} [costOfGivingUp]
 * @property {(code: string, turn: number) => boolean} [takesRow] in place of its being played
 * @property {(message: Message) => void} [hear]
 * @typedef {Play & Manners} RoomMode what one kind of room adds to the page
 */

/** @type {Record<string, string>} a socket has no language, so its own words are English */
const REFUSALS = { too_fast: gettext("Wait a moment before you react again.") };
const NOT_SENT = gettext("That did not work");
/** Stands in, unseen, while a player has no board. */
const NO_BOARD = blankBoard({
  ...{ pegs: 0, colours: 0, repeats: true, max_guesses: 0 },
  ...{ mode: "", difficulty: "", level: "", date: null },
});

export class RoomPage extends Follower {
  /** Whether what others send is left unshown. */
  isMuted = false;
  saving = new SaveStatus();

  /** @param {(page: RoomPage) => RoomMode} makeMode */
  constructor(makeMode) {
    super();
    this.round = new ServerRound(NO_BOARD, this.saving, {
      shown: (board, justEnded) => this.#boardShown(board, justEnded),
      lost: () => this.live.poll(),
      canGiveUp: () => this.mode.canGiveUp,
      costOfGivingUp: () => this.mode.costOfGivingUp,
      takesTurns: () => this.room.teamwork?.style === "turns",
    });
    this.mode = makeMode(this);
    const play = this.round.check.bind(this.round);
    this.round.check = (code, turn) => this.mode.takesRow?.(code, turn) || play(code, turn);
    listenToButtons(this);
    addEventListener("friendschanged", () => this.#reloadFriends());
  }

  /** Apart from the constructor, so that the mode can rely on a finished page. */
  begin() {
    this.take(this.room);
    find("[data-game]").dataset.ready = "";
  }

  /** @param {string} text */
  notify(text) {
    this.round.view.notify(text);
  }

  /**
   * @param {string} text
   * @param {{ label: string, run(): void }} [action]
   */
  showNews(text, action) {
    if (this.inTouch) showBanner(text, action);
    else showBanner(OUT_OF_TOUCH);
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "error") this.notify(REFUSALS[message.error] ?? NOT_SENT);
    else if (this.isMuted && message.seat !== this.you.seat) return;
    else if (message.type === "reaction")
      this.notify(`${message.emoji} ${this.nameAt(message.seat)}`);
    else this.mode.hear?.(message);
  }

  /** @param {number} seat */
  nameAt(seat) {
    const player = this.room.players.find((each) => each.seat === seat);
    return player?.you ? gettext("You") : asName(player?.name ?? "");
  }

  /** @param {Room} before */
  show(before) {
    const { room, round } = this;
    const renamed = room.players.filter(({ seat, name }) =>
      before.players.some((known) => known.seat === seat && known.name !== name),
    );
    // The server drew the viewer's own name in the menu, and their friends' in the invite list.
    if (renamed.some((player) => player.you)) reloadUnlessLeaving();
    else if (renamed.length) this.#reloadFriends();
    for (const name of room.declined.filter((each) => !before.declined.includes(each))) {
      this.notify(gettext("%(name)s has declined your invitation.", { name: asName(name) }));
    }
    const { board } = room;
    find("[data-game]").dataset.phase = board ? room.status : "lobby";
    const isUnsealed = board?.secret && round.board.status !== "playing" && !round.board.secret;
    if (board && board.id !== round.board.id) {
      const followsAnother = round.board.id !== null;
      round.open(board);
      if (followsAnother) round.view.focus();
    } else if (isUnsealed) round.open(board);
    else if (board) round.update(board);
    this.#boardShown(round.board, false);
    showPeople(room, this.you, this.mode);
    markInvited(room);
    for (const part of document.querySelectorAll("[data-host-only]")) reveal(part, this.you.host);
  }

  /**
   * @param {Board} board
   * @param {boolean} justEnded
   */
  #boardShown(board, justEnded) {
    showResult(board, { justEnded, ...this.mode.result(this.room, board) });
    offerReview(board);
    this.mode.show(this.room);
  }

  async #reloadFriends() {
    await reloadInviteList();
    markInvited(this.room);
  }
}
