// Waits outside a room whose host may yet open the door, and goes in when they do.

import { api, asApiError } from "../../site/api.js";
import { find } from "../../site/dom.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";

const EVERY_MS = 3000;
const STILL_REFUSED = ["removed", "room_locked"];
const room = find("[data-retry-join]").dataset.retryJoin;

async function tryToJoin() {
  try {
    if (!document.hidden) {
      await api("POST", `/rooms/${room}/join`);
      return reloadUnlessLeaving();
    }
  } catch (thrown) {
    const { isTransient, slug } = asApiError(thrown);
    if (!isTransient && !STILL_REFUSED.includes(slug)) return reloadUnlessLeaving();
  }
  setTimeout(tryToJoin, EVERY_MS);
}

setTimeout(tryToJoin, EVERY_MS);
