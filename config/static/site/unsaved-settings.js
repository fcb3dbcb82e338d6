// Settings that the server has not confirmed. Every page shows them, and sends them until it has.

/** @typedef {Record<string, string | boolean>} Settings */
import { api, asApiError } from "./api.js";
import { changeLook } from "./look.js";
import { recall, remember, viewer } from "./storage.js";

/** @type {Settings | null} for a browser that stores nothing */
let inMemory = null;
/** @type {Promise<unknown>} one request at a time, so the last change wins */
let queue = Promise.resolve();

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

export function showSettings() {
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
