// One player: their details, totals and results.

import { get } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { button, fill, h, stat } from "../../lib/ui/dom.js";
import { _, dateOf, joined, money, number, ordinal } from "../../lib/words.js";
import { card, folding, link, nothing, show } from "../shared/parts.js";
import { details, editDetails } from "./details.js";
import { erase } from "./erasing.js";
import { editExclusion, exclusionPill } from "./exclusion.js";

const PAGE = 50;
const id = Number(new URLSearchParams(location.search).get("id"));

/** @param {api.ProfileView} player */
function about(player) {
  const choices = buttons([
    !player.erased_at && [_("Edit…"), () => editDetails(player)],
    may("bar") && (!player.erased_at || player.barred !== "") && [_("Exclude…"), () => editExclusion(player)],
  ]);
  const namesakes = player.namesakes.map((other) =>
    h("a", { href: `?id=${other.id}` }, other.card ?? _("no card, record %(id)s", other)),
  );
  return card(
    [h("span.row", h("span.name", player.name), exclusionPill(player)), ...choices],
    player.erased_at
      ? nothing(_("Erased on %(day)s. Only money and places are kept.", { day: dateOf(player.erased_at) }))
      : details(player),
    namesakes.length > 0 && h("p.quiet.row", _("Other records of this name:"), namesakes),
  );
}

/** Each currency has a row of its own. @param {api.PlayerTotalsView} totals */
function figures({ events, entries, cashes, wins, best_place: best, money: sums }) {
  const play = [
    stat(_("Events"), number(events)),
    stat(_("Entries"), number(entries)),
    stat(_("Cashes"), number(cashes)),
    stat(_("Wins"), number(wins)),
    best && stat(_("Best place"), ordinal(best)),
  ];
  const amounts = sums.map(({ currency, digits, prizes, bounties, spent, net, owed }) => {
    const sum = (/** @type {string} */ label, /** @type {number} */ amount) =>
      stat(label, money(amount, currency, digits));
    return [
      sum(_("Prizes"), prizes),
      bounties > 0 && sum(_("Bounties"), bounties),
      spent !== undefined && sum(_("Spent"), spent),
      net !== undefined && sum(_("Net"), net),
      owed ? sum(_("Still owed"), owed) : null,
    ];
  });
  return [play, ...amounts].map((stats) => h(".figures.sums", stats));
}

/** @param {api.PlayerResultView[]} all */
function resultsIn(all) {
  const list = h(".stack");
  const withBounties = all.some((result) => result.bounties);
  const withSpent = all.some((result) => result.spent !== undefined);
  const headings = [_("Day"), "", _("Place"), `#${_("Entries")}`, `#${_("Prize")}`];
  if (withBounties) headings.push(`#${_("Bounties")}`);
  if (withSpent) headings.push(`#${_("Spent")}`);
  /** @param {api.PlayerResultView} result */
  const row = (result) => {
    const amounts = [result.prize, ...(withBounties ? [result.bounties] : []), ...(withSpent ? [result.spent] : [])];
    const place =
      result.place && _("%(place)s of %(field)s", { place: ordinal(result.place), field: number(result.field) });
    return [
      dateOf(result.at),
      h("a", { href: `/event/${result.tournament}/places` }, result.name),
      joined([place, !result.finished && (place ? _("so far") : _("No place yet"))]),
      number(result.entries),
      ...amounts.map((amount) => (amount ? money(amount, result.currency, result.digits) : null)),
    ];
  };
  /** @param {number} most @returns {void} */
  const draw = (most) =>
    fill(
      list,
      folding(headings, all.slice(0, most).map(row)),
      all.length > most && button(_("Show more"), () => draw(most + 4 * PAGE)),
    );
  draw(PAGE);
  return list;
}

/** @param {api.ProfileView} player */
const privacy = (player) =>
  card(
    _("When they ask about their data"),
    h(
      ".row",
      link(_("Download all that is held"), `/api/v1/players/${player.id}/export`),
      !player.erased_at && button(_("Erase…"), () => attempt(() => erase(player.id))),
    ),
  );

show(async () => {
  if (!Number.isSafeInteger(id) || id < 1) throw new Error(_("That player is not on file."));
  const player = await get(`/players/${id}`);
  const results = [...player.playing, ...player.results];
  return [
    h("p", h("a", { href: "/house/players" }, _("All players"))),
    about(player),
    card(
      _("Results"),
      player.totals.events > 0 && figures(player.totals),
      results.length ? resultsIn(results) : nothing(_("They have not played yet.")),
    ),
    may("erase-player") && privacy(player),
  ];
});
