// Keeps one release of the page for use offline. The packer fills in RELEASE: a version, and each file's hash.
//
// A release is stored whole or not at all, and takes over only when the user asks or every tab has closed.
// Its files' names hold their hashes, so a tab of an earlier release still finds its own.

/* global RELEASE */

const scope = self.registration.scope;
// Caches belong to the whole host. A scope holds no space, so no deployment's prefix starts another's.
const PREFIX = `plumbline ${scope} `;
const CACHE = PREFIX + RELEASE.version;

async function store() {
  // The hash refuses a file of another release, which a host or its network may serve during an upload.
  const isStamped = (name) => /\.(js|wasm)$/.test(name);
  const request = ([name, integrity]) => new Request(name, { integrity, cache: isStamped(name) ? "default" : "reload" });
  await (await caches.open(CACHE)).addAll(Object.entries(RELEASE.files).map(request));
}

async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function answer(request, address) {
  for (const cacheName of [CACHE, ...(await otherCaches())]) {
    const stored = await caches.match(address, { cacheName, ignoreVary: true });
    // Browsers refuse to open a page from a response that was redirected, as some hosts do to index.html. A copy is not.
    if (stored) return stored.redirected ? new Response(stored.body, stored) : stored;
  }
  return fetch(request);
}

// Called as a tab opens this release. If it is the only one, nothing needs the earlier releases any more.
async function tidy(opening) {
  const tabs = await self.clients.matchAll();
  const { installing, waiting } = self.registration;
  if (installing || waiting || tabs.some((tab) => tab.id !== opening)) return;
  await Promise.all((await otherCaches()).map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(store()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = (origin + pathname).replace(/\/index\.html$/, "/");
  const isInOwnFolder = address.startsWith(scope) && !address.slice(scope.length).includes("/");
  if (event.request.method !== "GET" || !isInOwnFolder) return;
  if (event.request.mode === "navigate" && address === scope) event.waitUntil(tidy(event.resultingClientId));
  event.respondWith(answer(event.request, address));
});
