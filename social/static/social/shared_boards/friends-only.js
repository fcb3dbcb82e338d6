// Opens the door as soon as the host accepts a request, or lets anyone in.

import { fetchFragment } from "../../site/api.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";

const EVERY_MS = 8000;

async function look() {
  const page = !document.hidden && (await fetchFragment(location.pathname, "main"));
  if (page && !page.querySelector("[data-friends-only-page]")) reloadUnlessLeaving();
}

setInterval(look, EVERY_MS);
addEventListener("friendschanged", look);
