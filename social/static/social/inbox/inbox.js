// Brings friend requests and invitations to a member on any page.

import {
  asName,
  blockTaps,
  button,
  find,
  make,
  REACTION_MS,
  redraw,
  sprite,
} from "../../site/dom.js";
/** @import { Inbox } from "#api" */
import { gettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { showBadge } from "../friends/friends-menu.js";
import { Live } from "../live/live.js";

const TOAST_MS = 20000;
/**
 * The wording for each kind of room. It comes with the page, as socket messages are untranslated.
 * @type {Record<string, string>}
 */
const wordings = JSON.parse(find("#invitations").innerHTML);
const toasts = make("div", { class: "toasts", role: "status" });
// A toast would cover part of a board, so on a game's page it goes above the rows.
const stage = document.querySelector(".game .stage");
if (stage) stage.prepend(toasts);
else document.body.append(toasts);
// A toast that appears or goes shifts the controls, so a tap could hit the wrong one.
if (stage) new MutationObserver(() => blockTaps(stage)).observe(toasts, { childList: true });
/** @type {string[]} what has been shown already, on this page or an earlier one */
let shown = recall("inbox")?.value ?? [];

/**
 * @param {string} key
 * @param {string} text
 * @param {HTMLElement} action
 */
function toast(key, text, action) {
  const words = make("p");
  redraw(words, text);
  const card = make("div", { class: "offer", "data-key": key }, words, action);
  blockTaps(card, REACTION_MS);
  const close = sprite("icon-close", "icon");
  card.append(
    button({ class: "icon-button", "aria-label": gettext("Dismiss") }, () => card.remove(), close),
  );
  toasts.replaceChildren(card);
  setTimeout(() => card.matches(":focus-within") || card.remove(), TOAST_MS);
}

/** @type {string | null} what the lists of friends on this page were last drawn from */
let drawnFrom = null;

/** @param {Inbox} inbox */
function show({ requests, invitations, notices, friends, asked, accepted }) {
  const openMenu = () => {
    toasts.replaceChildren();
    const link = find("[data-friends-menu]");
    if (link.getAttribute("href") !== location.pathname) link.click();
  };
  const waiting = [
    ...notices.map((id) => ({
      key: `notice:${id}`,
      text: gettext("You have a message from the site."),
      action: button({ class: "chip primary" }, () => location.reload(), gettext("Read it")),
    })),
    ...requests.map((name) => ({
      key: `request:${name}`,
      text: gettext("%(name)s wants to be your friend.", { name: asName(name) }),
      action: button({ class: "chip primary" }, openMenu, gettext("Answer")),
    })),
    ...invitations.map(({ id, room, kind, sender }) => ({
      key: `invitation:${id}`,
      text: wordings[kind].replace("{sender}", () => asName(sender)),
      action: make("a", { class: "chip primary", href: `/rooms/${room}/` }, gettext("Open")),
    })),
    ...accepted.map((name) => ({
      key: `accepted:${name}`,
      text: gettext("%(name)s is now your friend.", { name: asName(name) }),
      action: button({ class: "chip primary" }, openMenu, gettext("See friends")),
    })),
  ];
  const keys = waiting.map(({ key }) => key);
  if (!keys.includes(toasts.firstElementChild?.getAttribute("data-key") ?? ""))
    toasts.replaceChildren();
  const news = waiting.find(({ key }) => !shown.includes(key));
  const isOnPage = news?.key.startsWith("notice") && document.querySelector("[data-notices]");
  if (news && !isOnPage) toast(news.key, news.text, news.action);
  const lists = JSON.stringify([requests, invitations, friends, asked]);
  // Do this for the first snapshot too, since things may have changed since the page was rendered.
  if (lists !== drawnFrom) dispatchEvent(new Event("friendschanged"));
  drawnFrom = lists;
  shown = keys;
  remember("inbox", keys.length ? keys : null);
  showBadge(requests.length + invitations.length);
}

new Live({
  name: "inbox",
  path: "/inbox",
  pollMs: 15000,
  silenceMs: 50000,
  onMessage: (message) => message.type === "inbox" && show(message.inbox),
  onRefused: (error) => error.slug === "suspended" && reloadUnlessLeaving(),
});
