// A league's fund and its final, on the league's page.

import { get, post } from "../../lib/net/api.js";
import { attempt, command, may } from "../../lib/net/commands.js";
import { ask, toast } from "../../lib/ui/dialogs.js";
import { button, h, stat } from "../../lib/ui/dom.js";
import { _, dateOf, dayAndTime, isOver, joined, listed, money, ngettext, number, statusOf } from "../../lib/words.js";
import { checkTheStart, oneOf, startsAt } from "../setup/arrangements.js";
import { card, link, nothing } from "../shared/parts.js";

/** @typedef {() => unknown} Reload */

/** @param {number} amount @param {api.FundView} fund */
const inFund = (amount, { currency, digits }) => money(amount, currency, digits);

/** @param {number} league @param {Json} terms @param {Reload} reload */
async function make(league, terms, reload) {
  try {
    const { tournament } = await post("/leagues/final", { league, ...terms });
    toast(_("Made the final."), [[_("To its desk"), () => location.assign(`/event/${tournament}/desk`)]]);
  } finally {
    await attempt(async () => reload()); // a refusal may mean that another tab has made it
  }
}

/** @param {number} league @param {api.FundAndFinalView} view @param {Reload} reload */
async function makeWithOptions(league, { like, most_points }, reload) {
  const { tournaments } = await get("/tournaments");
  const dated = tournaments
    .filter((one) => !one.flight_of)
    .map(({ id, name, starts_at, created_at }) => ({ id, name: joined([name, dateOf(starts_at ?? created_at)]) }));
  const others = dated.filter((one) => one.id !== like?.id);
  const usual = dated.find((one) => one.id === like?.id) ?? like;
  const most = ngettext(
    "Blank: equal stacks. The leader has %(count)s point.",
    "Blank: equal stacks. The leader has %(count)s points.",
    most_points,
  );
  /** @type {Control[]} */
  const controls = [
    { name: "name", label: _("Name"), hint: _("Blank: after the league.") },
    startsAt(),
    { name: "like", label: _("Settings and levels of"), kind: "choice", choices: oneOf(others, usual?.name ?? "") },
    { name: "starting_stack", label: _("Starting stack"), kind: "int", hint: _("Blank: as in that event.") },
    { name: "chips_per_point", label: _("Chips for each point"), kind: "int", blank: 0, hint: most },
    {
      name: "smallest_chip",
      label: _("Smallest chip"),
      kind: "int",
      value: 25,
      blank: 1,
      hint: _("Chips for points are rounded to it."),
    },
  ];
  ask(_("Make the final"), { controls }, async (terms) => {
    await checkTheStart(terms.starts_at);
    await make(league, terms, reload);
  });
}

/** @param {number} league @param {api.FundAndFinalView} view @param {Reload} reload */
function offerAFinal(league, view, reload) {
  const { like, qualifiers, finals } = view;
  const again = finals.some(({ status }) => status === "finished");
  const terms = ngettext(
    "A free event for the %(count)s qualifier, with equal stacks and the levels of %(name)s.",
    "A free event for the %(count)s qualifiers, with equal stacks and the levels of %(name)s.",
    qualifiers,
    { name: like?.name },
  );
  const atOnce = () => attempt(() => make(league, {}, reload));
  return [
    like && nothing(terms),
    h(
      ".row",
      like && button(again ? _("Make another final") : _("Make the final"), atOnce, again ? "" : "primary"),
      button(_("Choose its stacks or start…"), () => attempt(() => makeWithOptions(league, view, reload))),
    ),
  ];
}

/** @param {api.FinalView} final @param {api.FundView | null} fund */
function finalLine({ id, name, status, starts_at, entry_count, from_fund }, fund) {
  const about = joined([
    statusOf(status),
    starts_at && dayAndTime(starts_at),
    ngettext("%(count)s entry", "%(count)s entries", entry_count),
    fund && from_fund !== 0 && _("%(amount)s from the fund", { amount: inFund(from_fund, fund) }),
  ]);
  const way = isOver(status) ? link(_("Places"), `/event/${id}/places`) : link(_("To its desk"), `/event/${id}/desk`);
  return h(".row.spread", h("div", h("b", name), h("p.quiet", about)), status !== "cancelled" && way);
}

/**
 * Offers to level a final's pool with the fund.
 * @param {api.FinalView} final @param {api.FundView} fund @param {Reload} reload
 */
function levelling(final, fund, reload) {
  const due = Math.max(fund.balance, -final.from_fund);
  if (!due) return null;
  const sum = { amount: inFund(Math.abs(due), fund) };
  const move = async () => {
    await attempt(() => command("take-fund", {}, undefined, final.id));
    await attempt(async () => reload());
  };
  return h(
    ".row",
    button(due > 0 ? _("Add %(amount)s to the pool", sum) : _("Take %(amount)s from the pool", sum), move),
    final.status === "registering" && h("small", _("Or leave it: that happens when the final starts.")),
  );
}

/** @param {api.FundView} fund */
const figures = (fund) => [
  h(
    ".figures",
    stat(_("In the fund"), inFund(fund.balance, fund)),
    fund.to_finals !== 0 && [
      stat(_("Raised"), inFund(fund.raised, fund)),
      stat(_("To the final"), inFund(fund.to_finals, fund)),
    ],
  ),
  fund.balance < 0 && h("p.problem", _("The fund is short: entries were refunded after their shares went to a final.")),
];

/**
 * Returns the section, or null while there is nothing to show or to do.
 * @param {number} id The league's. @param {api.FundAndFinalView} view @param {Reload} reload Draws the page again.
 * @param {boolean} inPlay Whether one of its events is.
 */
export function fundAndFinal(id, view, reload, inPlay) {
  const { fund, finals, paying_in, qualifiers } = view;
  const coming = finals.find(({ status }) => !isOver(status));
  const mayMake = !coming && qualifiers > 0 && may("league-final");
  if (!fund && !finals.length && !paying_in.length && !may("league-final")) return null;
  const source = paying_in.length
    ? _("Entries to %(events)s pay into the fund.", { events: listed(paying_in) })
    : !fund &&
      !finals.length &&
      _("To build a fund for the final, give an event a League fund share among its stakes.");
  return card(
    _("Fund and final"),
    fund && figures(fund),
    source && nothing(source),
    finals.map((final) => finalLine(final, fund)),
    coming && fund && may("take-fund") && levelling(coming, fund, reload),
    mayMake && inPlay && nothing(_("An event is still in play, so who qualifies may yet change.")),
    mayMake && offerAFinal(id, view, reload),
  );
}
