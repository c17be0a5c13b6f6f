// A league's events, and choosing them by hand.

import { get, sentenceOf } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { ask, buttons, dialog } from "../../lib/ui/dialogs.js";
import { button, fill, h, input, write } from "../../lib/ui/dom.js";
import { changedIn } from "../../lib/ui/forms.js";
import { _, dateOf, folded, joined, number, statusOf } from "../../lib/words.js";
import { card, folding, nothing, save, scrolling } from "../shared/parts.js";
import { formula } from "./controls.js";
import { takenBy } from "./summary.js";

/** @param {number} league @param {number} tournament @param {boolean} counts */
export const count = (league, tournament, counts) =>
  save("/leagues/event", { league, tournament, counts }, counts ? _("It counts.") : _("It no longer counts."));

/** Returns the events that are on or to come, and a page of past ones. @param {string} q @param {number} page */
async function candidates(q, page) {
  const [today, past] = await Promise.all([get("/today"), get("/past-events", { q, page })]);
  const words = folded(q).split(/\s+/);
  const live = [...today.events, ...today.later].filter(({ name }) => words.every((w) => folded(name).includes(w)));
  const all = [...(page === 1 ? live : []), ...past.events];
  const events = all.filter((one) => one.tournament && !one.flight_of && one.status !== "cancelled");
  return { events, more: past.page < past.pages };
}

/** A tick is saved at once. @param {api.LeagueView} league */
function addEvents(league) {
  const counted = new Set(league.events.filter((one) => one.counts).map((one) => one.tournament));
  const label = _("Name, or a date like 2027-03");
  const box = input({ type: "search", maxlength: 100, placeholder: label, "aria-label": label });
  const [list, problem] = [h(".stack"), h("p.problem", { role: "alert" })];
  let latest = 0;

  /** @param {api.StaffEventView} event */
  function row(event) {
    const id = Number(event.tournament);
    const tick = input({ type: "checkbox", checked: counted.has(id) });
    tick.addEventListener("change", async () => {
      const wanted = tick.checked;
      write(problem, "");
      try {
        await count(league.id, id, wanted);
        counted[wanted ? "add" : "delete"](id);
      } catch (error) {
        write(problem, sentenceOf(error));
      }
      tick.checked = counted.has(id);
    });
    return h("label.tick", tick, h("span", event.name, h("small", dateOf(event.starts_at))));
  }

  async function load(page = 1) {
    const mine = ++latest;
    const { events, more } = await candidates(box.value.trim(), page);
    if (mine !== latest) return;
    const kept = page === 1 ? [] : [...list.querySelectorAll("label")];
    const rows = [...kept, ...events.map(row)];
    const older = more && button(_("Older"), () => attempt(() => load(page + 1)));
    fill(list, rows.length || more ? rows : nothing(_("No event matches.")), older);
  }

  box.addEventListener("input", () => attempt(load));
  dialog(_("Choose events"), (close) => [box, scrolling(list), problem, h(".row.actions", button(_("Done"), close))]);
  return attempt(load);
}

/** @param {api.LeagueView} league @param {api.LeagueEventView} event */
function ownPoints(league, event) {
  /** @type {Control[]} */
  const controls = [
    {
      name: "percent",
      label: _("Percent of the points"),
      kind: "int",
      value: event.percent,
      blank: 100,
      hint: _("200 is double points. Those for knockouts and for playing stay the same."),
    },
    formula({ name: "formula", label: _("Its own formula"), value: event.formula, hint: _("Blank: the league's.") }),
  ];
  ask(_("Points in %(name)s", event), { controls, submit: _("Save") }, (typed) => {
    const changed = Object.fromEntries(changedIn(event, typed).map((name) => [name, typed[name]]));
    return save("/leagues/event", { league: league.id, tournament: event.tournament, ...changed });
  });
}

/** @param {api.LeagueView} league @param {api.LeagueEventView} event */
function row(league, event) {
  const { tournament, counts, percent } = event;
  const notes = joined([
    !counts && _("Taken out"),
    counts && percent !== 100 && _("%(percent)s% of the points", { percent: number(percent) }),
    counts && event.formula && _("Its own formula"),
  ]);
  const choices = buttons([
    counts && [_("Points…"), () => ownPoints(league, event)],
    [counts ? _("Take out") : _("Put back"), () => attempt(() => count(league.id, tournament, !counts))],
  ]);
  return [
    [h("a", { href: `/event/${tournament}/places` }, event.name), notes && h("small", ` ${notes}`)],
    dateOf(event.at),
    event.players === null ? statusOf(event.status) : number(event.players),
    may("league-event") && h(".row", { "data-about": tournament }, choices),
  ];
}

/** @param {api.LeagueView} league */
export function events(league) {
  const taken = takenBy(league.rules);
  const rows = [...league.events].reverse().map((event) => row(league, event));
  const none = taken
    ? _("None yet. Each event that the rules take is listed here once it is created or opened.")
    : _("None yet. Choose them here, or let them count by their dates in the rules.");
  return card(
    [_("Events"), may("league-event") && button(_("Choose events…"), () => addEvents(league))],
    taken && h("p.quiet", taken),
    rows.length ? scrolling(folding(["", _("Day"), `#${_("Players")}`, ""], rows)) : nothing(none),
  );
}
