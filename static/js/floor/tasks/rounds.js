// Hand-for-hand on the floor. Busts tie only within a round, so nothing here ends one with an all-in pending.

import { act, command } from "../../lib/net/commands.js";
import { confirm } from "../../lib/ui/dialogs.js";
import { _ } from "../../lib/words.js";
import { floor } from "../state.js";
import { does, someOf } from "../todo/items.js";

/** @typedef {import("../todo/items.js").Item} Item */

/** @param {Floor} data */
const allIn = ({ round }) =>
  [...floor.tables.values()].filter((t) => t.round_all_in === round && t.round_done !== round).map((t) => t.number);

export function endHandForHand() {
  const { data } = floor;
  const body = { on: false, all_in: [] };
  if (!data.mid_round || allIn(data).length) return act("hand-for-hand", body);
  const text = _("Round %(round)s is still being played at %(tables)s. A bust recorded after this ties with nobody.", {
    round: data.round,
    tables: someOf(data.still_playing),
  });
  confirm(_("End hand-for-hand now?"), text, _("End hand-for-hand"), () => command("hand-for-hand", body));
}

/** @param {Floor} data @returns {Item[]} */
export function round(data) {
  if (!data.round) return [];
  const tables = allIn(data);
  const playing = _("Still playing: %(tables)s.", { tables: someOf(data.still_playing) });
  /** @type {Item} */
  const item = { key: "round", text: _("Hand-for-hand, round %(round)s.", data), why: playing };
  const close = does("end-round", _("Close the round"), { round: data.round, all_in: [] });
  /** @type {import("../todo/items.js").Deed} */
  const end = ["hand-for-hand", _("End hand-for-hand"), endHandForHand];
  const paid = data.seats_to_win || data.places_paid;
  if (tables.length) item.why = `${playing} ${_("The round stays open until every all-in is played out.")}`;
  else if (paid && data.players_left <= paid && !data.mid_round) {
    Object.assign(item, { why: _("Everyone left is paid."), go: end, or: [close] });
  } else Object.assign(item, { go: close, or: [end] });
  const othersDone = data.still_playing.every((table) => tables.includes(table));
  const why = othersDone
    ? _("The other tables are done. Play it out, and record any bust first.")
    : _("The cards wait until the other tables are done. Record any bust first.");
  return [
    ...tables.map((table) => ({
      key: `all-in:${table}`,
      text: _("All-in and a call at table %(table)s.", { table }),
      why,
      or: [does("end-hand", _("Hand finished"), { table, round: data.round })],
      urgent: true,
    })),
    item,
  ];
}
