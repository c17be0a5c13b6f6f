// The close of one gaming day: what is still open, who closed it, and any money that moved afterwards.

import { get } from "../../lib/net/api.js";
import { attempt, page } from "../../lib/net/commands.js";
import { confirm, toast } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dayAndTime, joined, ngettext, number, timeOfDay } from "../../lib/words.js";
import { countDrawer, verdictOf } from "../money/drawer.js";
import { kindOf, tenderName } from "../money/ledger.js";
import { card, folding, link, nothing, save, scrolling } from "../shared/parts.js";
import { inItsCurrency, settingRow, shortDay } from "./parts.js";

/** @param {string} title @param {Child[]} rows @param {Child} [more] */
const list = (title, rows, more) => rows.length > 0 && h(".stack", h("h3.label", title), h("", rows), more);

/**
 * Its owner may have counted it since the page was drawn. The same figures again would be recorded as over or short.
 * @param {string} day @param {api.UncountedDrawerView} drawer
 */
async function countIfStillOpen(day, drawer) {
  const { uncounted } = await get("/books/day", { day });
  if (uncounted.some((one) => one.drawer === drawer.drawer && one.currency === drawer.currency)) {
    return countDrawer(drawer, drawer);
  }
  toast(_("The drawer of %(cashier)s has been counted since.", drawer));
  await page.changed?.();
}

/** @param {string} day */
const drawerRow = (day) => (/** @type {api.UncountedDrawerView} */ drawer) =>
  settingRow(
    drawer.cashier,
    _("%(amount)s in cash on this day.", {
      amount: inItsCurrency(drawer.cash, drawer),
    }),
    button(_("Count it…"), () => attempt(() => countIfStillOpen(day, drawer))),
  );

/** @param {api.DrawerCountView} count */
const countRow = (count) =>
  settingRow(
    count.cashier,
    joined([timeOfDay(count.at), inItsCurrency(count.counted, count)]),
    h("span.pill", { class: count.over !== 0 && "grave" }, verdictOf(count)),
  );

/** @param {api.OwedView} person @param {api.UnpaidEventView} event */
function owedTo(person, event) {
  const values = { name: person.name, amount: inItsCurrency(Math.abs(person.owed), event) };
  if (person.held) return h("span.held", _("%(name)s: %(amount)s, held for an exclusion", values));
  if (person.refund) return _("%(name)s: %(amount)s to refund", values);
  return person.owed < 0 ? _("%(name)s: %(amount)s to take back", values) : _("%(name)s: %(amount)s", values);
}

/** @param {api.UnpaidEventView} event */
function unpaidRow(event) {
  const unlisted = event.count - event.people.length;
  const people = [
    ...event.people.map((person) => owedTo(person, event)),
    ...(unlisted ? [_("and %(count)s more", { count: number(unlisted) })] : []),
  ];
  return settingRow(
    _("%(name)s owes %(amount)s", { name: event.name, amount: inItsCurrency(event.owed, event) }),
    people.length ? people.map((one, i) => [i > 0 && " · ", one]) : _("It has not been awarded to anyone yet."),
    link(_("Money"), `/event/${event.tournament}/money`),
  );
}

/** @param {api.RunningView} event */
const runningRow = (event) =>
  settingRow(
    event.name,
    _("Its money counts on the day that it moves."),
    link(_("Floor"), `/event/${event.tournament}/floor`),
  );

/** @param {api.CloseView} close */
function closeRow(close) {
  const totals = close.totals.map((flows) =>
    joined([
      ngettext("%(count)s entry", "%(count)s entries", flows.entries),
      _("buy-ins %(amount)s", { amount: inItsCurrency(flows.buy_ins, flows) }),
      _("fees %(amount)s", { amount: inItsCurrency(flows.fees, flows) }),
      _("prizes paid %(amount)s", { amount: inItsCurrency(flows.prizes_paid, flows) }),
      _("net %(amount)s", { amount: inItsCurrency(flows.net, flows) }),
    ]),
  );
  return h(
    "",
    h("b", _("Closed by %(name)s, %(when)s", { name: close.by, when: dayAndTime(close.at) })),
    (totals.length ? totals : [_("No money had moved.")]).map(nothing),
  );
}

/** @param {api.DayView} day */
function movedSince({ since, since_count: count }) {
  const rows = since.map((line) => [
    h("a", { href: `/event/${line.tournament}/money` }, line.tournament_name),
    line.receipt,
    timeOfDay(line.at),
    kindOf(line),
    tenderName(line.tender),
    line.cashier,
    inItsCurrency(line.amount, line),
  ]);
  const headings = [_("Event"), `#${_("Receipt")}`, _("When"), _("What"), _("Tender"), _("Cashier"), `#${_("Amount")}`];
  return [
    h(
      "p.problem",
      ngettext("%(count)s receipt came after the close.", "%(count)s receipts came after the close.", count),
    ),
    scrolling(folding(headings, rows)),
    count > rows.length && nothing(_("These are the latest %(count)s.", { count: number(rows.length) })),
  ];
}

/** @param {api.DayView} day @param {boolean} open Whether anything is still to be dealt with. */
function askToClose({ day, ends_at: end }, open) {
  const text = [
    _("This day runs until %(end)s.", { end: dayAndTime(end) }),
    open && _("Some things are still open. They stay on the list until they are dealt with."),
    _("Your name and the day’s totals are recorded. Play and sales go on as before."),
  ];
  confirm(_("Close %(day)s", { day: shortDay(day) }), text.filter(Boolean).join(" "), _("Close the day"), () =>
    save("/books/close", { day }, _("The day is closed.")),
  );
}

/** @param {api.DayView} day */
export function closeOf(day) {
  const open = day.uncounted.length + day.unpaid.length + day.running.length > 0;
  const label = day.closes.length ? day.since_count > 0 && _("Close it again…") : _("Close the day…");
  const earlier = ngettext(
    "%(count)s earlier event also owes money. A longer period lists them, by event.",
    "%(count)s earlier events also owe money. A longer period lists them, by event.",
    day.more_unpaid,
  );
  return card(
    [_("Close of the day"), label && button(label, () => askToClose(day, open), "primary")],
    day.closes.map(closeRow),
    day.since_count > 0 && movedSince(day),
    list(_("Counted on this day"), day.counts.map(countRow)),
    list(_("Uncounted drawers"), day.uncounted.map(drawerRow(day.day))),
    list(_("Unpaid prizes and refunds"), day.unpaid.map(unpaidRow), day.more_unpaid > 0 && nothing(earlier)),
    list(_("Still running"), day.running.map(runningRow)),
    !open && nothing(_("Every drawer is counted, every prize is paid, and no event is running.")),
  );
}
