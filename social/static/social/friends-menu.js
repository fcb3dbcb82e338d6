// The friends menu: the server draws the lists, and this sends their forms without leaving the page.

import { csrfToken } from "../site/api.js";
import { button, find, make } from "../site/dom.js";

const TIMEOUT_MS = 12000;
const holder = find("[data-friends]");

/** @param {number} waiting */
export function showBadge(waiting) {
  for (const badge of document.querySelectorAll("[data-badge]")) {
    badge.toggleAttribute("hidden", waiting === 0);
    badge.children[0].textContent = String(waiting);
  }
}

/**
 * @param {RequestInit} request
 * @returns {Promise<HTMLElement | null>} null if the site did not answer with the lists
 */
async function fetchLists(request) {
  try {
    const response = await fetch("/friends/menu/", {
      ...request,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("body > [data-waiting]");
  } catch {
    return null;
  }
}

/** @param {RequestInit} request */
async function show(request) {
  holder.querySelector("[data-trouble]")?.remove();
  if (!holder.children.length)
    holder.append(make("p", { class: "card", "data-trouble": "" }, "Loading…"));
  const lists = await fetchLists(request);
  holder.querySelector("[data-trouble]")?.remove();
  if (lists) {
    holder.replaceChildren(lists);
    showBadge(Number(lists.dataset.waiting));
    if (lists.querySelector("[data-outcome]")) find("[data-outcome]", lists).focus();
    return;
  }
  // What was typed stays in its field.
  const text = make(
    "p",
    { role: "alert" },
    request.body ? "Not sent." : "Could not load your friends.",
  );
  const retry = button({ class: "chip" }, () => show(request), "Retry");
  holder.prepend(make("div", { class: "offer", "data-trouble": "" }, text, retry));
}

/** Leaves the lists as they are while a name is being typed into them. */
export function loadFriends() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement && holder.contains(field) && field.value)) show({});
}

holder.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("action") !== "/friends/") return;
  event.preventDefault();
  const body = new FormData(form);
  body.set("action", submitter?.getAttribute("value") ?? "request");
  body.set("csrfmiddlewaretoken", csrfToken());
  show({ method: "POST", body });
});
