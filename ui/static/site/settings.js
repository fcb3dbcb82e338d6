// The player's settings. Every page shows a change at once, and sends it until the server has it.

/** @typedef {Record<string, string | boolean>} Settings */
import { api, asApiError } from "./api.js";
import { find } from "./dom.js";
import { language } from "./language.js";
import { isOfflineCopy, recall, remember, viewer } from "./storage.js";

/** @type {Record<string, string>} */
const DARK_MEDIA = { system: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };

/**
 * Holds unsaved settings when browser storage is off.
 * @type {Settings | null}
 */
let inMemory = null;
/**
 * Requests are sent one at a time, so that the last change wins.
 * @type {Promise<unknown>}
 */
let queue = Promise.resolve();

/**
 * The server renders a page with the player's settings. An offline copy uses the last ones seen.
 */
export function applySettings() {
  changeLook((isOfflineCopy && recall("look")?.value) || {});
  showSettings();
  // The back/forward cache restores a page with the settings that it had when it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    changeLook(recall("look")?.value ?? {});
    if (!isOfflineCopy && !language.startsWith(recall("language")?.value ?? "")) location.reload();
  });
  if (isOfflineCopy) return;
  keep(unsavedSettings());
  noteLanguage(language);
  // The language switch is a form, and following a link would cancel its request.
  addEventListener("submit", ({ submitter }) => {
    if (submitter?.getAttribute("name") !== "language") return;
    changeSettings({ language: submitter.getAttribute("value") ?? "auto" });
  });
  navigator.serviceWorker?.addEventListener("controllerchange", tellWorker);
  const sendQuietly = () => sendSettings().catch(asApiError);
  addEventListener("online", sendQuietly);
  sendQuietly();
}

/** @param {string} wanted */
function noteLanguage(wanted) {
  remember("language", wanted);
  tellWorker();
}

/** Tells the service worker which language is wanted, since its cached pages may be in another. */
function tellWorker() {
  navigator.serviceWorker?.controller?.postMessage(recall("language")?.value ?? language);
}

/** @param {Record<string, string>} changes */
function changeLook(changes) {
  const { theme, symbols, placing, timer, sound, vibration } = Object.assign(
    document.documentElement.dataset,
    changes,
  );
  find("#dark-theme").setAttribute("media", DARK_MEDIA[theme ?? "system"]);
  remember("look", { theme, symbols, placing, timer, sound, vibration });
}

/** @returns {Settings} */
export function unsavedSettings() {
  const stored = recall("settings");
  return inMemory ?? { ...(stored?.owner === viewer && stored.value) };
}

/** @param {Settings} settings */
function keep(settings) {
  inMemory = remember("settings", Object.keys(settings).length ? settings : null) ? null : settings;
  // The server reads this cookie, so a page that is loaded before the save already shows the
  // change.
  const cookie = new URLSearchParams(/** @type {Record<string, string>} */ (settings)).toString();
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookieStore
  document.cookie = `unsaved-settings=${cookie}; Path=/; SameSite=Lax; Max-Age=${cookie ? 3600 : 0}`;
}

/**
 * It returns false if browser storage is off, so that they would be lost with this page.
 * @param {Settings} changes
 * @returns {boolean}
 */
export function changeSettings(changes) {
  keep({ ...unsavedSettings(), ...changes });
  if (changes.language) noteLanguage(String(changes.language));
  showSettings();
  return inMemory === null;
}

function showSettings() {
  for (const [name, value] of Object.entries(unsavedSettings())) {
    const onOrOff = value ? "on" : "off";
    changeLook({ [name]: typeof value === "string" ? value : onOrOff });
  }
}

export function sendSettings() {
  queue = queue.then(send, send);
  return queue;
}

async function send() {
  const sent = unsavedSettings();
  if (!Object.keys(sent).length) return;
  const forgetSent = () => {
    const all = Object.entries(unsavedSettings());
    keep(Object.fromEntries(all.filter(([name, value]) => sent[name] !== value)));
  };
  try {
    await api("PATCH", "/settings", sent);
    forgetSent();
  } catch (error) {
    if (!asApiError(error).isTransient) forgetSent();
    throw error;
  }
}
