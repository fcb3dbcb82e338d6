// The wait for a quick race. Each poll keeps the player in the queue and looks for a rival.

import { stopwatch } from "../../games/time.js";
import { api, asApiError, backOff } from "../../site/api.js";
import { blockTaps, find, setText } from "../../site/dom.js";
/** @import { PairingOut } from "#api" */
import { gettext, ngettext } from "../../site/language.js";

const EVERY_MS = 1000;
const STILL_HERE_MS = 15000;
const card = find("[data-waiting]");
const difficulty = card.dataset.waiting;
/** @type {"POST" | "GET"} */
let method = "POST";
let timer = 0;
let failures = 0;
let isCancelled = false;
let isLeaving = false;

/** @param {PairingOut} pairing */
function show({ status, room, seconds = 0, others = 0, bot }) {
  if (room) {
    // Opening the room in a hidden tab would make the race count without the player seeing it.
    if (document.hidden || isLeaving) return;
    isCancelled = true;
    // Replace this page in the history, or Back would join the queue again.
    return location.replace(`/rooms/${room.id}/`);
  }
  if (status !== "waiting") return;
  setText(find("[data-state]"), gettext("Looking for a rival…"));
  const othersWaiting = others
    ? ngettext(
        "%(count)s other is waiting, far from your rating.",
        "%(count)s others are waiting, far from your rating.",
        others,
      )
    : gettext("Nobody else is waiting just now.");
  setText(find("[data-others]"), othersWaiting);
  setText(find("[data-waited]"), stopwatch(seconds));
  find("[data-promise]").hidden = Boolean(bot);
  for (const offer of document.querySelectorAll("[data-bot]")) {
    const isOffered = offer.getAttribute("data-bot") === `${bot}`;
    if (isOffered && offer.hasAttribute("hidden")) blockTaps(offer);
    offer.toggleAttribute("hidden", !isOffered);
  }
}

/** @param {unknown} thrown */
function showError(thrown) {
  const error = asApiError(thrown);
  const isOffline = error.isTransient && error.status !== 429;
  setText(
    find("[data-state]"),
    isOffline ? gettext("No connection. Trying again…") : error.message,
  );
  setText(find("[data-others]"), "");
  card.toggleAttribute("data-stopped", !error.isTransient);
  return error.isTransient;
}

async function ask() {
  clearTimeout(timer);
  if (isCancelled || isLeaving || document.hidden) return;
  try {
    /** @type {PairingOut} */
    const pairing = await api(method, "/pairing", method === "POST" ? { difficulty } : undefined);
    [method, failures] = [pairing.status === "idle" ? "POST" : "GET", 0];
    show(pairing);
  } catch (error) {
    failures += 1;
    if (!showError(error)) return;
  }
  clearTimeout(timer);
  timer = setTimeout(ask, failures ? backOff(failures) : EVERY_MS * (0.75 + Math.random() / 4));
}

find("[data-cancel]").addEventListener("click", async () => {
  isCancelled = true;
  // If this request fails, the server drops the player anyway once the polls stop.
  const pairing = await api("DELETE", "/pairing").catch(asApiError);
  if (pairing.room) show(pairing);
  else location.replace("/together/");
});

for (const take of document.querySelectorAll("[data-bot] button")) {
  take.addEventListener("click", () => api("POST", "/pairing/bot").then(show, showError));
}

/**
 * Leaves the queue before the page closes, since a request sent during unloading is often lost.
 * @param {boolean} keepPlace for a page that may only be reloading
 */
function leave(keepPlace) {
  if (isCancelled || isLeaving) return;
  isLeaving = true;
  api("DELETE", `/pairing?keep_place=${keepPlace}`).catch(asApiError);
  // The navigation may be cancelled, and then the wait goes on.
  setTimeout(resume, STILL_HERE_MS);
}

function resume() {
  isLeaving = false;
  ask();
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href]:not([href^="#"])');
  const opensBeside = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link && !opensBeside && !event.defaultPrevented) leave(false);
});
addEventListener("beforeunload", () => leave(true));
document.addEventListener("visibilitychange", () => (document.hidden ? leave(true) : resume()));
ask();
