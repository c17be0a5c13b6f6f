// The tablet's queue across a take-over, against a model of the server's keys, epochs and versions.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { withFinished } from "../../../static/js/tablet/lost.js";
import { Queue } from "../../../static/js/tablet/queue.js";

class Server {
  epoch = "first";
  /** What it has done. An event's version is its position, from 1. */
  log = [];
  cuts = {};
  /** How many more requests get a reply. The next is done, but its reply is lost. */
  replies = Infinity;
  refuses = () => null;
  requests = 0;

  takeOver(version, epoch = "second") {
    this.cuts[this.epoch] = version;
    Object.assign(this, { epoch, log: this.log.slice(0, version), replies: Infinity });
  }

  answer(command, key, body) {
    const replyOf = (event) => ({ version: this.log.indexOf(event) + 1, summary: event.command, undoable: true });
    const known = this.log.find((event) => event.key === (command === "cancel" ? body.key : key));
    if (command === "cancel") return { done: known ? replyOf(known) : null };
    if (known) return known.body.epoch === body.epoch ? replyOf(known) : { code: "key_reused" };
    if (body.epoch !== this.epoch) {
      const version = this.cuts[body.epoch];
      return { code: "wrong_epoch", taken_over: version === undefined ? undefined : { epoch: this.epoch, version } };
    }
    if (command === "undo" && body.version > this.log.length) return { code: "no_such_version" };
    const code = this.refuses(command, body);
    if (code) return { code, entry: body.players?.[0].entry };
    this.log.push({ command, key, body });
    return replyOf(this.log.at(-1));
  }
}

let server;
let store;
let queue;
/** The epoch that the tablet's view is of. */
let epoch;

beforeEach((context) => {
  [server, store, epoch] = [new Server(), context.name, "first"];
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  mock.method(globalThis, "fetch", async (url, { headers, body }) => {
    server.requests++;
    if (server.replies < 0) throw new TypeError("Failed to fetch");
    const reply = server.answer(url.split("/").at(-1), headers["Idempotency-Key"], JSON.parse(body));
    if (server.replies-- === 0) throw new TypeError("Failed to fetch");
    const json = async () => ({ detail: reply.code, ...reply });
    return { headers: new Headers(), ok: !reply.code, status: reply.code ? 409 : 200, json };
  });
  queue = null;
  reload();
});

afterEach(() => mock.reset());

function reload() {
  if (queue) queue.inCharge = false;
  queue = new Queue(store, () => {});
  queue.send();
}

async function aSecondPasses() {
  await new Promise(setImmediate);
  mock.timers.tick(1000);
  await new Promise(setImmediate);
}

/** The socket brings the server's view. */
function look(view = {}) {
  epoch = server.epoch;
  queue.compare(
    { tournament: { id: 7 }, open: true, hand: 99, seats: [], call: "", ...view },
    epoch,
    server.log.length,
  );
  queue.seen(7, epoch, server.log.length);
  return aSecondPasses();
}

function tap(command, body = {}) {
  queue.add({ tournament: 7, command, body: { ...body, epoch }, label: command });
  return aSecondPasses();
}

const deal = (hand) => tap("deal", { hand, tapped: { seen: server.log.length, seated: [] } });
const bust = (entry) => tap("bust", { players: [{ entry }], at: `when ${entry} went out` });

function undo() {
  queue.undo(0);
  return aSecondPasses();
}

const lose = () => Object.assign(server, { replies: -1 });
const done = () =>
  server.log.map(({ command, body }) =>
    [command, body.hand ?? body.players?.[0].entry ?? body.version].join(" ").trim(),
  );

async function play() {
  await deal(1);
  await bust(5);
  await deal(2);
  await look();
}

for (const cut of [0, 1, 2, 3]) {
  test(`a copy with ${cut} of three taps gets the others once, in order, under their keys and with their times`, async () => {
    await play();
    const before = server.log;
    server.takeOver(cut);
    await look();
    await look();
    assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2"]);
    const kept = (log) => log.map(({ key, body }) => [key, body.at]);
    assert.deepEqual(kept(server.log), kept(before));
    assert.deepEqual(queue.taps, []);
  });
}

test("nothing that is sent again claims to have seen a version that the copy lacked", async () => {
  await play();
  await tap("time-bank", { seen: 3 });
  server.takeOver(1);
  await look();
  assert.deepEqual([server.log[2].body.tapped.seen, server.log[3].body.seen], [1, 1]);
});

test("a waiting tap learns of the take-over with no socket, and goes behind the lost ones", async () => {
  await play();
  lose();
  await bust(6);
  server.takeOver(1);
  await aSecondPasses();
  await deal(3); // from the old view still
  assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2", "bust 6", "deal 3"]);
});

test("a tap made in the new epoch does not overtake, even after a reload", async () => {
  await play();
  server.takeOver(1);
  lose();
  await look();
  await deal(3);
  server.replies = Infinity;
  reload();
  await aSecondPasses();
  assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2", "deal 3"]);
});

for (const replies of [0, 1, 2, 3]) {
  test(`a reload after ${replies} replies of the new server loses and doubles nothing`, async () => {
    await play();
    server.takeOver(0);
    server.replies = replies;
    await look();
    server.replies = Infinity;
    reload();
    await look();
    assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2"]);
  });
}

test("a tap whose reply was lost, but which the copy has, is not done again and can be undone", async () => {
  await deal(1);
  server.replies = 0;
  await bust(5);
  server.takeOver(2);
  await look();
  await undo();
  assert.deepEqual(done(), ["deal 1", "bust 5", "undo 2"]);
});

for (const [when, before] of Object.entries({ done: () => {}, waiting: lose })) {
  test(`a lost tap and its undo, ${when}, are both dropped, though another event now has that version`, async () => {
    await deal(1);
    await bust(5);
    before();
    await undo();
    await deal(2);
    server.takeOver(1);
    server.log.push({ command: "pause", body: {} });
    await look();
    assert.deepEqual(done(), ["deal 1", "pause", "deal 2"]);
  });
}

test("a lost undo of a tap that the copy has is sent again", async () => {
  await bust(5);
  await undo();
  await look({ seats: [{ entry: 5 }] });
  server.takeOver(1);
  await look();
  assert.deepEqual(done(), ["bust 5", "undo 1"]);
});

test("a lost tap whose undo was refused stands", async () => {
  await bust(5);
  server.refuses = (command) => command === "undo" && "blocked";
  await undo();
  server.takeOver(0);
  await look();
  assert.deepEqual([done(), queue.unsent.map((tap) => tap.refusal)], [["bust 5"], ["blocked"]]);
});

for (const cut of [0, 1]) {
  test(`Undo names the last tap's version on the new server, whose copy had ${cut} of it`, async () => {
    await bust(5);
    server.takeOver(cut);
    server.log.push({ command: "pause", body: {} });
    await look();
    await undo();
    assert.deepEqual(done(), cut ? ["bust 5", "pause", "undo 1"] : ["pause", "bust 5", "undo 2"]);
  });

  test(`a withdrawn tap is taken back from a copy that had ${cut} of it`, async () => {
    server.replies = 0;
    await bust(5);
    await undo();
    server.takeOver(cut);
    await look();
    assert.deepEqual([done(), queue.unsent], [cut ? ["bust 5", "undo 1"] : [], []]);
  });
}

test("a bust and a hand that the floor has undone, and a call that it has answered, do not come back", async () => {
  await tap("call");
  await play();
  await look({ seats: [{ entry: 5 }], hand: 1, call: null });
  await tap("call");
  await look();
  server.takeOver(0);
  await look();
  assert.deepEqual(done(), ["deal 1", "call"]);
});

test("a view that is older than a tap says nothing against it", async () => {
  await bust(5);
  queue.compare({ tournament: { id: 7 }, seats: [{ entry: 5 }] }, epoch, 0);
  server.takeOver(0);
  await look();
  assert.deepEqual(done(), ["bust 5"]);
});

test("a bust that the floor has entered again is dropped without a word", async () => {
  await play();
  server.takeOver(1);
  server.refuses = (command) => command === "bust" && "already_out";
  await look();
  assert.deepEqual([done(), queue.unsent], [["deal 1", "deal 2"], []]);
});

test("a bust of an entry that the copy lacks is shown as not recorded, and the rest wait", async () => {
  await play();
  server.takeOver(1);
  server.refuses = (command) => command === "bust" && "no_such_entry";
  await look();
  assert.deepEqual([done(), queue.unsent.map((tap) => tap.refusal)], [["deal 1"], ["no_such_entry", undefined]]);
});

for (const seconds of [5, 20]) {
  test(`a check-in ${seconds < 15 ? "waits" : "does not wait"} ${seconds} seconds for the other table's tablet`, async () => {
    await tap("arrive");
    server.takeOver(0);
    server.refuses = () => "stale";
    await look();
    for (let second = 0; second < seconds; second++) await aSecondPasses();
    server.refuses = () => null;
    await aSecondPasses();
    assert.deepEqual(
      [done(), queue.unsent.map((tap) => tap.refusal)],
      seconds < 15 ? [["arrive"], []] : [[], ["stale"]],
    );
  });
}

test("a lost break of the table is not drawn a second time", async () => {
  await tap("break-table");
  server.takeOver(0);
  await look();
  assert.deepEqual(done(), []);
  assert.match(queue.unsent[0].refusal, /The floor must move each player/);
});

for (const seen of [true, false]) {
  test(`two take-overs lose nothing, with the first ${seen ? "seen" : "slept through"}`, async () => {
    await play();
    server.takeOver(1);
    if (seen) await look();
    server.takeOver(seen ? 2 : 1, "third");
    await look();
    assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2"]);
  });
}

test("after a restore nothing is sent again or can be undone, and a waiting tap is refused", async () => {
  await deal(1);
  await bust(5);
  lose();
  await deal(2);
  server.takeOver(0);
  server.cuts = {};
  await look();
  assert.deepEqual([done(), queue.undoable], [[], null]);
  assert.deepEqual(
    queue.taps.map((tap) => tap.refusal),
    ["wrong_epoch"],
  );
});

test("a refusal that says nothing of the epoch makes it forget nothing", async () => {
  await play();
  server.takeOver(0);
  const refusing = mock.method(server, "answer", () => ({ code: "csrf" }));
  await look();
  refusing.mock.restore();
  await look();
  assert.deepEqual(done(), ["deal 1", "bust 5", "deal 2"]);
});

test("it asks about an epoch once, and never while that lasts", async () => {
  await play();
  assert.equal(server.requests, 3);
  server.takeOver(3);
  await look();
  await look();
  await deal(3);
  assert.equal(server.requests, 5);
});

test("another pairing's finished taps are not sent", async () => {
  await play();
  server.takeOver(0);
  store += ", paired again";
  reload();
  await look();
  assert.deepEqual(done(), []);
});

test("only the latest 250 taps of the last day are kept", () => {
  const hands = Array.from({ length: 300 }, (_, hand) => ({ key: String(hand), at: 1 + hand, body: { hand } }));
  const kept = hands.reduce(withFinished, []);
  assert.deepEqual(kept, hands.slice(50));
  assert.equal(withFinished(kept, { key: "next day", at: 25 * 3_600_000, body: {} }).length, 1);
});
