// The places so far.

import { askWhoKnockedOut } from "../../lib/knockout-dialog.js";
import { get } from "../../lib/net/api.js";
import { act, here, may } from "../../lib/net/commands.js";
import { button, byId, facts, fill, h, input, loading, write } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, folded, listed, money, ordinal, timeOfDay } from "../../lib/words.js";
import { leagueLinks } from "../leagues/of-event.js";
import { card, folding, link, live, nothing } from "../shared/parts.js";

const PAGE = 200;
const label = _("Find a player");
const box = input({ type: "search", placeholder: label, "aria-label": label, autocomplete: "off" });
const list = h(".stack", loading(_("Loading…")));
/** @typedef {api.PlaceView & {tied: boolean, words: string}} Finish */
/** @type {Finish[]} */
let places = [];
let most = PAGE;
let showsKnockouts = false;

/** @param {Finish} finish */
const changeKnockout = ({ tournament, entry, out_kind }) =>
  showsKnockouts &&
  out_kind === "bust" &&
  may("knocked-out") &&
  button(_("Knocked out by…"), () => askWhoKnockedOut(tournament, entry), "plain");

/** @param {Finish} finish */
function row(finish) {
  const { entry, tied, out_at: at, out_table: number, prize } = finish;
  const how = { disqualified: _("Disqualified"), forfeit: _("Forfeited") }[finish.out_kind];
  const due = prize && !finish.confirmed && finish.tournament === facts.id && may("confirm");
  return [
    [ordinal(finish.place), tied && h("small", ` ${_("tied")}`)],
    [h("a", { href: `/event/${finish.tournament}/floor?entry=${entry}` }, finish.name), how && h("small", ` ${how}`)],
    at && (number ? _("%(time)s, table %(number)s", { time: timeOfDay(at), number }) : timeOfDay(at)),
    ...(showsKnockouts ? [listed(finish.knocked_out_by)] : []),
    prize && money(prize),
    h(
      ".row",
      changeKnockout(finish),
      due ? button(_("Confirm"), () => act("confirm", { entry })) : finish.confirmed && h("small", _("Confirmed")),
    ),
  ];
}

function draw() {
  const words = folded(box.value).split(/\s+/);
  const found = places.filter((finish) => words.every((word) => finish.words.includes(word)));
  const rows = found.slice(0, most).map(row);
  const more = () => {
    most += PAGE;
    draw();
  };
  const headings = [
    _("Place"),
    _("Player"),
    _("Went out"),
    ...(showsKnockouts ? [_("Knocked out by")] : []),
    `#${_("Prize")}`,
    "",
  ];
  const none = places.length ? _("Nobody matches.") : _("Nobody is out yet.");
  fill(
    list,
    rows.length ? folding(headings, rows) : nothing(none),
    found.length > most && button(_("Show more"), more),
  );
}

box.addEventListener("input", draw);
const open = h("span", _("Places move down while people can still enter."), " ");
const advice = h("span", _("Tap a name to correct a bust."));
const hint = h("p.quiet", open, advice);
const leagues = h(".row");
leagueLinks().then((links) => fill(leagues, links), reportFault);
fill(byId("main"), card([_("Places"), leagues, link(_("To the floor"), `/event/${facts.id}/floor`)], hint, box, list));
live(async (floor) => {
  open.hidden = !floor.registration_open;
  if (floor.imported === "result") write(advice, _("This result was imported, and stays as its save has it."));
  const { places: all, counts_knockouts } = await get(`${here}/places`);
  showsKnockouts = counts_knockouts || floor.knockouts || all.some((finish) => finish.knocked_out_by.length > 0);
  const tied = (/** @type {number} */ i) => [all[i - 1]?.place, all[i + 1]?.place].includes(all[i].place);
  places = all.map((finish, i) => ({ ...finish, tied: tied(i), words: folded(finish.name) }));
  draw();
});
