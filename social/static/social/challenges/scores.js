// Refreshes a challenge's scores while its maker has the page open.

import { fetchFragment } from "../../site/api.js";
import { find, redraw } from "../../site/dom.js";

const EVERY_MS = 10_000;

async function refresh() {
  const fresh = !document.hidden && (await fetchFragment(location.pathname, "[data-attempts]"));
  if (fresh) redraw(find("[data-attempts]"), ...fresh.childNodes);
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
