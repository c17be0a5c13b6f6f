// Importing the member list or a list of exclusions, and downloading the member list.

import { post } from "../../../lib/net/api.js";
import { dialog } from "../../../lib/ui/dialogs.js";
import { button, h, input } from "../../../lib/ui/dom.js";
import { _, barOf, pgettext } from "../../../lib/words.js";
import { saveFile } from "../../shared/fetched-file.js";
import { importing } from "../../shared/importing.js";
import { nothing } from "../../shared/parts.js";
import { progress } from "../../shared/progress.js";
import { preview } from "./preview.js";
import { sendInBatches } from "./sending.js";

/**
 * A row of the file, what the player file says of it, and what is to be done with it.
 * @typedef {api.ComparedView & {member: api.FileMemberView, answer: number | "new" | "leave_out"}} Row
 */
/** @typedef {api.MemberFileView & {rows: Row[]}} List */

const COST_OF_A_RENAME = 100; // rows, since it is logged in each of the player's events
const KINDS = /** @type {const} */ ({
  members: { title: _("Import the member list"), routes: "/players", batch: 500 },
  exclusions: { title: _("Import exclusions"), routes: "/exclusions", batch: 200 },
});

/** @param {string} name @param {string} label @param {[string, string][]} choices @param {string} [hint] */
function choice(name, label, choices, hint) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  return h("label.field", label, h("select", { name }, options), hint && h("small", hint));
}

const dateOrder = () =>
  choice("date_order", _("Dates"), [
    ["", _("As the file shows")],
    ["day_first", _("Day first: 31/12/1980")],
    ["month_first", _("Month first: 12/31/1980")],
  ]);

const terms = () => [
  choice(
    "barred",
    _("Kind"),
    ["barred", "self_excluded"].map((kind) => [kind, barOf(kind)]),
    _("For rows that give none."),
  ),
  h(
    "label.field",
    _("Last day"),
    input({ name: "until", type: "date", min: "2000-01-01", max: "2099-12-31" }),
    h("small", _("For rows that give none. Blank: for life.")),
  ),
];

/** Identifies a doubt, so that its answer outlasts the mending of another row. @param {Row} row */
const gist = ({ member, outcome, matches }) => JSON.stringify([member, outcome, matches?.map((one) => one.player)]);

/** Whether a row changes the name or the anonymity of someone who has played. @param {Row} row */
function reachesPastEvents({ matches, answer }) {
  const match = matches?.find(({ player }) => player === answer);
  const relabels = (/** @type {api.ChangeView} */ { field, was, becomes }) =>
    field === "name" || was === false || becomes === false;
  return Boolean(match?.last_event && match.changes.some(relabels));
}

/** Returns the rows to import, as the command takes them. @param {Row[]} rows @param {number} most */
function inBatches(rows, most) {
  /** @type {object[][]} */
  const batches = [];
  let room = 0;
  for (const row of rows.filter(({ answer }) => answer !== "leave_out")) {
    if (room <= 0) {
      batches.push([]);
      room = most;
    }
    const { member, answer, card_taken: taken } = row;
    const who = answer === "new" ? { new: true, card: taken ? null : member.card } : { player: answer };
    batches[batches.length - 1].push({ ...member, ...who });
    room -= reachesPastEvents(row) ? COST_OF_A_RENAME : 1;
  }
  return batches;
}

/** @param {keyof typeof KINDS} kind */
function importList(kind) {
  const { title, routes, batch } = KINDS[kind];
  /** @type {Row[]} */
  let doubted = [];

  /** @param {api.MemberFileView} read @param {import("../../shared/importing.js").Work} work */
  async function compare(read, work) {
    const { members } = read;
    const bar = progress(
      (done, all) => _("Compared %(done)s of %(all)s with the players on file.", { done, all }),
      members.length,
    );
    if (members.length > batch) work.show(bar.element);
    /** @type {Row[]} */
    const rows = [];
    while (rows.length < members.length && work.isWanted()) {
      const reply = await post(`${routes}/compare`, { members: members.slice(rows.length, rows.length + batch) });
      for (const row of reply.rows) {
        const answer = row.suggested ?? row.matches?.[0].player ?? (row.outcome === "new" ? "new" : "leave_out");
        rows.push({ ...row, member: members[rows.length], answer });
      }
      bar.show(rows.length);
    }
    return { ...read, rows };
  }

  importing({
    title,
    kind,
    submit: pgettext("verb", "Import"),
    extras: kind === "members" ? [dateOrder()] : [...terms(), dateOrder()],
    complete: compare,
    preview(list, { sameFile }) {
      const given = new Map((sameFile ? doubted : []).map((row) => [gist(row), row.answer]));
      doubted = list.rows.filter((row) => row.suggested);
      for (const row of doubted) row.answer = given.get(gist(row)) ?? row.answer;
      return preview(list, kind);
    },
    apply({ rows }, { seen }) {
      if (!seen) throw new Error(_("Look at the preview, and then press Import."));
      const batches = inBatches(rows, batch);
      if (!batches.length) throw new Error(_("This list adds and changes nothing."));
      sendInBatches(title, `${routes}/import`, batches);
    },
  });
}

/** @param {string} kind */
function download(kind) {
  const failure = _("The member list could not be made. Reload this page and try again.");
  return button(kind.toUpperCase(), () => saveFile(`/api/v1/members.${kind}`, `members.${kind}`, failure));
}

/** Returns the button that leads to all of it. */
export const lists = () =>
  button(_("Import or export…"), () =>
    dialog(_("Import or export"), (close) => {
      /** @param {keyof typeof KINDS} kind @param {string} label */
      const opening = (kind, label) =>
        button(label, () => {
          close();
          importList(kind);
        });
      return [
        h(".menu", opening("members", _("Import the member list…")), opening("exclusions", _("Import exclusions…"))),
        h("h3", _("Download the member list")),
        nothing(
          _("It holds every player's private details, and marks the excluded. A long list takes up to a minute."),
        ),
        h(".row", ["xlsx", "csv"].map(download)),
      ];
    }),
  );
