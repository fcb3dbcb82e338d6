// Caches a few pages for when the site cannot be reached. The network is always tried first. Only
// what RELEASE lists is cached, so nothing personal is. The view for /sw.js defines RELEASE.
// It also shows notifications.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `codebreaker-${RELEASE.version}`;
const TIMEOUT_MS = 4000;
/** This cache entry exists while the player wants another language than the cached pages have. */
const OTHER_LANGUAGE = "/offline/other-language";

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", (event) => event.waitUntil(noteLanguage(event.data)));
worker.addEventListener("push", (event) => event.waitUntil(notify(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageOrCopy(event, pathname));
  // Static files have a content hash in their names, so a cached one is never out of date.
  else if (RELEASE.files.includes(pathname)) event.respondWith(keptOrFetched(event.request));
});

async function keepRelease() {
  const addresses = [...Object.values(RELEASE.copies), RELEASE.notice, ...RELEASE.files];
  const cache = await caches.open(CACHE);
  await cache.addAll(addresses.map((address) => new Request(address, { credentials: "omit" })));
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {string} wanted */
async function noteLanguage(wanted) {
  if (!(await caches.has(CACHE))) return; // A later worker has taken over.
  const cache = await caches.open(CACHE);
  if (RELEASE.language.startsWith(wanted)) await cache.delete(OTHER_LANGUAGE);
  else await cache.put(OTHER_LANGUAGE, new Response());
}

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function keptOrFetched(request) {
  return (await kept(request)) ?? fetch(request);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function pageOrCopy(event, path) {
  const fresh = (async () => (await event.preloadResponse) ?? fetch(event.request))();
  const copy = RELEASE.copies[path];
  // If a page is cached, use the copy after a timeout or a server error. A copy in the wrong
  // language is used only if the request fails.
  const tooLong = new Promise((resolve) => copy && setTimeout(resolve, TIMEOUT_MS)).then(
    async () => ((await kept(OTHER_LANGUAGE)) ? fresh : null),
  );
  const answer = await Promise.race([fresh, tooLong]).catch(() => null);
  const failed = !answer || (copy ? answer.status >= 500 : isSiteDown(answer));
  return (failed && (await kept(copy ?? RELEASE.notice))) || fresh;
}

/**
 * Whether a proxy answered in the site's place. The site's own 503 explains itself.
 * @param {Response} answer
 */
function isSiteDown({ status, headers }) {
  return status === 502 || status === 504 || (status === 503 && !headers.has("Content-Type"));
}

/**
 * Every push must show something, or the browser ends the subscription.
 * @param {{ id: number, text: string, path: string, language: string, quiet: number[] | null }} push
 */
async function notify({ id, text, path, language, quiet }) {
  const { registration } = worker;
  // eslint-disable-next-line no-restricted-syntax -- a browser that gets pushes has this
  const earlier = await registration.getNotifications({ tag: path });
  const isRepeat = earlier.some(({ data }) => data?.id === id);
  const hour = new Date().getHours();
  const isSilent = isRepeat || (quiet !== null && (hour >= quiet[0] || hour < quiet[1]));
  // A page has one notification at a time. Without `renotify`, a later one would make no sound.
  const options = {
    body: text,
    lang: language,
    icon: RELEASE.icon,
    tag: path,
    data: { id, path },
    ...(isSilent ? { silent: true } : { renotify: true }),
  };
  // eslint-disable-next-line no-restricted-syntax -- and this
  await registration.showNotification("Code Breaker", options);
}

/**
 * A tab that shows another page is left alone, since it may hold a round.
 * @param {string} path
 */
async function openPage(path) {
  const { href, origin } = new URL(path, worker.location.origin);
  if (origin !== worker.location.origin) return;
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find(({ url }) => url === href);
  await (tab ? tab.focus() : worker.clients.openWindow(href));
}
