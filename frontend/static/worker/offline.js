// Lets the referee's page open with no network. Browsers run this only over HTTPS, or on localhost.
// `self.ASSETS` comes from /service-worker.js, and changes whenever a static file does.

const worker = /** @type {ServiceWorkerGlobalScope & {ASSETS: string[]}} */ (/** @type {unknown} */ (self));
const CACHE = "console";
const NETWORK_TIMEOUT = 4000;

/** @param {string} url */
const isConsole = (url) => /^\/t\/\w+\/referee\/(\d+\/)?$/.test(new URL(url).pathname);

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(worker.ASSETS.map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/**
 * Drops outdated files and fetches the open consoles again. A cached page may name older files, so both are renewed
 * together.
 */
async function activate() {
  const cache = await caches.open(CACHE);
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  for (const { url } of await cache.keys()) {
    if (!worker.ASSETS.includes(new URL(url).pathname)) await cache.delete(url);
  }
  await worker.clients.claim();
  await Promise.allSettled(open.filter(({ url }) => isConsole(url)).map(({ url }) => fetchAndCache(new Request(url))));
}

/** @param {Request} request */
async function fetchAndCache(request) {
  const response = await fetch(request);
  const [cache, path] = [await caches.open(CACHE), new URL(request.url).pathname];
  if (response.ok) await cache.put(path, response.clone());
  else if (response.status < 500) await cache.delete(path); // shut out, or deleted
  return response;
}

/** @param {Request} request */
async function openConsole(request) {
  const fresh = fetchAndCache(request);
  const cached = await caches.match(new URL(request.url).pathname, { ignoreVary: true });
  if (!cached) return fresh;
  const answer = await Promise.race([
    fresh.catch(() => null),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT)),
  ]);
  if (answer instanceof Response && answer.status < 500) return answer;
  // Marked as out of date: its clock is hidden, and it refreshes as soon as it can.
  const page = (await cached.text())
    .replace(/data-position="\d+"/, 'data-position="0"')
    .replace('class="clock"', "hidden");
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * Opens a referee's link. With no network, it leads to the console that it opened before.
 * @param {Request} request
 */
async function join(request) {
  const fresh = fetch(request);
  const cached = await consoleFor(new URL(request.url).searchParams.get("key") ?? "");
  if (!cached) return fresh;
  const answer = await Promise.race([
    fresh.catch(() => null),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT)),
  ]);
  return answer instanceof Response && answer.status < 500 ? answer : Response.redirect(cached);
}

/**
 * Finds the cached console for a referee's key, by the key's digest in the page.
 * @param {string} key
 */
async function consoleFor(key) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(key)));
  const digest = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    const page = isConsole(url) ? await (await cache.match(url, { ignoreVary: true }))?.text() : "";
    if (page?.includes(`data-link="${digest}"`)) return url.replace(/\d+\/$/, "");
  }
  return null;
}

/** @param {Request} request */
const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (isConsole(request.url))
    event.respondWith(request.mode === "navigate" ? openConsole(request) : fetchAndCache(request));
  else if (new URL(request.url).pathname === "/join/") event.respondWith(join(request));
  else if (worker.ASSETS.includes(new URL(request.url).pathname)) event.respondWith(asset(request));
});
