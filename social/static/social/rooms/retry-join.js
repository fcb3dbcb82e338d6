// Retries joining a room that refused the player, since its host may unlock it or let them back in.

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
