// Keeps a copy of the tablet's page and its files, which worker.js serves when the server cannot be reached.
// A copy is of one version and one pairing. The page goes in last, so that half a copy is never served.

const PAGE = "/tablet";
const CHECK_EVERY = 5000;
const PATIENCE = 30_000;
const workers = navigator.serviceWorker; // some private windows have none

/** The name of this page's copy. The pairing page has none. */
const own = document.querySelector("meta[name=offline-copy]")?.getAttribute("content");

/** @param {string} name @param {AbortSignal} signal */
async function copy(name, signal) {
  const cache = await caches.open(name);
  const answer = await fetch(PAGE, { signal, redirect: "error" });
  const page = await answer.text();
  if (!page.includes(`"${name}"`)) return; // upgraded or paired again meanwhile, so this page is about to go
  const named = [...document.querySelectorAll("link[href], script[src]")].map(
    (tag) => tag.getAttribute("href") ?? tag.getAttribute("src"),
  );
  const imported = await (await fetch(new URL("../../tablet-files.json", import.meta.url), { signal })).json();
  await cache.addAll([...new Set([...named, ...imported])].map((file) => new Request(file, { signal })));
  await cache.put(PAGE, new Response(page.replace("<html", "<html data-copy"), { headers: answer.headers }));
}

/** Makes the copy if there is none: the Wi-Fi may have failed the last try, or the browser cleared it. */
async function keep(/** @type {string} */ name) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    if (!(await workers.getRegistration(PAGE))) await workers.register("/tablet-worker.js", { scope: PAGE });
    if (!(await caches.match(PAGE, { ignoreVary: true }))) await copy(name, patience.signal);
  } catch (error) {
    console.warn("No offline copy yet.", error); // the tablet works without one
  }
  clearTimeout(timer);
  setTimeout(keep, CHECK_EVERY, name);
}

async function begin() {
  // On the pairing page this drops them all, or a slow first load could bring back the table of the last pairing.
  for (const name of await caches.keys()) if (name !== own) await caches.delete(name);
  if (own) keep(own);
}

if (workers) begin();
