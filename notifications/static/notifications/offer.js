// Offers notifications on a page where the player has begun to wait for somebody.

import { api, asApiError } from "../site/api.js";
import { find, reveal, setText } from "../site/dom.js";
import { gettext } from "../site/language.js";
import { recall, remember } from "../site/storage.js";
import { embeddedState, keepCurrent, obstacle, register, subscribe } from "./push.js";

const offer = find("[data-push-offer]");
const words = find("p", offer);
const yes = find("[data-yes]", offer);
const settings = find("a", offer);

/** @param {string} publicKey */
async function accept(publicKey) {
  if (yes.hasAttribute("aria-disabled")) return;
  yes.setAttribute("aria-disabled", "true");
  setText(words, gettext("Turning notifications on…"));
  try {
    const { switches } = await register(await subscribe(publicKey));
    const off = (offer.dataset.pushOffer ?? "").split(" ").filter((name) => !switches[name]);
    const changes = { switches: Object.fromEntries(off.map((name) => [name, true])) };
    if (off.length) await api("PATCH", "/notifications", changes);
    setText(words, gettext("Notifications are on."));
    yes.hidden = true;
    reveal(settings, true);
    settings.focus();
  } catch (error) {
    setText(words, asApiError(error).message);
  }
  yes.removeAttribute("aria-disabled");
}

find("[data-no]", offer).addEventListener("click", () => {
  remember("no-notifications", true);
  offer.hidden = true;
});

keepCurrent(embeddedState()).then(({ endpoint, email, public_key }) => {
  if (endpoint || email || recall("no-notifications")) return;
  yes.addEventListener("click", () => accept(public_key));
  // The settings page tells an iPhone's owner what to do first.
  const mustInstall = obstacle() === "uninstalled";
  yes.hidden = mustInstall;
  settings.hidden = !mustInstall;
  if (mustInstall) setText(settings, gettext("Show me how"));
  reveal(offer, mustInstall || !obstacle());
});
