import { gettext } from "./language.js";
import { viewer } from "./storage.js";
import { restartForNewViewer } from "./viewer.js";

const TIMEOUT_MS = 12000;
/** How long to wait after a change of player, so that the other tab's new cookie has arrived. */
const NEW_COOKIE_MS = 1500;

/** When the last Retry-After header runs out. No automatic request is sent before then. */
let retryAt = 0;

export function retryAfterMs() {
  return Math.max(0, retryAt - performance.now());
}

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came from the site
   * @param {{ error: string, message: string, [detail: string]: any }} body
   */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.slug = body.error;
    this.body = body;
    /** Whether the same request may succeed later. */
    this.isTransient = status === 0 || status === 429 || status >= 500;
  }
}

/** The token is read for each request, because signing in changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * @param {string} method
 * @param {string} path under /api
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  let answer = await send(method, path, body);
  if (answer.data.error === "csrf") {
    // Loading any page sets a new CSRF cookie.
    await fetch("/settings/", { method: "HEAD" }).catch(() => {});
    answer = await send(method, path, body);
  }
  if (answer.data.error === "viewer_changed") {
    setTimeout(restartForNewViewer, NEW_COOKIE_MS);
    return new Promise(() => {});
  }
  if (answer.status >= 400) throw new ApiError(answer.status, answer.data);
  return answer.data;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 */
async function send(method, path, body) {
  try {
    const response = await fetch(`/api${path}`, {
      method,
      signal: deadline(),
      // A hidden page may be closing, and keepalive lets the request finish.
      keepalive: document.hidden,
      body: JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "X-Viewer": viewer,
      },
    });
    const waitSeconds = Math.min(Number(response.headers.get("Retry-After")) || 0, 30);
    retryAt = performance.now() + 1000 * waitSeconds;
    return { status: response.status, data: await response.json() };
  } catch {
    throw new ApiError(0, {
      error: "offline",
      message: gettext("No connection. Try again in a moment."),
    });
  }
}

/**
 * Rethrows anything that is not an ApiError, since that is a bug.
 * @param {unknown} error
 * @returns {ApiError}
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * A growing, jittered pause, so that clients do not all return at once.
 * @param {number} failures
 */
export function backOff(failures) {
  return Math.max(retryAfterMs(), Math.min(500 * 2 ** failures, 8000) * (0.75 + Math.random() / 2));
}

/**
 * Repeats a request until the server accepts or refuses it.
 * @template T
 * @param {() => Promise<T>} request must be safe to repeat
 * @param {(retryNow: () => void) => void} onFailure
 */
export async function retry(request, onFailure) {
  for (let failures = 1; ; failures += 1) {
    try {
      return await request();
    } catch (error) {
      if (!asApiError(error).isTransient) throw error;
    }
    await new Promise((resume) => {
      setTimeout(resume, backOff(failures));
      onFailure(() => resume(null));
    });
  }
}

/**
 * Fetches HTML and returns the element in it that matches the selector.
 * The result is null if the request fails or nothing matches.
 * @param {string} url
 * @param {string} selector
 * @param {RequestInit} [request]
 * @returns {Promise<HTMLElement | null>}
 */
export async function fetchFragment(url, selector, request) {
  try {
    const response = await fetch(url, { ...request, signal: deadline() });
    return new DOMParser()
      .parseFromString(await response.text(), "text/html")
      .querySelector(selector);
  } catch {
    return null;
  }
}

/**
 * Like `fetchFragment`, but it tries five times.
 * @param {string} url
 * @param {string} selector
 */
export async function insistOnFragment(url, selector) {
  for (let failures = 1; failures <= 5; failures += 1) {
    const found = await fetchFragment(url, selector);
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, backOff(failures)));
  }
  return null;
}

function deadline() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  return abort.signal;
}
