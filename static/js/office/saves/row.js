// One file in the preview: what it holds, what will be done with it, and then what was.

import { fill, h, table } from "../../lib/ui/dom.js";
import { _, dayAndTime, joined, listed, money, ngettext, ordinal, pgettext } from "../../lib/words.js";
import { link } from "../shared/parts.js";
import { answersFor } from "./plan.js";

/** @typedef {import("./plan.js").Read} Read */

const STAGES = { not_started: _("Not started"), in_play: _("In play"), finished: _("Finished") };
const AS_AN_EVENT = {
  not_started: _("Import as an event"),
  in_play: _("Import and play on"),
  finished: _("Import the result"),
};
const OUTCOMES = {
  new: "",
  replaces: _("It replaces an earlier save of this event, which was imported before."),
  imported: _("This event is imported already."),
  changed_here: _(
    "An earlier save of this event was imported, and has changed here since. Delete that one to import this.",
  ),
};

/** @param {string[]} sentences */
export const bullets = (sentences) =>
  sentences.length > 0 &&
  h(
    "ul",
    sentences.map((sentence) => h("li", sentence)),
  );

/** @param {api.SaveView} save */
function summary({ stage, started_at, players, prize_pool, currency, digits, league, only_counts }) {
  if (only_counts) return _("It only counts its players and has no names, so there is no result to import.");
  const winners = players.filter(({ place }) => place === 1).map(({ name }) => name);
  return joined([
    STAGES[stage],
    started_at && dayAndTime(started_at),
    ngettext("%(count)s player", "%(count)s players", players.length),
    prize_pool && _("Pool %(amount)s", { amount: money(prize_pool, currency, digits) }),
    winners.length && _("Won by %(names)s", { names: listed(winners) }),
    league?.name,
  ]);
}

/** @param {api.SavedPlayerView} player */
function onFile({ name, found, on_file_as: as }) {
  if (found === "on_file") return as === name ? _("On file") : _("On file as %(name)s", { name: as });
  return found === "new" ? _("New") : _("New: several on file have this name");
}

/** Its content is drawn when it is first opened, since a folder has hundreds. @param {api.SaveView} save */
function details(save) {
  const content = h(".stack");
  const row = (/** @type {api.SavedPlayerView} */ player) => [
    player.place && ordinal(player.place),
    player.name,
    onFile(player),
    player.prize ? money(player.prize, save.currency, save.digits) : "",
  ];
  const headings = [_("Place"), _("Player"), _("Player file"), `#${_("Prize")}`];
  const draw = () =>
    fill(
      content,
      h("b", _("Left out")),
      bullets(save.left_out),
      save.players.length > 0 && table(headings, save.players.map(row)),
    );
  return h("details", { ontoggle: draw }, h("summary", _("Players, and what is left out")), content);
}

/** @param {Read} item @param {() => void} changed */
function choice(item, changed) {
  const answers = answersFor(item);
  if (answers.length === 1) return opening(item.save.tournament, item.save);
  const labels = {
    event: AS_AN_EVENT[item.save.stage],
    again: _("Import it again"),
    template: _("Keep as a template"),
    leave_out: _("Leave out"),
  };
  const options = answers.map((value) => h("option", { value, selected: value === item.answer }, labels[value]));
  const select = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": item.path }, options));
  select.addEventListener("change", () => {
    item.answer = answers[select.selectedIndex];
    changed();
  });
  return h(".stack", select, opening(item.save.tournament, item.save));
}

/** @param {number | null} tournament @param {api.SaveView} save */
const opening = (tournament, { name, stage }) =>
  tournament &&
  link(pgettext("verb", "Open"), `/event/${tournament}/${stage === "finished" ? "places" : "floor"}`, {
    "aria-label": _("Open %(name)s", { name }),
  });

/** @param {Read} item */
function status({ save, later, done, answer }) {
  if (done && answer === "template") return _("Kept as a template. Choose it under “Start from” in a new tournament.");
  if (done) return done.outcome === "new" || done.outcome === "replaces" ? _("Imported.") : OUTCOMES[done.outcome];
  if (later) return _("%(path)s is the same event, at least as far on.", later);
  if (save.outcome === "imported" && save.imported_in !== save.currency)
    return _("This event is imported already, in %(imported_in)s.", save);
  return OUTCOMES[save.outcome] || (save.is_a_template ? _("It is a template already.") : "");
}

/** @param {import("./plan.js").Item} item @param {(() => void) | null} changed Null once the import has begun. */
export function rowOf(item, changed) {
  const problem = item.problem && h("p.problem", item.problem);
  if (!item.save) return h(".save", h("div", h("b", item.path), problem));
  const read = /** @type {Read} */ (item);
  const { save, done } = read;
  const said = status(read);
  const warnings = h(
    "ul.warnings.whole",
    save.warnings.map((sentence) => h("li", sentence)),
  );
  const showWarnings = () => {
    warnings.hidden = !save.warnings.length || item.answer === "leave_out";
  };
  const answered = () => {
    showWarnings();
    changed?.();
  };
  showWarnings();
  return h(
    ".save",
    h("div", h("b", save.name), " ", h("small", item.path), h("p.quiet", summary(save)), said && h("p", said), problem),
    h("div", changed ? choice(read, answered) : opening(done?.tournament ?? save.tournament, save)),
    warnings,
    details(save),
  );
}
