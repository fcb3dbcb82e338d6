// Runs on every page.

import { ask, closeDialogAround, openDialog } from "./dialog.js";
import { find, make } from "./dom.js";
import { keepLook } from "./look.js";
import { copy, share } from "./share.js";
import { tidyStorage } from "./storage.js";
import { watchViewer } from "./viewer.js";

tidyStorage();
watchViewer();
keepLook();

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

// A button with data-confirm asks before its form is sent.
document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element ? event.target.closest("[data-confirm]") : null;
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const [title, body] = (button.dataset.confirm ?? "").split("|");
  const yes = button.textContent ?? "";
  if (await ask({ title, body, no: "Cancel", yes })) button.form?.requestSubmit(button);
});
