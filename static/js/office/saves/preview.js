// What importing the chosen files would do, in all.

import { h, stat } from "../../lib/ui/dom.js";
import { _, listed, number } from "../../lib/words.js";
import { newPlayers, readable } from "./plan.js";
import { bullets } from "./row.js";

/** @param {string} title @param {number} count @param {Child} content @param {boolean} [open] */
const group = (title, count, content, open = false) =>
  count > 0 && h("details", { open }, h("summary", `${title} (${number(count)})`), content);

/** Returns each sentence once, with the number of saves that it is true of. @param {api.SaveView[]} saves */
function leftOutOf(saves) {
  const counts = new Map();
  for (const sentence of saves.flatMap((save) => save.left_out)) counts.set(sentence, (counts.get(sentence) ?? 0) + 1);
  const all = number(saves.length);
  return [...counts].map(([sentence, count]) =>
    count === saves.length
      ? sentence
      : _("%(sentence)s (%(count)s of %(all)s saves)", { sentence, count: number(count), all }),
  );
}

/** @param {import("./plan.js").Item[]} items */
export function overview(items) {
  const read = readable(items);
  const given = (/** @type {string} */ answer) => read.filter((item) => item.answer === answer).map(({ save }) => save);
  const events = given("event");
  const results = events.filter(({ stage }) => stage === "finished").length;
  const players = newPlayers(read);
  const names = (/** @type {api.SavedPlayerView[]} */ some) => listed(some.map(({ name }) => name));
  const doubted = players.filter(({ found }) => found === "several");
  const leagues = [...new Set(events.flatMap(({ league }) => (league && !league.id ? [league.name] : [])))];
  const leftOut = leftOutOf(events);
  /** @type {[string, number][]} */
  const figures = [
    [_("Results"), results],
    [_("Events to play"), events.length - results],
    [_("Templates"), given("template").length],
    [_("With warnings"), events.filter(({ warnings }) => warnings.length).length],
    [_("Not to import"), given("leave_out").length],
    [_("Unreadable"), items.length - read.length],
  ];
  const doubt = _(
    "Several on file have the name of %(names)s, so each gets a new record. Merge them afterwards, under Players.",
    {
      names: names(doubted),
    },
  );
  return [
    h(
      ".figures",
      figures.map(([label, count]) => count > 0 && stat(label, number(count))),
    ),
    doubted.length > 0 && h("p.warnings.whole", doubt),
    group(_("New players"), players.length, h("p", names(players)), players.length <= 40),
    group(_("New leagues"), leagues.length, bullets(leagues), true),
    group(_("Left out"), leftOut.length, bullets(leftOut), leftOut.length <= 10),
    given("template").length > 0 &&
      h("p.quiet", _("A template keeps only the levels, the starting stack and the prizes' percentages.")),
  ];
}
