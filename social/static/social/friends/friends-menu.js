// The friends menu: the server draws the lists, and this sends their forms without leaving the page.

import { csrfToken, fetchFragment } from "../../site/api.js";
import { button, find, make } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

// On the Friends page, the page's own lists come first.
const holder = find("[data-friends]");
const PRESENCE_MS = 30_000;
let sending = false;
/** The text as the server sent it, before any page translator changed it. */
let drawn = wording(holder);

/**
 * A refresh is automatic, so its failure is not shown.
 * @param {RequestInit} request
 * @param {boolean} [isRefresh]
 */
async function show(request, isRefresh = false) {
  holder.querySelector("[data-trouble]")?.remove();
  if (!holder.children.length)
    holder.append(make("p", { class: "card", "data-trouble": "" }, gettext("Loading…")));
  sending ||= Boolean(request.body);
  const lists = await fetchFragment("/friends/menu/", "body > [data-friend-lists]", request);
  if (request.body) sending = false;
  holder.querySelector("[data-trouble]")?.remove();
  if (!request.body && (sending || isTyping())) return;
  if (lists) {
    // Redrawing loses the focus, so skip it when a refresh has changed nothing.
    if (isRefresh && wording(lists) === drawn) return;
    drawn = wording(lists);
    holder.replaceChildren(lists);
    if (request.body && lists.querySelector("[data-outcome]"))
      find("[data-outcome]", lists).focus();
    return;
  }
  if (isRefresh) return;
  // What was typed stays in its field.
  const text = make(
    "p",
    { role: "alert" },
    request.body ? gettext("Not sent.") : gettext("Could not load your friends."),
  );
  const retry = button({ class: "chip" }, () => show(request), gettext("Retry"));
  holder.prepend(make("div", { class: "offer", "data-trouble": "" }, text, retry));
}

/**
 * The text of the lists, without the message about the last action.
 * @param {Element} element
 */
function wording(element) {
  const parts = element.querySelectorAll("section, .card");
  return [...parts].map((part) => part.textContent).join();
}

/** The lists are left as they are while a name is being typed into them. */
function isTyping() {
  const field = holder.querySelector("input[name=username]:not([type=hidden])");
  return (
    field instanceof HTMLInputElement && field.value !== "" && field === document.activeElement
  );
}

export function loadFriends() {
  show({});
}

function refresh() {
  if (holder.offsetParent !== null && !document.hidden) show({}, true);
}

addEventListener("friendschanged", refresh);
setInterval(refresh, PRESENCE_MS);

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
