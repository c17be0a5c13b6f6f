// The to-do list, most urgent first. Each item is a sentence and one button.

import { reasonForACall } from "../../lib/calls.js";
import { isTracked, now } from "../../lib/clock.js";
import { post } from "../../lib/net/api.js";
import { act, attempt, here, may, mayUndo, print, undoLogged } from "../../lib/net/commands.js";
import { isStud } from "../../lib/stakes.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { arrange, button, facts, h, paint, write } from "../../lib/ui/dom.js";
import { _, isOver, joined, money, ngettext, number, pgettext, timeOfDay } from "../../lib/words.js";
import { floor, played } from "../state.js";
import { awardBounty } from "../tasks/busts.js";
import { gather } from "../tasks/gather.js";
import { lastHands } from "../tasks/menus.js";
import { round } from "../tasks/rounds.js";
import { breakTables, moveSlip, tableMenu } from "../tasks/table.js";
import { drawAlert } from "./alert.js";
import { excluded } from "./excluded.js";
import { does, opens, someOf } from "./items.js";
import { nextStep, tablesToOpen } from "./sizes.js";
import { endTournament, stage, whyNothing } from "./stage.js";

const LATE_AFTER = 3 * 60_000;
const CLAIM_LASTS = 10 * 60_000;
const MOST_OF_A_KIND = 12;

/** @typedef {import("./items.js").Item} Item */

/** @param {Floor} data @returns {Item[]} */
const calls = (data) =>
  data.calls.map(({ table, reason, at }) => ({
    key: `call:${table}`,
    text: _("Table %(table)s calls the floor.", { table }),
    why: joined([reasonForACall(reason), timeOfDay(at)]),
    go: does("close-call", pgettext("settle a call", "Close"), { table }),
    urgent: true,
    claimable: true,
  }));

/** @param {Floor} data @returns {Item[]} */
const halts = (data) =>
  data.halted.map((table) => ({
    key: `halt:${table}`,
    text: _("Table %(table)s has stopped: it is 3 or more short.", { table }),
    go: does("waive-halt", _("Play on"), { table }),
    urgent: true,
  }));

/** @param {Table | undefined} from @returns {string} */
function whyThem(from) {
  if (floor.data.stud_only) return _("Stud is balanced by seat.");
  return isStud(from?.next?.game) ? _("Big blind by the frozen button.") : _("Next big blind.");
}

/** @param {api.BalanceOrder} order @returns {Item} */
function balance(order) {
  const [from, to] = [floor.tables.get(order.from_table), floor.tables.get(order.to_table)];
  const sizes = { ...order, short: to?.seats.length, full: from?.seats.length };
  const item = { key: `balance:${order.from_table}`, claimable: true };
  const counts = _("Table %(to_table)s has %(short)s, table %(from_table)s has %(full)s.", sizes);
  const limit = floor.data.sizes;
  const over = limit && !limit.tables_to_open && (sizes.full ?? 0) > limit.in_force;
  const why = over ? `${counts} ${_("Play is %(in_force)s-handed.", limit)}` : counts;
  const pick = () => {
    Object.assign(floor, { picking: order, chosen: null });
    floor.redraw();
  };
  // With no blinds, an order does not depend on any hand being recorded.
  const known = (/** @type {Table | undefined} */ table) =>
    table && (floor.data.stud_only || isTracked(table, played()));
  if (!known(from)) {
    const text = _("Move table %(from_table)s's next big blind to table %(to_table)s.", order);
    return { ...item, text, why, go: ["move", _("Pick the seats"), pick] };
  }
  const { entry, from_table, to_table } = order;
  if (!known(to)) {
    const text = _("Move %(name)s from table %(from_table)s, seat %(from_seat)s to table %(to_table)s.", order);
    const pickOne = () => {
      Object.assign(floor, { picking: order, chosen: entry });
      floor.redraw();
    };
    return { ...item, text, why, go: ["move", _("Pick the seat"), pickOne] };
  }
  return {
    ...item,
    text: _(
      "Move %(name)s from table %(from_table)s, seat %(from_seat)s to table %(to_table)s, seat %(to_seat)s.",
      order,
    ),
    why: `${whyThem(from)} ${why}`,
    go: ["move", _("Moved"), () => act("move", { entry, from_table, to_table }, () => moveSlip(entry))],
  };
}

/** @param {Floor} data @returns {Item[]} */
function orders(data) {
  const due = data.orders.filter((order) => order.kind === "break").map((order) => order.from_table);
  const final = data.players_left <= data.settings.final_table_size;
  return data.orders.slice(0, MOST_OF_A_KIND).flatMap((order) => {
    if (order.kind === "balance") return [balance(order)];
    if (order.kind === "redraw") {
      const text = final ? _("Draw the final table.") : _("Redraw all seats.");
      const draw = () => act("redraw", {}, () => [[_("Print seats"), () => print("by-name")]]);
      return [{ key: "redraw", text, go: ["redraw", pgettext("draw seats", "Draw"), draw] }];
    }
    if (order.kind !== "break") return [];
    /** @type {Item} */
    const item = {
      key: `break:${order.from_table}`,
      text: _("Break table %(from_table)s.", order),
      why: _("The field fits on fewer tables."),
      go: ["break-table", pgettext("close a table", "Break"), () => breakTables([order.from_table])],
      claimable: true,
    };
    if (due.length > 1 && due[0] === order.from_table) {
      item.or = [["break-table", _("Break all %(count)s", { count: due.length }), () => breakTables(due)]];
    }
    return [item];
  });
}

/** @returns {Item[]} */
const latecomers = () =>
  [...floor.tables.values()].flatMap((table) =>
    table.seats
      .filter((seat) => seat.since && (!table.tablet || now() - Date.parse(seat.since) > LATE_AFTER))
      .map(({ entry, name, since = "" }) => ({
        key: `late:${entry}`,
        text: _("%(name)s has not arrived at table %(table)s.", { name, table: table.number }),
        why: _("Sent at %(time)s.", { time: timeOfDay(since) }),
        go: does("arrive", _("Check in"), { entry }),
        or: [does("arrive", _("Chips only"), { entry, absent: true })],
        claimable: true,
      })),
  );

/** @param {Floor} data @returns {Item[]} */
function alternates(data) {
  const [first] = data.alternates;
  if (!first) return [];
  const { entry } = first;
  const open = does("open-table", _("Open a table for them"), { seat_alternates: true });
  const why = ngettext("%(count)s alternate is waiting.", "%(count)s alternates are waiting.", data.alternate_count);
  if (!data.free_seats) return [{ key: "alternates", text: why, why: _("No seat is free."), go: open }];
  const or = [does("skip-alternate", _("Skip"), { entry })];
  if (!first.called) or.unshift(does("call-alternate", pgettext("call an alternate", "Call"), { entry }));
  if (data.alternate_count > data.free_seats) or.push(open);
  return [
    {
      key: "alternates",
      text: _("Seat %(name)s.", first),
      why,
      go: does("seat", pgettext("verb", "Seat"), { entry }),
      or,
    },
  ];
}

/** @param {Floor} data @returns {Item[]} */
function suggestions(data) {
  /** @type {Record<string, Omit<Item, "key">>} */
  const known = {
    "hand-for-hand": {
      text: _("One more out, and everyone is paid."),
      go: does("hand-for-hand", _("Go hand-for-hand"), { on: true }),
    },
    "last-hands": {
      text: _("The day's play is nearly done."),
      go: ["last-hands", _("Draw the last hands"), lastHands],
    },
    end: { text: _("Everyone left has won a seat."), go: ["end", _("End the satellite"), endTournament] },
    "next-day": { text: _("Everyone has bagged."), go: does("next-day", _("Draw the next day")) },
    "next-round": { text: _("Every table has its winner."), go: does("next-round", _("Draw the next round")) },
    gather: { text: _("A flight has finished."), go: ["gather", _("Gather"), gather] },
  };
  return data.suggestions.flatMap((key) => (known[key] ? [{ key, ...known[key] }] : []));
}

/** @param {Floor} data @returns {Item[]} */
function chipsAndMoney(data) {
  /** @type {Item[]} */
  const items = data.unclaimed_bounties.map((out) => ({
    key: `bounty:${out.entry}`,
    text: _("Who knocked out %(name)s?", out),
    why: _("The bounty is %(amount)s.", { amount: money(out.bounty) }),
    go: ["award-bounty", _("Award"), () => awardBounty(out.entry, out.name, out.table)],
  }));
  const count = data.chip_count;
  if (count) {
    const off = Math.abs(count.difference);
    const wrong =
      count.difference > 0
        ? ngettext("The count is %(count)s chip over.", "The count is %(count)s chips over.", off)
        : ngettext("The count is %(count)s chip short.", "The count is %(count)s chips short.", off);
    const sums = _("%(counted)s counted, of %(all)s in play.", {
      counted: number(count.counted),
      all: number(data.chips_in_play),
    });
    const left = _("Not counted yet: %(tables)s.", { tables: someOf(count.uncounted, count.tables_left) });
    items.push({
      key: "count",
      text: count.flagged ? wrong : count.tables_left ? _("Chips are being counted.") : _("The chips add up."),
      why: count.tables_left ? `${sums} ${left}` : sums,
      urgent: count.flagged,
      go: count.tables_left
        ? ["count", _("Table %(table)s…", { table: count.uncounted[0] }), () => tableMenu(count.uncounted[0])]
        : data.counting
          ? does("call-count", _("End the count"), { on: false })
          : undefined,
    });
  }
  if (data.prize_problem)
    items.push({ key: "prizes", text: data.prize_problem, go: opens("prizes", _("Prizes"), "money") });
  return items;
}

const list = h("ol.todo.of-seats");
const nothing = h("li.quiet");
const latest = h("ol.latest");
export const todo = h("section.stack", h("h2.label", _("To do")), list, h("h2.label", _("Latest")), latest);

/** @type {Map<string, {element: HTMLElement, item: Item}>} */
let shown = new Map();

export const doTheFirst = () =>
  /** @type {HTMLElement | null} */ (list.firstElementChild?.querySelector(".primary"))?.click();

/** @param {Item} item @param {string | undefined} holder */
function drawItem(item, holder) {
  // The buttons outlive a redraw, so they look up the item as it is now.
  const current = () => shown.get(item.key)?.item;
  const claim = () => attempt(() => post(`${here}/claim`, { item: item.key, on: !holder }));
  return [
    h("p", item.text),
    item.why && h("small", item.why),
    h(
      ".row",
      item.go && may(item.go[0]) && button(item.go[1], () => current()?.go?.[2](), "primary"),
      buttons((item.or ?? []).map(([needs, label], i) => may(needs) && [label, () => current()?.or?.[i][2]()])),
      holder && h("span.pill", _("%(name)s is on it", { name: holder })),
      item.claimable &&
        (!holder || holder === facts.me) &&
        button(holder ? _("Give back") : _("I'm on it"), claim, "plain"),
    ),
  ];
}

export function drawTodo() {
  const { data } = floor;
  const kinds = isOver(data.status) ? [] : [calls, halts, round, tablesToOpen, orders, latecomers, alternates];
  const due = data.status === "cancelled" ? [stage] : [...kinds, suggestions, stage, chipsAndMoney];
  const items = [excluded, ...due].flatMap((kind) => kind(data).slice(0, MOST_OF_A_KIND));
  shown = new Map(items.map((item) => [item.key, { item, element: shown.get(item.key)?.element ?? h("li") }]));
  for (const { item, element } of shown.values()) {
    const claim = data.claims[item.key];
    const holder = claim && now() - claim.at < CLAIM_LASTS ? claim.by : undefined;
    element.dataset.about = `${item.key} ${item.text}`;
    element.classList.toggle("urgent", Boolean(item.urgent));
    paint(element, [item, holder], () => drawItem(item, holder));
  }
  if (!items.length) write(nothing, `${whyNothing(data)} ${nextStep(data)}`.trim());
  arrange(list, items.length ? [...shown.values()].map(({ element }) => element) : [nothing]);
  drawAlert([...shown.values()].filter(({ item }) => item.urgent));
  paint(latest, data.latest, () =>
    data.latest.map((event) =>
      h(
        "li",
        { "data-about": event.version },
        h(event.undone ? "s" : "span", event.summary),
        mayUndo(event) && button(_("Undo"), () => undoLogged(event), "plain"),
      ),
    ),
  );
}
