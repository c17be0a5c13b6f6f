// The points that the rules in the form would give, shown as they are typed.

import { columnOf } from "../../lib/leagues.js";
import { post, sentenceOf } from "../../lib/net/api.js";
import { fill, h, table, write } from "../../lib/ui/dom.js";
import { field, valuesOf } from "../../lib/ui/forms.js";
import { _, ordinal } from "../../lib/words.js";
import { scrolling } from "../shared/parts.js";
import { points } from "./controls.js";

const STILL = 250; // milliseconds after the last key

/** @param {api.SamplePlaceView[]} places */
function tableOf(places) {
  const [{ with_a_knockout: knockout, season }] = places;
  const headings = [_("Place"), `#${_("Points")}`];
  if (knockout !== null) headings.push(`#${_("With a knockout")}`);
  if (season !== null) headings.push(`#${_("Season")}`);
  const figures = places.map((row) => [row.points, row.with_a_knockout, row.season].flatMap((one) => one ?? []));
  const written = columnOf(figures.flat().map((one) => ({ points: one })));
  const rows = places.map((row, i) => [ordinal(row.place), ...figures[i].map(written)]);
  return table(headings, rows);
}

/** @param {api.SamplePlaceView[]} places */
function troubleIn(places) {
  const failed = places.find((row) => row.problem);
  if (failed) return _("%(place)s: %(why)s", { place: ordinal(failed.place), why: failed.problem });
  const scores = places.some((row) => row.points || row.with_a_knockout);
  return scores ? "" : _("No place gets points with these players and this buy-in.");
}

/**
 * @param {() => object} rules Reads the form, and may throw.
 * @param {(shown: api.PreviewView) => void} shown
 */
export function preview(rules, shown) {
  /** @type {Control[]} */
  const sample = [
    { name: "players", label: _("Players"), kind: "int", value: 20, blank: 20 },
    points({ name: "price", label: _("Buy-in"), value: 20, blank: 0 }),
  ];
  const [problem, list] = [h("p.problem", { role: "status" }), h("")];
  const element = h(
    "section.preview.stack",
    h("h3", _("In an event like this")),
    h(".fields.pair", sample.map(field)),
    problem,
    scrolling(list),
  );
  let [timer, latest] = [0, 0];

  async function ask() {
    const [mine, focused] = [++latest, document.activeElement];
    try {
      const found = await post("/leagues/preview", { ...rules(), ...valuesOf(element, sample) });
      if (mine !== latest) return;
      write(problem, troubleIn(found.places));
      fill(list, tableOf(found.places));
      shown(found);
    } catch (error) {
      if (mine !== latest) return;
      write(problem, sentenceOf(error));
      fill(list);
      // Reading a half-typed figure asks for the focus, which belongs to whoever is typing.
      if (focused instanceof HTMLElement && error instanceof Error && !("status" in error)) focused.focus();
    }
  }

  const refresh = (wait = STILL) => {
    clearTimeout(timer);
    timer = setTimeout(ask, wait);
  };
  return { element, refresh };
}
