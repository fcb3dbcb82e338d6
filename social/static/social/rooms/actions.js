// A player's actions in a room, such as leaving or blocking, and their confirmations.

/** @import { PlayerOut as Player } from "#api" */
/** @import { RoomClient } from "./room-client.js" */
import { api, asApiError } from "../../site/api.js";
import { ask, closeDialogAround, openAsSheet } from "../../site/dialog.js";
import { asName, find } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

/**
 * @typedef {object} PlayerRules What leaving, removing and blocking mean in one kind of room.
 * @property {{ title: string, body: string, yes: string, staysOnPage?: boolean } | null} leaving
 *   The confirmation to ask before leaving, if any.
 * @property {string} costOfRemoving
 * @property {boolean} [removesFromList] Whether the host's list of players offers Remove.
 * @property {string} [closedByBlock] The warning to show if a block would close the room.
 * @property {boolean} [blockNeedsHost] Whether a block removes somebody only if one is the host.
 * @property {Map<string, string>} [initials] The tag that marks each player, by name.
 * @property {(player: Player) => string} [statusOf] A few words for the list of players.
 * @typedef {RoomClient & { mode: PlayerRules, notify(text: string): void }} Page
 */

/**
 * These errors mean that the action was already done or is visibly out of date, so none is shown.
 */
const HARMLESS_ERRORS = [
  "room_started",
  "not_finished",
  "moved_on",
  "wrong_turn",
  "board_finished",
];

/** @param {Page} page */
export function listenToButtons(page) {
  document.addEventListener("click", ({ target }) => {
    const control = target instanceof Element && target.closest("button");
    if (!control) return;
    const { action, invite, emoji, remove, block } = control.dataset;
    const player = page.room.players.find(({ seat }) => `${seat}` === (remove ?? block));
    if (player) (remove ? askToRemove : askToBlock)(page, player);
    else if (action === "leave") leave(page);
    else if (action) sendAction(page, "POST", action);
    else if (invite) sendAction(page, "POST", "invitations", { username: invite });
    else if (emoji) {
      closeDialogAround(control);
      sendReaction(page, { type: "reaction", emoji });
    } else if (control.matches("[data-open-room]")) {
      openAsSheet(find("[data-room-panel]"), find("[data-room-sheet]"));
    }
  });
}

/**
 * @param {Page} page
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function sendAction(page, method, path, body) {
  try {
    page.update(await api(method, `/rooms/${page.room.id}/${path}`, body));
    // The button may have been redrawn away, with the focus on it.
    const dialog = document.querySelector("dialog[open]");
    if (dialog && document.activeElement === document.body) dialog.querySelector("button")?.focus();
  } catch (error) {
    if (!HARMLESS_ERRORS.includes(asApiError(error).slug)) showError(error);
    page.live.poll();
  }
}

/**
 * Sends a message to the other players. Only the socket can do that, so it fails while polling.
 * @param {Page} page
 * @param {object} message
 */
export function sendReaction(page, message) {
  if (!page.live.send(message)) page.notify(gettext("Reactions need a better connection."));
}

/** @param {unknown} error */
function showError(error, title = gettext("That did not work")) {
  return ask({ title, body: asApiError(error).message, no: gettext("OK") });
}

/**
 * @param {Page} page
 * @param {Player} player
 */
async function askToRemove(page, { name, seat }) {
  const question = {
    title: gettext("Remove %(name)s?", { name: asName(name) }),
    body: () => page.mode.costOfRemoving,
  };
  if (await ask({ ...question, no: gettext("Cancel"), yes: gettext("Remove") }))
    sendAction(page, "DELETE", `seats/${seat}`);
}

/**
 * Predicts what blocking a player would do to this room. It mirrors the server's rule.
 * @param {Page} page
 * @param {Player} other
 */
function costOfBlocking({ mode, you }, other) {
  if (other.left || (mode.blockNeedsHost && !you.host && !other.host))
    return { youLeave: false, warning: "" };
  if (mode.closedByBlock) return { youLeave: true, warning: mode.closedByBlock };
  if (you.host) return { youLeave: false, warning: gettext("They will leave this room.") };
  return { youLeave: true, warning: gettext("You will leave this room, and they will stay.") };
}

/**
 * @param {Page} page
 * @param {Player} player
 */
async function askToBlock(page, player) {
  const name = asName(player.name);
  const title = gettext("Block %(name)s?", { name });
  const body = () =>
    `${costOfBlocking(page, player).warning} ${gettext("They will not be able to ask, invite or join you. They are not told.")}`;
  if (!(await ask({ title, body, no: gettext("Cancel"), yes: gettext("Block") }))) return;
  const { youLeave } = costOfBlocking(page, player);
  if (youLeave) page.live.end();
  try {
    await api("POST", "/blocks", { username: player.name });
    if (youLeave) location.assign("/together/");
    else page.notify(gettext("You have blocked %(name)s.", { name }));
  } catch (error) {
    await showError(error);
    if (youLeave) location.reload();
  }
}

/** @param {Page} page */
async function leave({ mode, live, room }) {
  const question = mode.leaving;
  const body = () => mode.leaving?.body ?? gettext("The result stands.");
  if (question && !(await ask({ ...question, body, no: gettext("Stay") }))) return;
  live.end();
  try {
    await api("POST", `/rooms/${room.id}/leave`);
    if (question?.staysOnPage) location.reload();
    else location.assign("/together/");
  } catch (error) {
    await showError(error, gettext("You have not left"));
    location.reload();
  }
}
