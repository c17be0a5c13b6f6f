// The leagues that one event counts for, on its own pages.

import { get } from "../../lib/net/api.js";
import { attempt, here } from "../../lib/net/commands.js";
import { menu } from "../../lib/ui/dialogs.js";
import { button, facts, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { card, link, nothing } from "../shared/parts.js";
import { count } from "./events.js";

/** @param {{id: number, name: string}} league */
const toLeague = ({ id, name }) => link(name, `/house/league?id=${id}`);

export const leagueLinks = async () => (facts.has_leagues ? (await get(`${here}/leagues`)).leagues.map(toLeague) : []);

/** Returns null in a room that has no league. */
export async function leaguesCard() {
  if (!facts.has_leagues) return null;
  const [own, all] = await Promise.all([get(`${here}/leagues`), get("/leagues")]);
  const others = all.leagues.filter((one) => !own.leagues.some(({ id }) => id === one.id));
  /** @type {import("../../lib/ui/dialogs.js").Choice[]} */
  const choices = others.map(({ id, name }) => [name, () => attempt(() => count(id, facts.id, true))]);
  const rows = own.leagues.map((league) =>
    h(
      ".row",
      { "data-about": league.id },
      toLeague(league),
      button(_("Take out"), () => attempt(() => count(league.id, facts.id, false))),
    ),
  );
  return card(
    [_("Leagues"), others.length > 0 && button(_("Count it for…"), () => menu(_("Count it for"), choices))],
    rows.length ? rows : nothing(_("It counts for no league.")),
  );
}
