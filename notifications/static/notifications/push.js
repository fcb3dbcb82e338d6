// This browser's push subscription: whether it can have one, and turning it on and off.
/* eslint-disable no-restricted-syntax, compat/compat -- `obstacle` says where these are missing */

/** @import { Notifications } from "#api" */
import { ApiError, api, asApiError } from "../site/api.js";
import { find } from "../site/dom.js";
import { gettext, language } from "../site/language.js";

/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 20_000;

export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const isInstalled = matchMedia("(display-mode: standalone)").matches;
// An iPad calls itself a Mac.
export const isIPhoneOrIPad =
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** @returns {Notifications} */
export const embeddedState = () => JSON.parse(find("#notifications").textContent ?? "");

/** @returns {"insecure" | "uninstalled" | "unsupported" | "blocked" | null} */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return isIPhoneOrIPad && !isInstalled ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "blocked" : null;
}

/**
 * Call this straight from a tap, or Safari will not ask.
 * @param {string} publicKey
 * @returns {Promise<PushSubscriptionJSON>}
 */
export async function subscribe(publicKey) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw failure(gettext("The browser did not allow notifications."));
  }
  return inTime(newSubscription(publicKey));
}

/** @param {string} publicKey */
async function newSubscription(publicKey) {
  await navigator.serviceWorker.register(`/sw.js?language=${language}`);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may have expired, or have been the last player's.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: publicKey };
  return (await pushManager.subscribe(options)).toJSON();
}

/**
 * @param {PushSubscriptionJSON} subscription
 * @returns {Promise<Notifications>}
 */
export const register = (subscription) =>
  api("POST", "/push", { ...subscription, time_zone: timeZone });

/**
 * Tells the server if the browser's address, time zone or language has changed since it was saved.
 * @param {Notifications} state
 * @returns {Promise<Notifications>}
 */
export async function keepCurrent(state) {
  try {
    if (state.endpoint) {
      const subscription = await currentSubscription();
      if (!subscription) return await api("DELETE", "/push", {});
      if (subscription.endpoint !== state.endpoint) return await register(subscription.toJSON());
    }
    const hasMoved = state.time_zone !== timeZone || state.language !== language;
    if (hasMoved && (state.endpoint || state.email)) {
      return await api("PATCH", "/notifications", { time_zone: timeZone });
    }
  } catch (error) {
    asApiError(error);
  }
  return state;
}

async function currentSubscription() {
  if (obstacle() || Notification.permission !== "granted") return null;
  const found = navigator.serviceWorker.getRegistration();
  return inTime(found.then((registration) => registration?.pushManager.getSubscription()));
}

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
async function inTime(work) {
  try {
    return await Promise.race([work, new Promise((_, fail) => setTimeout(fail, PATIENCE_MS))]);
  } catch {
    throw failure(
      gettext("The browser could not reach its push service. In a private window it never can."),
    );
  }
}

/** @param {string} message */
const failure = (message) => new ApiError(0, { error: "no_push", message });
