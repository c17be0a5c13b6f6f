// The tablet's service worker. When the server does not answer a reload, it serves the copy that offline-copy.js keeps.
// It stores nothing itself, and leaves the API and every other page alone. A browser may run it for a while after an
// upgrade, so it must work with any version's copy.

const PAGE = "/tablet";
const PATIENCE = 3000; // milliseconds; a weak Wi-Fi hangs for minutes before it fails
// These addresses hold the build, so a page can only ever be given the files of its own version.
const OF_A_BUILD = /^\/(static\/|t\/(words\.js|accent\.css)$)/;

/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} Asking */
/** @typedef {{waitUntil(work: Promise<unknown>): void}} Lasting */

/** A browser whose storage has failed must still get the server's page. @param {string} address */
const copyOf = (address) => caches.match(address, { ignoreVary: true }).catch(() => undefined);

/**
 * Deletes each copy that this page does not name. It is of an earlier version, or of a pairing that has ended.
 * @param {string} page
 */
async function dropOutdated(page) {
  for (const name of await caches.keys()) if (!page.includes(`"${name}"`)) await caches.delete(name);
}

/** Returns the server's answer once all of it has come, since a Wi-Fi can hang halfway. @param {Request} request */
async function fromTheServer(request) {
  const answer = await fetch(request);
  const page = await answer.clone().text();
  if (answer.ok || answer.type === "opaqueredirect") await dropOutdated(page).catch(console.error);
  return answer;
}

/** @param {Promise<Response>} asked */
async function pageOrCopy(asked) {
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const answer = await Promise.race([asked.catch(() => null), late]);
  // A proxy answers with an error for a server that is down.
  if (answer && answer.status < 500) return answer;
  return (await copyOf(PAGE)) ?? asked;
}

addEventListener("install", () => /** @type {{skipWaiting?(): void}} */ (self).skipWaiting?.());

addEventListener("fetch", (any) => {
  const event = /** @type {Asking & Lasting} */ (any);
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && pathname === PAGE) {
    const asked = fromTheServer(request);
    event.waitUntil(asked.catch(() => {})); // an answer that comes too late may still tell of an upgrade
    event.respondWith(pageOrCopy(asked));
  } else if (OF_A_BUILD.test(pathname)) event.respondWith(copyOf(request.url).then((kept) => kept ?? fetch(request)));
});
