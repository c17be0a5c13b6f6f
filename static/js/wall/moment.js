// The announcements that fill the screen: the winner, the end of a flight, and a mystery bounty as it is drawn.

import { now } from "../lib/clock.js";
import { h, paint } from "../lib/ui/dom.js";
import { _, dayAndTime, listed, money, ngettext, ordinal } from "../lib/words.js";
import { pane, phoneCode } from "./figures.js";

const DRAW_SHOWN_FOR = 15_000;
const element = h(".moment-view");

/** @param {Board} board @returns {string[] | null} */
function linesOf(board) {
  const { status, winners, last_draw: draw, flight_of: flight, players_left: left } = board;
  if (status === "cancelled") {
    const when = board.starts_at ? dayAndTime(board.starts_at) : _("Tournament");
    return [when, _("Cancelled"), board.entry_count ? _("Ask at the desk for a refund.") : ""];
  }
  if (status !== "finished") {
    const fresh = draw && now() - Date.parse(draw.at) < DRAW_SHOWN_FOR;
    return fresh ? [_("Mystery bounty"), money(draw.amount), listed(draw.names)] : null;
  }
  if (flight) return [_("The flight is over"), ngettext("%(count)s goes through", "%(count)s go through", left), ""];
  if (left === 1 && winners[0]) return [_("Winner"), winners[0].name, winners[0].prize ? money(winners[0].prize) : ""];
  if (!left || (!board.places_in_deal && left > board.seats_to_win)) {
    return [_("Ended"), left ? ngettext("%(count)s player left", "%(count)s players left", left) : _("Called off"), ""];
  }
  const names = left > winners.length ? "" : listed(winners.map((winner) => winner.name));
  return [_("Finished"), ngettext("%(count)s winner", "%(count)s winners", left), names];
}

/** @param {Board} board @returns {HTMLElement | null} */
export function momentView(board) {
  const lines = linesOf(board);
  if (!lines) return null;
  const [title, headline, under] = lines;
  const behind = board.status === "finished" && !board.flight_of ? board.news.slice(0, 4) : [];
  paint(element, [lines, behind], () => [
    h(
      ".moment",
      h("p.level.fit", title),
      h("p.headline.fit", headline),
      h("p.under", { class: under.length > 120 ? "long" : under.length > 22 && "several" }, under),
    ),
    h(
      ".runners-up",
      behind.map(({ place, name, prize }) =>
        pane({ label: ordinal(place), value: name, more: prize ? money(prize) : "" }),
      ),
      board.status === "finished" && phoneCode(),
    ),
  ]);
  return element;
}
