// Refreshes a match's page while the rival is playing, or its reviews are being made.

import { fetchFragment } from "../../site/api.js";
import { blockTaps, find, REACTION_MS } from "../../site/dom.js";

/** @type {Record<string, number>} */
const PAUSE_MS = { judging: 4000, playing: 20_000 };
/** The text as the server sent it, before any page translator changed it. */
let drawn = find("[data-match]").textContent;
let timer = 0;

async function refresh() {
  const fresh = !document.hidden && (await fetchFragment(location.pathname, "[data-match]"));
  if (fresh && fresh.textContent !== drawn) {
    drawn = fresh.textContent;
    find("[data-match]").replaceWith(fresh);
    blockTaps(fresh, REACTION_MS);
  }
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const pause = PAUSE_MS[find("[data-match]").dataset.match ?? ""];
  if (pause) timer = setTimeout(refresh, pause);
}

schedule();
document.addEventListener("visibilitychange", refresh);
