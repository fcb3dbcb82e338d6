// Keeps the inbox's badge and lists up to date on a member's pages, and shows what is new as toasts.

/** @import { Inbox, InboxLine } from "#api" */
import { api, asApiError, fetchFragment } from "../../site/api.js";
import { asName, blockTaps, button, make, REACTION_MS, redraw, sprite } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import "../friends/friends-menu.js";
import { Live } from "../live/live.js";

const TOAST_MS = 20000;
/** More than this would crowd the page, so they become one toast that counts them. */
const MOST_TOASTS = 2;
const toasts = make("div", { class: "toasts", role: "status" });
// A toast would cover part of a board, so on a game's page it goes above the rows.
const stage = document.querySelector(".game .stage");
if (stage) stage.prepend(toasts);
else document.body.append(toasts);
// A toast that appears or goes shifts the controls, so a tap could hit the wrong one.
if (stage) new MutationObserver(() => blockTaps(stage)).observe(toasts, { childList: true });
/** @type {string[]} what has been shown already, on this page or an earlier one */
let shown = recall("inbox")?.value ?? [];
/** @type {string[]} what was in the latest snapshot */
let current = [];

/** @param {InboxLine} line */
const keyOf = ({ id }) => `line:${id}`;
/** @param {Element} card */
const keysOn = (card) => card.getAttribute("data-keys")?.split(" ") ?? [];

/**
 * @param {string[]} keys
 * @param {string} text
 * @param {HTMLElement} action
 */
function toast(keys, text, action) {
  const words = make("p");
  redraw(words, text);
  const card = make("div", { class: "offer", "data-keys": keys.join(" ") }, words, action);
  const close = sprite("icon-close", "icon");
  card.append(
    button({ class: "icon-button", "aria-label": gettext("Dismiss") }, () => card.remove(), close),
  );
  toasts.append(card);
  for (const each of toasts.children) blockTaps(each, REACTION_MS);
  setTimeout(() => card.matches(":focus-within") || card.remove(), TOAST_MS);
}

/** @param {string} href */
const linkTo = (href) => make("a", { class: "chip primary", href }, gettext("Open"));

/** @param {InboxLine} line */
function actionFor({ kind, url }) {
  const menu = document.querySelector("[data-friends-menu]");
  if (!kind.startsWith("friend_") || !(menu instanceof HTMLElement)) return linkTo(url);
  // The friends menu opens over the page, so that a round goes on.
  const openMenu = () => {
    toasts.replaceChildren();
    if (menu.getAttribute("href") !== location.pathname) menu.click();
  };
  const label = kind === "friend_request" ? gettext("Answer") : gettext("See friends");
  return button({ class: "chip primary" }, openMenu, label);
}

/** @param {InboxLine} line */
function isOnPage({ kind, category, url }) {
  if (document.querySelector("[data-inbox]")) return true;
  if (kind.startsWith("friend_")) return false;
  if (category !== "result" && document.querySelector("[data-waiting-list]")) return true;
  // An invitation can come to somebody who is looking at a room that has turned them away.
  return url === location.pathname && category !== "invitation";
}

/** @param {string[]} keys */
async function announce(keys) {
  /** @type {Inbox} */
  let inbox;
  try {
    // Socket messages are untranslated, so the words are asked for.
    inbox = await api("GET", "/inbox");
  } catch (error) {
    asApiError(error);
    shown = shown.filter((key) => !keys.includes(key));
    return remember("inbox", shown.length ? shown : null);
  }
  const lines = inbox.lines.filter((line) => keys.includes(keyOf(line)));
  const news = lines.filter((line) => current.includes(keyOf(line)));
  const cards = [...toasts.querySelectorAll("[data-keys^=line]")];
  const all = [...cards.flatMap(keysOn), ...news.map(keyOf)];
  if (all.length > MOST_TOASTS && news.length) {
    for (const card of cards) card.remove();
    const text = ngettext(
      "You have %(count)s new thing in your inbox.",
      "You have %(count)s new things in your inbox.",
      all.length,
    );
    return toast(all, text, linkTo("/inbox/"));
  }
  for (const line of news.reverse()) {
    const text = line.text.replace("{sender}", () => asName(line.sender));
    toast([keyOf(line)], text, actionFor(line));
  }
}

/** Redraws the inbox's page, or the list on Play. */
async function refreshList() {
  const selector = "[data-inbox], [data-waiting-list]";
  const list = document.querySelector(selector);
  const fresh = list && (await fetchFragment(location.pathname, selector));
  // Redrawing loses the focus, so it is skipped when nothing has changed.
  if (!list || !fresh || fresh.textContent === list.textContent) return;
  list.replaceWith(fresh);
  blockTaps(fresh, REACTION_MS);
}

/** @param {number} count */
function showBadge(count) {
  for (const badge of document.querySelectorAll("[data-inbox-badge]")) {
    badge.toggleAttribute("hidden", count === 0);
    badge.children[0].textContent = String(count);
  }
}

/** @type {string | null} what the lists of friends on this page were last drawn from */
let friendsDrawnFrom = null;
/** @type {string | null} the same for the list of what is waiting */
let listDrawnFrom = null;

/** @param {Inbox} inbox */
function show({ lines, notices, requests, invitations, friends, asked }) {
  const messages = notices.map((id) => `notice:${id}`);
  current = [...messages, ...lines.map(keyOf)];
  for (const card of [...toasts.children]) {
    if (!keysOn(card).some((key) => current.includes(key))) card.remove();
  }
  const unread = messages.filter((key) => !shown.includes(key));
  if (unread.length && !document.querySelector("[data-notices], [data-keys^=notice]")) {
    const read = button({ class: "chip primary" }, () => location.reload(), gettext("Read it"));
    toast(unread, gettext("You have a message from the site."), read);
  }
  const unseen = lines.filter((line) => !line.seen);
  const news = unseen.filter((line) => !shown.includes(keyOf(line)) && !isOnPage(line));
  shown = current;
  remember("inbox", shown.length ? shown : null);
  if (news.length) announce(news.map(keyOf));
  showBadge(lines.length);

  const toDo = lines.filter(({ category }) => category !== "result").map(keyOf);
  // Fetching the inbox's page marks its lines as seen, so a hidden tab leaves them alone.
  if (!document.hidden) {
    const hasUnseen = unseen.length > 0 && document.querySelector("[data-inbox]");
    if (hasUnseen || (listDrawnFrom !== null && listDrawnFrom !== toDo.join())) refreshList();
    listDrawnFrom = toDo.join();
  }
  const lists = JSON.stringify([requests, invitations, friends, asked]);
  // Do this for the first snapshot too, since things may have changed since the page was rendered.
  if (lists !== friendsDrawnFrom) dispatchEvent(new Event("friendschanged"));
  friendsDrawnFrom = lists;
}

new Live({
  name: "inbox",
  path: "/inbox",
  pollMs: 15000,
  silenceMs: 50000,
  onMessage: (message) => message.type === "inbox" && show(message.inbox),
  onRefused: (error) => error.slug === "suspended" && reloadUnlessLeaving(),
});
