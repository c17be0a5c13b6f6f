// The player file, which all events share.

import { get, Refused } from "../../lib/net/api.js";
import { attempt, may, page } from "../../lib/net/commands.js";
import { ask, buttons, confirm } from "../../lib/ui/dialogs.js";
import { button, fill, h, input } from "../../lib/ui/dom.js";
import { changedIn, figureIn, filledWith } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { card, folding, nothing, once, save } from "../shared/parts.js";

const MOST_FOUND = 20;
const box = input({ type: "search", maxlength: 100, placeholder: _("Name or card"), "aria-label": _("Name or card") });
const list = h(".stack");
/** @type {[string, string][]} */
const BARS = [
  ["", _("Welcome")],
  ["barred", _("Barred")],
  ["self_excluded", _("Self-excluded")],
];
/** @type {api.PlayerView | null} The record being merged into another. */
let duplicate = null;

/** @param {Partial<api.PlayerView>} player */
function edit(player) {
  /** @type {Control[]} */
  const controls = [
    { name: "name", label: _("Name"), required: true },
    { name: "card", label: _("Card") },
    { name: "anonymous", label: _("Anonymous in public"), kind: "bool" },
  ];
  ask(player.name ?? _("New player"), { controls: filledWith(controls, player), submit: _("Save") }, (values) =>
    save("/players/save", { player: player.id, ...values, only: changedIn(player, values) }),
  );
}

/** @param {api.PlayerView} player */
function bar(player) {
  /** @type {Control} */
  const control = { name: "barred", label: _("At the desk"), kind: "choice", choices: BARS, value: player.barred };
  ask(player.name, { controls: [control], submit: _("Save") }, (values) =>
    save("/players/bar", { player: player.id, ...values }),
  );
}

/** @param {api.PlayerView | null} player */
function startMerging(player) {
  duplicate = player;
  attempt(draw);
}

/**
 * Asks what to pay for the bag that a merge gives up. This page has no currency of its own, so the refusal names one.
 * @param {string} detail @param {api.SurrenderView} surrender @param {(more: {surrender_pays: number}) => unknown} send
 */
function askToSurrender(detail, surrender, send) {
  const label = _("Pay the surrendered bag, in %(currency)s", surrender);
  const pays = input({ name: "surrender_pays", inputmode: "decimal", autocomplete: "off" });
  const layout = h("label.field", label, pays, h("small", _("From the pool. Blank: nothing.")));
  ask(_("Surrender the smaller bag"), { text: detail, layout, submit: _("Merge") }, () =>
    send({ surrender_pays: pays.value.trim() ? figureIn(pays, surrender.digits, label) : 0 }),
  );
}

/** @param {api.PlayerView} player */
function merge(player) {
  const text = _("%(duplicate)s becomes part of %(name)s, and either card finds them. This cannot be undone.", {
    name: player.name,
    duplicate: duplicate?.name,
  });
  const barred = duplicate?.barred && !player.barred && _("%(name)s will be refused at the desk too.", player);
  /** @param {Pick<api.Merge, "surrender_pays">} more */
  const send = async (more) => {
    await save("/players/merge", { player: player.id, duplicate: duplicate?.id, ...more }, _("Merged."));
    startMerging(null);
  };
  confirm(_("Merge"), barred ? `${text} ${barred}` : text, _("Merge"), () =>
    send({}).catch((error) => {
      if (!(error instanceof Refused && error.body.surrender)) throw error;
      askToSurrender(error.body.detail, error.body.surrender, send);
    }),
  );
}

async function draw() {
  const q = box.value.trim();
  const players = (await get("/players", { q })).players;
  if (q !== box.value.trim()) return;
  const rows = players.map((player) => [
    player.name,
    player.card,
    player.barred && h("span.pill", BARS.find(([key]) => key === player.barred)?.[1]),
    h(
      ".row",
      buttons(
        duplicate
          ? [player.id !== duplicate.id && [_("Keep this one…"), () => merge(player)]]
          : [
              [_("Edit…"), () => edit(player)],
              may("bar") && [_("Bar…"), () => bar(player)],
              may("merge-players") && [_("Is a duplicate"), () => startMerging(player)],
            ],
      ),
    ),
  ]);
  fill(
    list,
    duplicate &&
      h(
        "p.row",
        h("b", _("Find the record that %(name)s is a duplicate of.", duplicate)),
        button(_("Cancel"), () => startMerging(null)),
      ),
    rows.length
      ? folding([_("Name"), _("Card"), "", ""], rows)
      : nothing(q ? _("Nobody matches.") : _("Everyone who registers is kept here.")),
    rows.length >= MOST_FOUND &&
      nothing(q ? _("There may be more. Type more of the name.") : _("These are the newest. Search for the others.")),
  );
}

page.changed = draw;
box.addEventListener("input", () => attempt(draw));
once(async () => {
  await draw();
  return card([_("Players"), button(_("New player…"), () => edit({}))], box, list);
});
