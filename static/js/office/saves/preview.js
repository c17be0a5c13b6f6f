// What importing the chosen files would do, in all.

import { button, facts, h, stat } from "../../lib/ui/dom.js";
import { _, alphabet, dayAndTime, folded, joined, listed, ngettext, number } from "../../lib/words.js";
import { answersFor, becomesAnEvent, newPlayers, readable } from "./plan.js";
import { bullets } from "./row.js";

/** @typedef {import("./plan.js").Read} Read */
/** @typedef {(items: Read[], answer: import("./plan.js").Answer) => void} AnswerAll */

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

/** Offers to put a whole folder right at once. @param {Read[]} read @param {AnswerAll} answerAll */
function inAnotherCurrency(read, answerAll) {
  const wrong = read.filter(
    (item) =>
      item.answer === "leave_out" && item.save.imported_in !== item.save.currency && answersFor(item).includes("again"),
  );
  if (!wrong.length) return null;
  const codes = listed([...new Set(wrong.map(({ save }) => save.imported_in ?? ""))]);
  const sentence = ngettext(
    "%(count)s of these was imported in %(codes)s.",
    "%(count)s of these were imported in %(codes)s.",
    wrong.length,
    { codes },
  );
  const change = button(_("Change to %(currency)s", wrong[0].save), () => answerAll(wrong, "again"));
  return h(".row", h("span", sentence), change);
}

/** Among a season's results, one that is not finished is often a forgotten backup. @param {Read[]} read @param {AnswerAll} answerAll */
function unfinished(read, answerAll) {
  const live = read.filter((item) => becomesAnEvent(item) && item.save.stage !== "finished");
  if (!live.length || !read.some(({ save }) => save.stage === "finished")) return null;
  const named = live.map(({ save }) => joined([save.name, save.started_at && dayAndTime(save.started_at)]));
  const content = h(
    ".stack",
    h("p", _("These are not finished, so they will show on the screens as today’s tournaments.")),
    bullets(named),
    h(
      ".row",
      button(_("Leave these out"), () => answerAll(live, "leave_out")),
    ),
  );
  return group(_("Events to play"), live.length, content, true);
}

/** Returns each whose record has another name, since a wrong match is hard to part. @param {api.SaveView[]} saves */
function underAnotherName(saves) {
  const players = saves.flatMap((save) => save.players);
  const renamed = players.filter(({ name, on_file_as: as }) => as && folded(as) !== folded(name));
  return [...new Set(renamed.map((player) => _("%(name)s is %(on_file_as)s", player)))].sort(alphabet.compare);
}

/** @param {api.SaveView[]} saves */
function timeZone(saves) {
  const elsewhere = Intl.DateTimeFormat().resolvedOptions().timeZone !== facts.time_zone;
  if (!elsewhere || !saves.some(({ started_at }) => started_at)) return null;
  const sentence = _("Dates are in the venue’s time zone, %(time_zone)s. It is set under Venue.", {
    time_zone: facts.time_zone.replace(/_/g, " "),
  });
  return h("p.quiet", sentence);
}

/** @param {import("./plan.js").Item[]} items @param {AnswerAll} answerAll */
export function overview(items, answerAll) {
  const read = readable(items);
  const given = (/** @type {string} */ answer) => read.filter((item) => item.answer === answer).map(({ save }) => save);
  const events = read.filter(becomesAnEvent).map(({ save }) => save);
  const results = events.filter(({ stage }) => stage === "finished").length;
  const players = newPlayers(read);
  const names = (/** @type {api.SavedPlayerView[]} */ some) => listed(some.map(({ name }) => name));
  const doubted = players.filter(({ found }) => found === "several");
  const leagues = [...new Set(events.flatMap(({ league }) => (league && !league.id ? [league.name] : [])))];
  const leftOut = leftOutOf(events);
  const renamed = underAnotherName(events);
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
    inAnotherCurrency(read, answerAll),
    given("again").length > 0 &&
      h(
        "p.warnings.whole",
        _(
          "Importing again deletes the earlier import, with the points that you adjusted for it and its place in leagues that you added it to.",
        ),
      ),
    unfinished(read, answerAll),
    group(_("On file under another name"), renamed.length, bullets(renamed), renamed.length <= 10),
    group(_("New players"), players.length, h("p", names(players)), players.length <= 40),
    group(_("New leagues"), leagues.length, bullets(leagues), true),
    group(_("Left out"), leftOut.length, bullets(leftOut), leftOut.length <= 10),
    given("template").length > 0 &&
      h("p.quiet", _("A template keeps only the levels, the starting stack and the prizes' percentages.")),
    timeZone(events),
  ];
}
