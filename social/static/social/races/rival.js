// What a racer can do about a rival whom they do not know: mute them, or ask to be friends.

import { api, asApiError } from "../../site/api.js";
import { closeDialogAround } from "../../site/dialog.js";
import { asName } from "../../site/dom.js";
/** @import { RoomPage } from "../rooms/room-page.js" */
import { gettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";

const mute = document.querySelector("input[data-mute]");
const befriend = document.querySelector("[data-befriend]");

/** @param {RoomPage} page */
const rivalIn = ({ room }) => room.players.find((player) => !player.you);

/** @param {RoomPage} page */
export function listenToRivalControls(page) {
  if (!(mute instanceof HTMLInputElement && befriend)) return;
  page.isMuted = mute.checked = Boolean(recall("muted"));
  mute.addEventListener("change", () => {
    page.isMuted = mute.checked;
    remember("muted", mute.checked || null);
  });
  befriend.addEventListener("click", async () => {
    const username = rivalIn(page)?.name ?? "";
    closeDialogAround(befriend);
    try {
      await api("POST", "/friends", { username });
      page.notify(gettext("Request sent to %(name)s.", { name: asName(username) }));
    } catch (error) {
      page.notify(asApiError(error).message);
    }
  });
}

/** @param {RoomPage} page */
export function offerFriendship(page) {
  const mayAsk = page.room.paired && page.you.member && rivalIn(page)?.member;
  befriend?.toggleAttribute("hidden", !mayAsk);
}
