// Reloads a friends-only board's page once the host accepts the player or lets anyone in.

import { fetchFragment } from "../../site/api.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";

const EVERY_MS = 8000;

async function look() {
  const page = !document.hidden && (await fetchFragment(location.pathname, "main"));
  if (page && !page.querySelector("[data-friends-only-page]")) reloadUnlessLeaving();
}

setInterval(look, EVERY_MS);
addEventListener("friendschanged", look);
