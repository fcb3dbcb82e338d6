// Runs on every page.

import { followAnnouncements } from "./announcements.js";
import { openDialog } from "./dialog.js";
import { find, make } from "./dom.js";
import { guardForms } from "./forms.js";
import { language } from "./language.js";
import { applySettings } from "./settings.js";
import { listenToShareButtons } from "./share.js";
import { isOfflineCopy, tidyStorage } from "./storage.js";
import { watchViewer } from "./viewer.js";

tidyStorage();
watchViewer();
applySettings();
listenToShareButtons();
guardForms();
if (!isOfflineCopy) followAnnouncements();

// Register after loading, so that the worker's downloads do not delay the page. Each language has
// its own worker, which replaces the previous one and caches pages in that language.
addEventListener("load", () => {
  if (isOfflineCopy) return; // It may be in the language that the player has just left.
  navigator.serviceWorker?.register(`/sw.js?language=${language}`).catch(() => {});
});
if (document.querySelector("[data-try-again]")) addEventListener("online", () => location.reload());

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
      openDialog(menu);
      loadFriends();
    } catch {
      location.assign(link.getAttribute("href") ?? "");
    }
  });
}
