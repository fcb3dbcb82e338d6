// The friends menu: the server draws the lists, and this sends their forms without leaving the page.

import { csrfToken, fetchPart } from "../site/api.js";
import { button, find, make } from "../site/dom.js";

const holder = find("[data-friends]");
let sending = false;

/** @param {number} waiting */
export function showBadge(waiting) {
  for (const badge of document.querySelectorAll("[data-badge]")) {
    badge.toggleAttribute("hidden", waiting === 0);
    badge.children[0].textContent = String(waiting);
  }
}

/** @param {RequestInit} request */
async function show(request) {
  holder.querySelector("[data-trouble]")?.remove();
  if (!holder.children.length)
    holder.append(make("p", { class: "card", "data-trouble": "" }, "Loading…"));
  sending ||= Boolean(request.body);
  const lists = await fetchPart("/friends/menu/", "body > [data-waiting]", request);
  if (request.body) sending = false;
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
  const isTyping = field instanceof HTMLInputElement && holder.contains(field) && field.value;
  if (!isTyping && !sending) show({});
}

holder.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("action") !== "/friends/") return;
  event.preventDefault();
  if (sending) return;
  const body = new FormData(form);
  body.set("action", submitter?.getAttribute("value") ?? "request");
  body.set("csrfmiddlewaretoken", csrfToken());
  show({ method: "POST", body });
});
