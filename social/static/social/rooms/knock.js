// Waits outside a room whose host may yet open the door, and goes in when they do.

import { api, asApiError } from "../../site/api.js";
import { find } from "../../site/dom.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";

const EVERY_MS = 3000;
const STILL_SHUT = ["removed", "room_locked"];
const room = find("[data-knock]").dataset.knock;

async function knock() {
  try {
    if (!document.hidden) {
      await api("POST", `/rooms/${room}/join`);
      return reloadUnlessLeaving();
    }
  } catch (thrown) {
    const { passing, slug } = asApiError(thrown);
    if (!passing && !STILL_SHUT.includes(slug)) return reloadUnlessLeaving();
  }
  setTimeout(knock, EVERY_MS);
}

setTimeout(knock, EVERY_MS);
