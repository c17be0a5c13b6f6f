// The few browser globals that the modules under test touch. Node loads this file first, with `--import`.

import { setMaxListeners } from "node:events";

const events = new EventTarget();
setMaxListeners(0, events); // every queue that a test makes adds a listener
const stored = Object.create({
  getItem: (key) => stored[key] ?? null,
  setItem: (key, value) => Object.assign(stored, { [key]: value }),
});

Object.assign(globalThis, {
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  django: {
    gettext: (text) => text,
    pgettext: (_context, text) => text,
    ngettext: (one, many, count) => (count === 1 ? one : many),
  },
  document: { cookie: "", documentElement: { lang: "en" }, getElementById: () => null, querySelectorAll: () => [] },
  localStorage: stored,
  MutationObserver: class {
    observe() {}
  },
});
