// Bringing the starting flights together, once the director has said which players are the same person.

import { get, post } from "../../lib/net/api.js";
import { attempt, command, here } from "../../lib/net/commands.js";
import { agreed, ask } from "../../lib/ui/dialogs.js";
import { button, facts, h } from "../../lib/ui/dom.js";
import { field } from "../../lib/ui/forms.js";
import { _, joined, listed, money, ngettext, number, statusOf } from "../../lib/words.js";
import { floor } from "../state.js";

/** @typedef {{person: api.NamesakeView, answer: HTMLSelectElement}} Question */

const APART = "apart";

/**
 * Returns a line on whether a flight's bags add up. A wrong bag cannot be corrected once it is gathered.
 * @param {Floor} flight
 */
function bagsOf({ name, chip_count: count, chips_in_play: all }) {
  const sums = { name, bagged: number(count?.counted ?? 0), all: number(all) };
  return count?.difference
    ? h("p.problem", _("%(name)s: %(bagged)s chips are bagged, but %(all)s were in play. Check its bags first.", sums))
    : h("p", _("%(name)s: all %(bagged)s chips are bagged.", sums));
}

/** @param {api.RecordView} person */
function described({ name, card, entries }) {
  const played = entries.map(({ event, status, stack }) =>
    status === "bagged"
      ? _("%(event)s, bagged %(chips)s", { event, chips: number(stack ?? 0) })
      : `${event}, ${statusOf(status)}`,
  );
  return joined([name, !!card && _("Card %(card)s", { card }), listed(played)]);
}

/**
 * Builds the question of whether a player is the same person as an earlier one. Neither answer can be taken back, so
 * one is filled in only if they all have cards, which shows that they are different people.
 * @param {api.NamesakeView} person
 */
function question(person) {
  const carded = [person, ...person.earlier].every(({ card }) => card);
  const answer = h(
    "select",
    { required: true },
    h("option", { value: "", hidden: true }, _("Choose…")),
    person.earlier.map((other) =>
      h("option", { value: other.player }, _("Same as %(who)s", { who: described(other) })),
    ),
    h("option", { value: APART, selected: carded }, _("A different person")),
  );
  return { person, answer: /** @type {HTMLSelectElement} */ (answer) };
}

/** @param {Question[]} questions */
function whoIsWho(questions) {
  /** @param {(person: api.NamesakeView) => string} choose */
  const answerTheRest = (choose) => () => {
    for (const { person, answer } of questions) answer.value ||= choose(person);
  };
  const onlyPerson = (/** @type {api.NamesakeView} */ { earlier }) => {
    const flights = earlier.flatMap(({ entries }) => entries.map((entry) => entry.tournament));
    return new Set(flights).size === flights.length ? String(earlier[0].player) : "";
  };
  return [
    h("h3", _("Are these the same people?")),
    h("p.quiet", _("The same person gets one seat, and their records are merged.")),
    questions.map(({ person, answer }) =>
      h(
        "label.field",
        described(person),
        person.earlier.map((other) => h("small", _("Like %(who)s", { who: described(other) }))),
        answer,
      ),
    ),
    questions.filter(({ answer }) => !answer.value).length > 1 &&
      h(
        ".row",
        button(_("The rest are the same"), answerTheRest(onlyPerson)),
        button(
          _("The rest are different"),
          answerTheRest(() => APART),
        ),
      ),
  ];
}

/**
 * Returns the merges that the answers call for. All are checked together first, since a merge cannot be undone.
 * @param {Question[]} questions
 */
function mergesFor(questions) {
  /** @type {Map<number, {stays: number, flights: Set<number>}>} */
  const joinedTo = new Map();
  return questions.flatMap(({ person, answer }) => {
    const other = person.earlier.find(({ player }) => String(player) === answer.value);
    if (!other) return [];
    const one = joinedTo.get(other.player) ?? {
      stays: other.player,
      flights: new Set(other.entries.map((entry) => entry.tournament)),
    };
    for (const { tournament, event } of person.entries) {
      if (one.flights.has(tournament))
        throw new Error(_("Two players in %(event)s cannot both be %(name)s.", { event, name: other.name }));
      one.flights.add(tournament);
    }
    joinedTo.set(other.player, one).set(person.player, one);
    return [{ player: one.stays, duplicate: person.player }];
  });
}

/**
 * Asks the director to confirm the payment for surrendered bags, since a mistyped amount would come out of the prizes
 * for good.
 * @param {number} each @param {number[]} flights @param {api.Merge[]} merges
 */
async function askAboutSurrenders(each, flights, merges) {
  const lists = [facts.id, ...flights].map((id) => get(`/tournaments/${id}/entries`));
  const [accounts, ...fields] = await Promise.all([get(`${here}/money`), ...lists]);
  const left = fields.flatMap(({ entries }) => entries).filter((entry) => entry.status !== "out");
  const merged = new Map(merges.map(({ duplicate, player }) => [duplicate, player]));
  const count = left.length - new Set(left.map(({ player }) => merged.get(player) ?? player)).size;
  if (!count) return;
  const sums = { each: money(each), rest: money(accounts.for_places - count * each), all: money(accounts.for_places) };
  const text = ngettext(
    "%(count)s bag is surrendered, for %(each)s. That leaves %(rest)s of %(all)s for the prizes.",
    "%(count)s bags are surrendered, for %(each)s each. That leaves %(rest)s of %(all)s for the prizes.",
    count,
    sums,
  );
  await agreed(_("Pay for surrendered bags?"), text, _("Pay and gather"), _("Nothing was gathered."));
}

export async function gather() {
  const due = floor.data.flights.filter((flight) => flight.status === "finished" && !flight.gathered);
  const read = await attempt(() =>
    Promise.all([get(`${here}/namesakes`), ...due.map(({ id }) => get(`/tournaments/${id}`))]),
  );
  if (!read) return;
  const [{ namesakes }, ...flights] = read;
  const questions = namesakes.map(question);
  const text = _("Each player's best bag gets a seat here. This cannot be undone.");
  /** @type {Control[]} */
  const controls = [
    { name: "level", label: _("Start at level"), kind: "int" },
    { name: "surrender_pays", label: _("Pay a surrendered bag"), kind: "money", blank: 0 },
  ];
  const layout = [flights.map(bagsOf), questions.length > 0 && whoIsWho(questions), h(".fields", controls.map(field))];
  const answers = new Map(questions.map(({ person, answer }) => [person.player, answer]));
  ask(_("Gather the flights"), { text, controls, layout, look: questions.length ? "wide" : "" }, async (values) => {
    const [merges, ids] = [mergesFor(questions), due.map(({ id }) => id)];
    if (values.surrender_pays) await askAboutSurrenders(values.surrender_pays, ids, merges);
    for (const merge of merges) {
      const answer = /** @type {HTMLSelectElement} */ (answers.get(merge.duplicate));
      if (answer.disabled) continue; // merged at an earlier try
      await post("/players/merge", { ...merge, surrender_pays: values.surrender_pays });
      answer.disabled = true;
    }
    await command("gather", values);
  });
}
