// Wraps localStorage, which may be full or switched off. Each entry records its owner.

const PREFIX = "codebreaker:";
const KEPT_MS = 181 * 24 * 60 * 60 * 1000;

const drawnFor = document.documentElement.dataset.viewer;
/** An offline copy is rendered without a player, so it is treated as the last player's. */
export const isOfflineCopy = drawnFor === "offline";
/** @type {string} */
export const viewer = (isOfflineCopy ? recall("viewer")?.value : drawnFor) ?? "guest";

/** @param {string} key */
function entry(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @returns {{ value: any, owner: string } | null}
 */
export function recall(name) {
  return entry(PREFIX + name);
}

/**
 * It returns whether the browser stored the value.
 * @param {string} name
 * @param {unknown} value null forgets it
 * @returns {boolean}
 */
export function remember(name, value) {
  try {
    const stored = JSON.stringify({ value, owner: viewer, at: Date.now() });
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, stored);
    return true;
  } catch {
    return false;
  }
}

/**
 * Takes on another tab's changes to an entry, so that this tab does not overwrite them.
 * @param {string} name
 * @param {() => unknown} ours
 * @param {(value: any) => void} take
 */
export function followOtherTabs(name, ours, take) {
  addEventListener("storage", ({ key }) => {
    const theirs = key === PREFIX + name && recall(name)?.value;
    if (theirs && JSON.stringify(theirs) !== JSON.stringify(ours())) take(theirs);
  });
}

/**
 * Drops what is stale, all that belongs to a member who is no longer signed in, and everything
 * once a guest has asked to be forgotten.
 */
export function tidyStorage() {
  const isForgotten = document.cookie.includes("forgotten=1");
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const found = entry(key);
      const belongs = found?.owner === "guest" || found?.owner === viewer;
      if (isForgotten || !belongs || Date.now() - found.at > KEPT_MS) localStorage.removeItem(key);
    }
  } catch {
    // Storage is off, so it holds nothing.
  }
  if (!isForgotten) return;
  remember("forgotten", Date.now());
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookieStore
  document.cookie = "forgotten=; Path=/; Max-Age=0";
}
