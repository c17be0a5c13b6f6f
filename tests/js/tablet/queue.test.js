// The tablet's queue, against a server that answers each request only when the test says so.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Queue } from "../../../static/js/tablet/queue.js";

/** Every request so far, oldest first. */
let requests;
/** The name under which this test's queue is saved. */
let store;
let queue;

beforeEach((context) => {
  requests = [];
  store = context.name;
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(globalThis, "fetch", (url, { headers, body }) => {
    const request = { path: url.replace("/api/v1", ""), key: headers["Idempotency-Key"], body: JSON.parse(body) };
    return new Promise((resolve, reject) => requests.push({ ...request, resolve, reject }));
  });
  queue = openPage();
});

afterEach(() => mock.reset());

/** Returns the queue of a newly loaded page. */
function openPage() {
  const opened = new Queue(store, () => {});
  opened.send();
  return opened;
}

/** Lets the queue do all that it can without a reply or a timer. */
const settle = () => new Promise(setImmediate);

function reply(status, body) {
  requests.at(-1).resolve({ headers: new Headers(), ok: status === 200, status, json: async () => body });
  return settle();
}

const accept = (version, more = {}) => reply(200, { version, summary: `Event ${version}`, undoable: true, ...more });
const refuse = (code, more = {}) => reply(409, { code, detail: `Refused: ${code}`, ...more });

function loseReply() {
  requests.at(-1).reject(new TypeError("Failed to fetch"));
  return settle();
}

function aSecondPasses() {
  mock.timers.tick(1000);
  return settle();
}

const tap = (command, body) => queue.add({ tournament: 7, command, body: { ...body, epoch: "e" }, label: command });
const deal = (hand) => tap("deal", { hand });
const bust = (...entries) => tap("bust", { players: entries.map((entry) => ({ entry })) });
const undo = () => queue.undo(0);

/** The last word of each request's path, such as "deal" or "cancel". */
const sent = () => requests.map(({ path }) => path.split("/").at(-1));
const waiting = () => queue.unsent.map(({ command }) => command);

test("taps are sent one at a time, in order, each under its own key", async () => {
  deal(1);
  bust(5);
  deal(2);
  await settle();
  assert.deepEqual(sent(), ["deal"]);
  for (const version of [11, 12, 13]) await accept(version);
  assert.deepEqual(
    requests.map(({ path, body }) => [path, body]),
    [
      ["/tournaments/7/deal", { hand: 1, epoch: "e" }],
      ["/tournaments/7/bust", { players: [{ entry: 5 }], epoch: "e" }],
      ["/tournaments/7/deal", { hand: 2, epoch: "e" }],
    ],
  );
  assert.equal(new Set(requests.map(({ key }) => key)).size, 3);
  assert.deepEqual(waiting(), []);
});

for (const [trouble, happen] of Object.entries({
  "a lost reply": loseReply,
  "a server error": () => reply(503, {}),
  "too many requests": () => reply(429, {}),
  "a clash with another command": () => refuse("clash"),
})) {
  test(`after ${trouble}, the tap is sent again under the same key a second later`, async () => {
    bust(5);
    deal(1);
    await happen();
    assert.deepEqual(sent(), ["bust"]);
    await aSecondPasses();
    await accept(11);
    assert.deepEqual(sent(), ["bust", "bust", "deal"]);
    assert.equal(requests[1].key, requests[0].key);
  });
}

test("a reload keeps the waiting taps and their keys, and does not repeat a finished one", async () => {
  deal(1);
  await accept(11);
  bust(5);
  deal(2);
  queue = openPage();
  await accept(12);
  assert.deepEqual(sent(), ["deal", "bust", "bust", "deal"]);
  assert.equal(requests[2].key, requests[1].key);
});

test("a finished tap stays until the view has caught up with it", async () => {
  deal(1);
  await accept(11);
  queue.seen(7, "e", 10);
  assert.equal(queue.taps.length, 1);
  queue.seen(7, "e", 11);
  assert.equal(queue.taps.length, 0);
});

test("a tap that is true already is dropped, and Undo does not reach past it", async () => {
  bust(5);
  await accept(11);
  deal(1);
  await refuse("already_dealt");
  undo();
  deal(2);
  assert.deepEqual(sent(), ["bust", "deal", "deal"]);
  assert.equal(requests[2].body.hand, 2);
});

test("a bust that is partly true already is sent again for the others, under a new key", async () => {
  bust(5, 6);
  deal(1);
  await refuse("already_out", { entry: 5 });
  assert.deepEqual(requests[1].body.players, [{ entry: 6 }]);
  assert.notEqual(requests[1].key, requests[0].key);
});

test("any other refusal stops the queue, even across a reload, until the tap is dropped", async () => {
  bust(5);
  deal(1);
  await refuse("not_at_table");
  await aSecondPasses();
  queue = openPage();
  assert.deepEqual(sent(), ["bust"]);
  assert.equal(queue.unsent[0].refusal, "Refused: not_at_table");
  queue.drop([queue.unsent[0]]);
  assert.deepEqual(sent(), ["bust", "deal"]);
});

test("a tablet that is no longer paired goes to the pairing page and keeps its taps", async () => {
  const visited = [];
  globalThis.location = { assign: (path) => visited.push(path) };
  bust(5);
  await reply(401, {});
  assert.deepEqual(visited, ["/pair"]);
  queue = openPage();
  assert.deepEqual(sent(), ["bust", "bust"]);
});

test("a hand recorded with other blinds is doubted until the dealer has checked it", async () => {
  deal(4);
  await accept(11, { as_shown: false });
  queue = openPage();
  assert.equal(queue.doubt, 4);
  queue.noDoubt();
  assert.equal(openPage().doubt, null);
});

test("a tab sends and saves nothing once another has taken over", async () => {
  deal(1);
  bust(5);
  dispatchEvent(Object.assign(new Event("storage"), { key: `tab:${store}` }));
  await accept(11);
  assert.deepEqual(sent(), ["deal"]);
  queue = openPage();
  assert.deepEqual(waiting(), ["deal", "bust"]);
});

test("Undo drops a tap that was never sent, and the server hears nothing of it", async () => {
  deal(1);
  bust(5);
  undo();
  await accept(11);
  assert.deepEqual([sent(), waiting()], [["deal"], []]);
});

test("Undo drops a refused tap", async () => {
  bust(5);
  await refuse("not_at_table");
  undo();
  assert.deepEqual([sent(), waiting()], [["bust"], []]);
});

test("Undo of a finished tap asks the server to undo its version, once, and skips a call to the floor", async () => {
  bust(5);
  await accept(11);
  tap("call", {});
  await accept(12);
  undo();
  undo();
  await accept(13, { undoable: false });
  assert.deepEqual(sent(), ["bust", "call", "undo"]);
  assert.deepEqual(requests[2].body, { version: 11, epoch: "e" });
});

test("Undo of a tap in flight undoes it when its reply comes", async () => {
  bust(5);
  undo();
  await accept(11);
  assert.deepEqual(sent(), ["bust", "undo"]);
  assert.equal(requests[1].body.version, 11);
});

test("Undo after a lost reply cancels the key, which is enough if the tap never arrived", async () => {
  bust(5);
  await loseReply();
  undo();
  await aSecondPasses();
  assert.deepEqual(requests[1].body, { key: requests[0].key });
  await reply(200, { done: null });
  assert.deepEqual([sent(), waiting()], [["bust", "cancel"], []]);
});

test("Undo after a lost reply undoes a tap that did arrive, before any later tap", async () => {
  bust(5);
  await loseReply();
  undo();
  deal(1);
  queue = openPage();
  await reply(200, { done: { version: 11, summary: "5 is out" } });
  await accept(12, { undoable: false });
  assert.deepEqual(sent(), ["bust", "cancel", "undo", "deal"]);
  assert.equal(requests[2].body.version, 11);
});

/** Counts the faults that the page announces from now on. */
function faults() {
  mock.method(console, "error", () => {});
  const announce = mock.fn();
  addEventListener("fault", announce);
  return () => announce.mock.callCount();
}

test("a fault in sending is announced as the page's own, and the tap is neither refused nor lost", async () => {
  const announced = faults();
  const broken = mock.method(globalThis, "AbortController", function fails() {
    throw new TypeError("Not a constructor");
  });
  bust(5);
  await settle();
  assert.deepEqual([announced(), queue.unsent.map((tap) => tap.refusal), sent()], [1, [undefined], []]);
  broken.mock.restore();
  await aSecondPasses();
  await accept(8);
  assert.deepEqual([announced(), queue.unsent, sent()], [1, [], ["bust"]]);
});

test("taps go on being sent while the screen cannot be drawn", async () => {
  const announced = faults();
  queue = new Queue(`${store}, broken`, () => null.draw());
  deal(1);
  deal(2);
  await accept(8);
  await accept(9);
  assert.deepEqual([announced() > 0, queue.unsent, sent()], [true, [], ["deal", "deal"]]);
});

test("a lost reply is no fault of the page's", async () => {
  const announced = faults();
  deal(1);
  await loseReply();
  assert.equal(announced(), 0);
});
