// The qualifiers of a league's final, for the desk to enter as they turn up.

import { columnOf } from "../../lib/leagues.js";
import { get } from "../../lib/net/api.js";
import { here } from "../../lib/net/commands.js";
import { confirm } from "../../lib/ui/dialogs.js";
import { button, facts, h, paint } from "../../lib/ui/dom.js";
import { _, ngettext, number, ordinal } from "../../lib/words.js";
import { card, folding, link, nothing } from "../shared/parts.js";
import { thenClear } from "./counter.js";
import { register, registerAll } from "./selling.js";

const MOST_SHOWN = 200;

export const qualifiers = h("", { hidden: true });

/** @param {api.QualifierView} one */
function standing({ qualifies, entered, may_play }) {
  if (entered) return qualifies ? _("Entered") : _("Entered, not qualified");
  if (!may_play) return _("May not play");
  return !qualifies && _("Not qualified");
}

/** @param {api.QualifierView} one @param {boolean} open @param {(points: number) => string} inColumn */
function row(one, open, inColumn) {
  const note = standing(one);
  const offered = open && one.may_play && !one.entered && (one.qualifies || facts.role === "director");
  const enter = thenClear(() => register({ player: one.player }, one.name));
  return [
    [one.rank && [h("small", ordinal(one.rank)), " "], one.name, note && [" ", h("span.pill", note)]],
    inColumn(one.points),
    number(one.stack),
    h(".row", offered && button(one.qualifies ? _("Register") : _("Admit…"), enter)),
  ];
}

/** @param {api.QualifierView[]} due */
function enterAll(due) {
  const text = ngettext("This enters %(count)s qualifier.", "This enters %(count)s qualifiers.", due.length);
  const noShows = _("Mark any who do not come as no-shows on the floor.");
  confirm(_("Register all qualifiers?"), `${text} ${noShows}`, _("Register all"), () =>
    registerAll(due.map(({ player }) => ({ player }))),
  );
}

/** @param {Floor} floor */
export async function drawQualifiers({ final_of, status, registration_open: open }) {
  qualifiers.hidden = !final_of || status === "cancelled";
  if (qualifiers.hidden) return;
  const { league, league_name, players } = await get(`${here}/qualifiers`);
  const due = players.filter((one) => one.qualifies && one.may_play && !one.entered);
  const headings = [_("Player"), `#${_("Points")}`, `#${_("Stack")}`, ""];
  const shown = players.slice(0, MOST_SHOWN);
  const rows = () => shown.map((one) => row(one, open, columnOf(shown)));
  paint(qualifiers, [players, league_name, open], () =>
    card(
      [
        _("Qualifiers"),
        open && due.length > 1 && button(_("Register all…"), () => enterAll(due)),
        link(league_name, `/house/league?id=${league}`),
      ],
      players.length ? folding(headings, rows()) : nothing(_("Nobody has qualified yet.")),
      players.length > MOST_SHOWN && nothing(_("Find the others by name or card.")),
    ),
  );
}
