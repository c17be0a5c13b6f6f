// The results tab. It fetches only the places that it shows.

import { get } from "../lib/net/api.js";
import { facts, h, loading, table } from "../lib/ui/dom.js";
import { _, money, ordinal } from "../lib/words.js";
import { fetching } from "./fetching.js";

const AT_A_TIME = 200;

let wanted = AT_A_TIME;
const fetched = fetching(() => get(`/public/tournaments/${facts.id}/results`, { first: wanted }));

/** Returns a value that changes whenever the tab must be drawn again. */
export const resultsShown = () => [fetched.mark, wanted];

/** @param {api.PhoneView} view */
export function finishers(view) {
  if (!fetched.latest) return loading(_("Loading the results…"));
  const { results, total } = fetched.latest;
  if (!total && view.combined && (view.flight_of || view.status === "registering")) {
    return h("p.quiet", _("The results come once the flights are brought together."));
  }
  if (!total) return h("p.quiet", _("Nobody has a place yet."));
  const rows = results.map((r) => [ordinal(r.place), r.name, r.prize ? money(r.prize) : ""]);
  const more = () => {
    wanted = results.length + AT_A_TIME;
    fetched.hurry();
  };
  return [
    table([_("Place"), _("Player"), `#${_("Prize")}`], rows),
    total > results.length &&
      (wanted > results.length
        ? h("p.quiet", _("Loading the results…"))
        : h("button", { onclick: more }, _("Show more"))),
    view.status === "finished" && h("p", h("a", { href: "/t/results" }, _("Results of other events"))),
  ];
}

/** @param {api.PhoneView} view @param {boolean} byItself */
export const fetchResults = (view, byItself) => fetched.refresh(view, wanted, byItself);
