// A player's page in any kind of room. A `RoomMode` supplies what is particular to the kind.

/** @import { RoomOut as Room } from "#api" */
/** @import { BoardRules } from "./room-board.js" */
/** @import { Message } from "./room-client.js" */
/** @import { PlayerRules } from "./actions.js" */
import { showBanner } from "../../games/boards/game.js";
import { asName, find, reveal } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { SaveStatus } from "../../site/save-status.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { listenToButtons } from "./actions.js";
import { markInvited, reloadInviteList, showPlayers } from "./players.js";
import { RoomBoard } from "./room-board.js";
import { NO_CONNECTION, RoomClient } from "./room-client.js";

/** @typedef {BoardRules & PlayerRules & { onMessage?(message: Message): void }} RoomMode */

/**
 * Socket errors are in English, so the page has its own translations.
 * @type {Record<string, string>}
 */
const REFUSALS = { too_fast: gettext("Wait a moment before you react again.") };
const NOT_SENT = gettext("That did not work");

export class RoomPage extends RoomClient {
  /** Whether other players' reactions are hidden. */
  isMuted = false;
  saving = new SaveStatus();

  /** @param {(page: RoomPage) => RoomMode} makeMode It must not use `board`, which is made next. */
  constructor(makeMode) {
    super();
    this.mode = makeMode(this);
    this.board = new RoomBoard(this, this.mode);
    listenToButtons(this);
    addEventListener("friendschanged", () => this.#reloadFriends());
  }

  /**
   * This is separate from the constructor, so that the mode's callbacks can use the finished page.
   */
  begin() {
    this.update(this.room);
    find("[data-game]").dataset.ready = "";
  }

  /** @param {string} text */
  notify(text) {
    this.board.notify(text);
  }

  /**
   * @param {string} text
   * @param {{ label: string, run(): void }} [action]
   */
  showStatus(text, action) {
    if (this.isConnected) showBanner(text, action);
    else showBanner(NO_CONNECTION);
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "error") this.notify(REFUSALS[message.error] ?? NOT_SENT);
    else if (this.isMuted && message.seat !== this.you.seat) return;
    else if (message.type === "reaction")
      this.notify(`${message.emoji} ${this.nameAt(message.seat)}`);
    else this.mode.onMessage?.(message);
  }

  /** @param {number} seat */
  nameAt(seat) {
    const player = this.room.players.find((each) => each.seat === seat);
    return player?.you ? gettext("You") : asName(player?.name ?? "");
  }

  /** @param {Room} before */
  show(before) {
    const { room } = this;
    const renamed = room.players.filter(({ seat, name }) =>
      before.players.some((known) => known.seat === seat && known.name !== name),
    );
    // The server rendered the viewer's name in the menu and their friends' names in the invite
    // list.
    const wasHost = before.players.some((player) => player.you && player.host);
    // The server also rendered the host's controls for a shared board.
    const isNewHost = room.pace === "days" && this.you.host && !wasHost;
    if (isNewHost || renamed.some((player) => player.you)) reloadUnlessLeaving();
    else if (renamed.length) this.#reloadFriends();
    for (const name of room.declined.filter((each) => !before.declined.includes(each))) {
      this.notify(gettext("%(name)s has declined your invitation.", { name: asName(name) }));
    }
    find("[data-game]").dataset.phase = room.board ? room.status : "lobby";
    find("[data-game]").dataset.pace = room.pace;
    this.board.update(room.board);
    showPlayers(room, this.you, this.mode);
    markInvited(room);
    for (const part of document.querySelectorAll("[data-host-only]")) reveal(part, this.you.host);
  }

  async #reloadFriends() {
    await reloadInviteList();
    markInvited(this.room);
  }
}
