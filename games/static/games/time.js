import { gettext, language } from "../site/language.js";

/** @param {number} total seconds, shown as 1:35 or 2:01:35 */
export function stopwatch(total) {
  const [hours, minutes, seconds] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** @param {number} ms shown as 6 h 41 min, rounded up */
export function timeLeft(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60000));
  const parts = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
  return parts.hours
    ? gettext("%(hours)s h %(minutes)s min", parts)
    : gettext("%(minutes)s min", parts);
}

/**
 * A date such as 2026-12-25, read the same in every time zone.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function dayName(date, options) {
  const format = { day: "numeric", month: "long", timeZone: "UTC", ...options };
  return new Date(date).toLocaleDateString(language, /** @type {typeof options} */ (format));
}

/** The server's time, since the device's clock may be wrong. */
export class ServerClock {
  #ahead = 0;

  /** @param {string} now */
  set(now) {
    this.#ahead = Date.parse(now) - Date.now();
  }

  /** @param {string} moment */
  msUntil(moment) {
    return Date.parse(moment) - Date.now() - this.#ahead;
  }
}
