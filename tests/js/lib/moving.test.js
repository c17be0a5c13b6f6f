// When a page leaves for the other computer, and what it takes along.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { hasLeft, noteLeaving, noteTheTerm, pack, putAway, unpack } from "../../../static/js/lib/moving/luggage.js";
import { laterTerm, partnersOrigin } from "../../../static/js/lib/moving/partner.js";
import { facts, kept } from "../../../static/js/lib/ui/dom.js";

const TABLET = { is_tablet: true, name: "device:3" };
const FLO = { is_tablet: false, name: "Flo" };
const QUEUE = { taps: [{ key: "k", at: 1, label: "Hand 1", body: {} }] };
const EVERYTHING = {
  "taps:device:3": QUEUE,
  "finished-taps": { taps: [] },
  "taps:device:4": QUEUE,
  "tab:taps:device:3": "a tab",
  "draft Flo /event/1/desk sale": { value: "Zoë #1 100%" },
  "draft Dana /event/1/desk sale": { value: "hers" },
};

/** Makes the storage hold just these. */
function store(values) {
  for (const key of kept.keys()) delete localStorage[key];
  for (const [key, value] of Object.entries(values)) kept.set(key, value);
}

beforeEach(() => {
  store({});
  globalThis.location = new URL("http://old.test:8000/tablet");
  facts.standby = { origins: ["http://new.test:8000"], family: "ours", term: 5, notice: "own", holder: TABLET };
});

afterEach(() => mock.reset());

for (const [holder, keys] of [
  [TABLET, ["finished-taps", "taps:device:3"]],
  [FLO, ["draft Flo /event/1/desk sale"]],
]) {
  test(`${holder.name} packs only its own, and is given only its own`, () => {
    store(EVERYTHING);
    const own = Object.fromEntries(keys.map((key) => [key, EVERYTHING[key]]));
    assert.deepEqual(unpack(pack(holder, "p", "/a?b#c")), { to: "/a?b#c", permit: "p", stored: own });
    store({});
    putAway(EVERYTHING, { holder, admitted: true, term: 9 });
    const arrived = kept.keys().filter((key) => !key.startsWith("term:"));
    assert.deepEqual(arrived.sort(), keys);
  });
}

test("a draft that is too long for an address stays behind", () => {
  store({ "draft Flo long": "x".repeat(1_000_000), "draft Flo short": "y" });
  assert.deepEqual(unpack(pack(FLO, "p", "/")).stored, { "draft Flo short": "y" });
});

test("luggage replaces what an earlier term left here, but never what this one has stored", () => {
  store({ "taps:device:3": "of term 5" });
  noteTheTerm(TABLET, 5);
  putAway({ "taps:device:3": "brought" }, { holder: TABLET, admitted: true, term: 9 });
  assert.equal(kept.get("taps:device:3"), "brought");
  noteTheTerm(TABLET, 5); // an old offline copy opens
  putAway({ "taps:device:3": "brought again" }, { holder: TABLET, admitted: true, term: 9 });
  assert.equal(kept.get("taps:device:3"), "brought");
});

test("of a pairing that the new server lacks, only the labels of the waiting taps are kept", () => {
  putAway(EVERYTHING, { holder: TABLET, admitted: false, term: 9 });
  putAway(EVERYTHING, { holder: FLO, admitted: false, term: 9 });
  assert.deepEqual(kept.keys(), ["taps:device:3 before 9"]);
  assert.deepEqual(kept.get(kept.keys()[0]), { taps: [{ at: 1, label: "Hand 1" }] });
});

test("the way on is always a path of the server's own", () => {
  for (const to of ["https://other.test/", "//other.test/", "/\\other.test", "@other.test", ".other.test", 7, null]) {
    const path = unpack(encodeURIComponent(JSON.stringify({ to }))).to;
    assert.equal(new URL(location.origin + path).origin, location.origin);
  }
  for (const fragment of ["", "%", "null"]) assert.deepEqual(unpack(fragment), { to: "/", permit: "", stored: {} });
});

test("a tablet has left until its page is of that term or a later one", () => {
  assert.equal(hasLeft(), false);
  noteLeaving(9);
  assert.equal(hasLeft(), true);
  facts.standby.term = 9;
  assert.equal(hasLeft(), false);
});

for (const [page, origins, wanted] of [
  ["http://old.test", ["http://new.test:80", "https://new.test:80"], "http://new.test"],
  ["https://old.test:80", ["http://new.test:80", "https://new.test:80"], "https://new.test:80"],
  ["https://old.test", ["http://new.test"], undefined],
  ["https://both.test:8000", ["http://both.test:8000", "https://both.test:8000"], undefined],
]) {
  test(`a page of ${page} with the partner ${origins[0]} asks ${wanted ?? "nobody"}`, () => {
    globalThis.location = new URL(page);
    facts.standby.origins = origins;
    assert.equal(partnersOrigin(), wanted);
  });
}

for (const [what, other, term, told] of [
  ["a standby", { duty: "standby", term: 9 }, null, []],
  ["a replaced server", { duty: "replaced", term: 1 }, null, []],
  ["another venue's server", { family: "theirs", term: 9 }, null, []],
  ["a server that is about to restart", { term: 9, restarting: true }, null, []],
  ["a server of the same term", { term: 5 }, null, []],
  ["a server of an earlier term", { term: 1 }, null, [["new.test:8000", "own"]]],
  ["a server of a later term", { term: 9 }, 9, [["old.test:8000", "its"]]],
]) {
  test(`a page that meets ${what} ${term ? "leaves" : "stays"}, and carries ${told.length} notices`, async () => {
    const notices = [];
    mock.method(globalThis, "fetch", async (url, { body }) => {
      if (!body) return { json: async () => ({ duty: "server", family: "ours", notice: "its", ...other }) };
      notices.push([new URL(url).host, JSON.parse(body).notice]);
      throw new TypeError("Failed to fetch");
    });
    assert.deepEqual([await laterTerm("http://new.test:8000"), notices], [term, told]);
  });
}
