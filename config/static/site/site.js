// Runs on every page.

import { asApiError } from "./api.js";
import { ask, closeDialogAround, openDialog } from "./dialog.js";
import { find, make } from "./dom.js";
import { keepLook } from "./look.js";
import { copy, share } from "./share.js";
import { isOfflineCopy, tidyStorage } from "./storage.js";
import { sendSettings, showSettings } from "./unsaved-settings.js";
import { watchViewer } from "./viewer.js";

const RESEND_AFTER_MS = 8000;

tidyStorage();
watchViewer();
keepLook();
showSettings();
if (!isOfflineCopy) {
  const send = () => sendSettings().catch(asApiError);
  addEventListener("online", send);
  send();
}

// Once the page is playable, so that the worker's downloads never hold it up.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));
if (document.querySelector("[data-try-again]")) addEventListener("online", () => location.reload());

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => openDialog(find(`#${opener.getAttribute("data-opens")}`)));
}

// The menu's code and styles are fetched on first use. If that fails, the link leads to the page.
for (const link of document.querySelectorAll("a[data-friends-menu]")) {
  link.addEventListener("click", async (event) => {
    if (location.pathname === link.getAttribute("href")) return;
    event.preventDefault();
    const menu = find("#friends-menu");
    const { script = "", styles = "" } = menu.dataset;
    if (!document.querySelector(`link[href="${styles}"]`)) {
      document.head.append(make("link", { rel: "stylesheet", href: styles }));
    }
    try {
      const { loadFriends } = await import(script);
      closeDialogAround(link);
      openDialog(menu);
      loadFriends();
    } catch {
      location.assign(link.getAttribute("href") ?? "");
    }
  });
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const { shareLink, copyLink } = button?.dataset ?? {};
  const copied = (shareLink && (await share(shareLink))) || (copyLink && (await copy(copyLink)));
  if (button && copied) button.textContent = "Link copied";
});

// A form is sent once. If no answer has come after a while, it can be sent again.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, RESEND_AFTER_MS);
  addEventListener("pagehide", release, { once: true });
});

// A button with data-confirm asks before its form is sent.
let isConfirmed = false;
document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element ? event.target.closest("[data-confirm]") : null;
  if (!(button instanceof HTMLButtonElement) || isConfirmed) return;
  event.preventDefault();
  const [title, body] = (button.dataset.confirm ?? "").split("|");
  const yes = button.textContent ?? "";
  isConfirmed = await ask({ title, body, no: "Cancel", yes });
  if (isConfirmed) button.click();
  isConfirmed = false;
});
