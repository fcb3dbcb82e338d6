// The settings that shape a page. The server sets them; an offline copy takes the last ones seen.

import { find } from "./dom.js";
import { isOfflineCopy, recall, remember } from "./storage.js";

/** @type {Record<string, string>} */
const DARK_WHEN = { system: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };

/** @param {Record<string, string>} changes */
export function changeLook(changes) {
  const { theme, symbols, placing, timer } = Object.assign(
    document.documentElement.dataset,
    changes,
  );
  find("#dark-theme").setAttribute("media", DARK_WHEN[theme ?? "system"]);
  remember("look", { theme, symbols, placing, timer });
}

export function keepLook() {
  changeLook((isOfflineCopy && recall("look")?.value) || {});
}
