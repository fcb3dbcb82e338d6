// The player's settings. Every page shows a change at once, and sends it until the server has it.

/** @typedef {Record<string, string | boolean>} Settings */
import { api, asApiError } from "./api.js";
import { find } from "./dom.js";
import { isOfflineCopy, recall, remember, viewer } from "./storage.js";

/** @type {Record<string, string>} */
const DARK_WHEN = { system: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };

/** @type {Settings | null} for a browser that stores nothing */
let inMemory = null;
/** @type {Promise<unknown>} one request at a time, so the last change wins */
let queue = Promise.resolve();

/** The server draws a page with its settings; an offline copy takes the last ones seen. */
export function applySettings() {
  changeLook((isOfflineCopy && recall("look")?.value) || {});
  showSettings();
  if (isOfflineCopy) return;
  const sendQuietly = () => sendSettings().catch(asApiError);
  addEventListener("online", sendQuietly);
  sendQuietly();
}

/** @param {Record<string, string>} changes */
function changeLook(changes) {
  const { theme, symbols, placing, timer, sound, vibration } = Object.assign(
    document.documentElement.dataset,
    changes,
  );
  find("#dark-theme").setAttribute("media", DARK_WHEN[theme ?? "system"]);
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
}

/** @param {Settings} changes */
export function changeSettings(changes) {
  keep({ ...unsavedSettings(), ...changes });
  showSettings();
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
    if (!asApiError(error).passing) forgetSent();
    throw error;
  }
}
