// Points that a director gives or takes by hand.

import { signed } from "../../lib/leagues.js";
import { get } from "../../lib/net/api.js";
import { attempt, may, reason } from "../../lib/net/commands.js";
import { ask, confirm, dialog } from "../../lib/ui/dialogs.js";
import { button, fill, h, input } from "../../lib/ui/dom.js";
import { _, dateOf, joined, ngettext } from "../../lib/words.js";
import { card, folding, nothing, save, scrolling } from "../shared/parts.js";
import { points } from "./controls.js";

/** @param {number} league @param {{player: number | null, name: string}} who @param {api.LeagueResultView[]} results */
export function adjust(league, who, results) {
  /** @type {Control[]} */
  const controls = [
    points({ name: "points", label: _("Points"), required: true, hint: _("With a minus sign to take them away.") }),
    { ...reason(), hint: _("Only staff see it.") },
  ];
  if (results.length) {
    const events = [...results].reverse().map((one) => [one.tournament, joined([one.name, dateOf(one.at)])]);
    const choices = /** @type {[number | null, string][]} */ ([[null, _("The season")], ...events]);
    const hint = _("As part of one result, they count only if that result does.");
    controls.push({ name: "tournament", label: _("Part of"), kind: "choice", choices, hint });
  }
  ask(_("Adjust the points of %(name)s", who), { controls, submit: _("Adjust") }, (typed) =>
    save("/leagues/adjust", { league, player: who.player, ...typed }, _("Adjusted.")),
  );
}

/** Finds anyone on file, since a player with no result can be given points too. @param {number} league */
export function choosePlayer(league) {
  const box = input({
    type: "search",
    maxlength: 100,
    "aria-label": _("Find a player"),
    placeholder: _("Name or card"),
  });
  const list = h(".results");
  const asking = dialog(_("Adjust points"), () => [box, list]);

  /** @param {api.PlayerView} player */
  async function choose({ id, name }) {
    const { standings } = await get(`/leagues/${league}/standings`, { q: name });
    const ranked = standings.some((one) => one.player === id);
    const results = ranked ? (await get(`/leagues/${league}/players/${id}`)).results : [];
    if (!asking.open) return; // closed meanwhile, or chosen twice
    asking.close();
    adjust(league, { player: id, name }, results);
  }

  box.addEventListener("input", async () => {
    const q = box.value.trim();
    const found = await attempt(() => get("/players", { q }));
    if (!found || q !== box.value.trim()) return;
    const rows = found.players.map((one) => button(joined([one.name, one.card]), () => attempt(() => choose(one))));
    fill(list, q && (rows.length ? rows : nothing(_("Nobody matches."))));
  });
  // A card's scanner sends Enter before the list has caught up, so this asks again.
  box.addEventListener("keydown", async ({ key }) => {
    const q = box.value.trim();
    if (key !== "Enter" || !q) return;
    const found = await attempt(() => get("/players", { q }));
    const players = found?.players ?? [];
    const meant = players.length === 1 ? players[0] : players.find((one) => one.card === q);
    if (meant) await attempt(() => choose(meant));
  });
}

/** @param {api.AdjustmentView} one */
function remove(one) {
  const text = ngettext(
    "The %(points)s point of %(name)s is taken back.",
    "The %(points)s points of %(name)s are taken back.",
    Math.abs(one.points),
    { points: signed(one.points), name: one.name },
  );
  confirm(_("Remove the adjustment"), text, _("Remove"), () =>
    save("/leagues/remove-adjustment", { adjustment: one.id }, _("Removed.")),
  );
}

/** @param {api.LeagueView} league */
export function adjustments(league) {
  const days = new Map(league.events.map((event) => [event.tournament, dateOf(event.at)]));
  const rows = league.adjustments.map((one) => [
    one.name,
    signed(one.points),
    [
      one.tournament ? joined([one.tournament_name, days.get(one.tournament)]) : _("The season"),
      !one.counts && h("small", ` ${_("That result is not in the standings.")}`),
    ],
    one.reason,
    may("remove-adjustment") &&
      h(
        ".row",
        { "data-about": one.id },
        button(_("Remove…"), () => remove(one)),
      ),
  ]);
  const headings = ["", `#${_("Points")}`, _("Part of"), _("Reason"), ""];
  return rows.length > 0 && card(_("Adjustments"), scrolling(folding(headings, rows)));
}
