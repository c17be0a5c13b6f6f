// The page of one league. It keeps itself current, since its events may be in play.

import { cutOf, heldIn } from "../../lib/leagues.js";
import { get, post } from "../../lib/net/api.js";
import { attempt, may, page } from "../../lib/net/commands.js";
import { buttons, confirm, menu } from "../../lib/ui/dialogs.js";
import { button, h, input, paint } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, joined, ngettext } from "../../lib/words.js";
import { saveFile } from "../shared/fetched-file.js";
import { card, link, once } from "../shared/parts.js";
import { adjustments, choosePlayer } from "./adjustments.js";
import { events } from "./events.js";
import { fundAndFinal } from "./fund-and-final.js";
import { editLeague } from "./rules.js";
import { standings, tonight } from "./standings.js";
import { pointsOf } from "./summary.js";

const [PAGE, REFRESH] = [50, 5000];
const id = Number(new URLSearchParams(location.search).get("id"));
const label = _("Find a player");
const box = input({ type: "search", maxlength: 100, placeholder: label, "aria-label": label, autocomplete: "off" });
const [about, inPlay, ranking, final, played, adjusted] = ["", ".stack", ".stack", "", "", ""].map((look) => h(look));
let [most, latest] = [PAGE, 0];

/** @param {api.LeagueView} league */
function download({ name }) {
  /** @param {string} text @param {string} file @returns {[string, () => unknown]} */
  const choice = (text, file) => [
    text,
    () => attempt(() => saveFile(`/api/v1/leagues/${id}/export/${file}`, `${name} ${file}`, _("The download failed."))),
  ];
  menu(_("Download"), [
    choice(_("Workbook"), "standings.xlsx"),
    choice(_("Standings as CSV"), "standings.csv"),
    choice(_("Results as CSV"), "results.csv"),
  ]);
}

/** @param {api.LeagueView} league */
function remove(league) {
  const text = _(
    "The rules and adjustments of %(name)s are deleted for good. Its events and their places stay.",
    league,
  );
  confirm(_("Delete the league"), text, _("Delete"), async () => {
    await post("/leagues/delete", { league: id });
    location.assign("/house/leagues");
  });
}

/** @param {api.LeagueView} league */
function heading(league) {
  const shown = league.rules.public;
  const others = league.problem_count - league.problems.length;
  const rest = others > 0 && ngettext("%(count)s more result is like these.", "%(count)s more are like these.", others);
  return card(
    [
      league.name,
      link(_("All leagues"), "/house/leagues"),
      shown && link(_("Public page"), `/t/leagues/${id}`),
      shown && link(_("Big screen"), `/t/leagues/${id}/screen`),
      buttons([
        [_("Download…"), () => download(league)],
        may("league") && [_("Rules…"), () => attempt(() => editLeague(league))],
        may("delete-league") && [_("Delete…"), () => remove(league)],
      ]),
    ],
    h("p", joined([heldIn(league), cutOf(league), !shown && _("Staff only")])),
    h("p.quiet", pointsOf(league.rules)),
    league.problem_count > 0 &&
      h(
        ".warnings",
        { tabindex: 0 },
        [...league.problems, rest].map((sentence) => sentence && h("p", sentence)),
      ),
  );
}

function showMore() {
  most += 4 * PAGE;
  return attempt(load);
}

async function load() {
  const mine = ++latest;
  const query = { first: most, q: box.value.trim() };
  const league = await get(`/leagues/${id}`); // alone, since a long season's first reading holds its thread
  const [now, fund] = await Promise.all([get(`/leagues/${id}/standings`, query), get(`/leagues/${id}/fund`)]);
  if (mine !== latest) return;
  const more = now.standings.length === most && now.players > most;
  paint(about, [league.rules, league.problems, now.name, heldIn(now), cutOf(now)], () => heading(league));
  paint(inPlay, now, () => now.tonight.map((night) => tonight(now, night)));
  paint(ranking, [{ ...now, tonight: null }, league.uses_knockouts], () => [
    standings(now, league.uses_knockouts),
    more && button(_("Show more"), showMore),
  ]);
  paint(final, [fund, now.tonight.length], () => fundAndFinal(id, fund, load, now.tonight.length > 0));
  paint(played, [league.events, league.rules], () => events(league));
  paint(adjusted, [league.adjustments, league.events], () => adjustments(league));
  final.hidden = !final.firstChild;
  inPlay.hidden = !now.tonight.length;
  adjusted.hidden = !league.adjustments.length;
  box.hidden = now.players <= 20 && !box.value && document.activeElement !== box;
}

const refresh = async () => document.hidden || load().catch(reportFault);
const keepCurrent = () => setTimeout(() => refresh().then(keepCurrent), REFRESH);

box.addEventListener("input", () => attempt(load));
page.changed = load;
once(async () => {
  await load();
  keepCurrent();
  document.addEventListener("visibilitychange", refresh);
  const adjust = may("adjust-points") && button(_("Adjust points…"), () => choosePlayer(id));
  return [about, inPlay, card([_("Standings"), adjust], box, ranking), final, played, adjusted];
});
