// Shows and removes the site's announcement without a reload, which could interrupt a game.

import { csrfToken, retryAfterMs } from "./api.js";
import { blockTaps } from "./dom.js";

const ASK_EVERY_MS = 60_000;

const stage = document.querySelector(".game .stage");
const holder = stage ?? document.querySelector("main.page");
let askedAt = performance.now();
let dismissed = "";
/** @type {number | undefined} */
let ending;

const currentBanner = () => holder?.querySelector("form.announcement") ?? null;

export function followAnnouncements() {
  if (!holder) return;
  show(currentBanner());
  setInterval(ask, ASK_EVERY_MS);
  document.addEventListener("visibilitychange", () => {
    if (performance.now() - askedAt > ASK_EVERY_MS / 4) ask();
  });
  holder.addEventListener("submit", (event) => {
    if (event.target !== currentBanner()) return;
    event.preventDefault();
    dismissed = currentBanner()?.getAttribute("action") ?? "";
    const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
    // If this is lost, the next page shows the announcement again.
    fetch(dismissed, { method: "POST", headers, keepalive: true }).catch(() => {});
    show(null);
  });
}

async function ask() {
  if (document.hidden || retryAfterMs()) return;
  askedAt = performance.now();
  try {
    const answer = await fetch(`/announcements/current/${stage ? "?folded=1" : ""}`);
    if (!answer.ok) return;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    show(page.querySelector("form.announcement"));
  } catch {
    // The current banner stays until it expires.
  }
}

/** @param {Element | null} banner */
function show(banner) {
  const wanted = banner?.getAttribute("action") === dismissed ? null : banner;
  if (holder && wanted?.getAttribute("action") !== currentBanner()?.getAttribute("action")) {
    currentBanner()?.remove();
    if (wanted) holder.prepend(wanted);
    // The banner has shifted the controls, so a tap could hit the wrong one.
    blockTaps(holder);
  }
  clearTimeout(ending);
  const msLeft = 1000 * Number(wanted?.getAttribute("data-seconds-left"));
  // A longer wait would overflow the timer.
  if (wanted && msLeft < 2 ** 31) ending = setTimeout(() => show(null), msLeft);
}
