// The player file, which all events share.

import { get } from "../../lib/net/api.js";
import { attempt, may, page } from "../../lib/net/commands.js";
import { ask, buttons } from "../../lib/ui/dialogs.js";
import { button, fill, h, input } from "../../lib/ui/dom.js";
import { changedIn, filledWith } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { card, folding, nothing, once, save } from "../shared/parts.js";
import { drawDuplicates, duplicates } from "./duplicates.js";
import { drawExcluded, excluded } from "./excluded.js";
import { editExclusion, exclusionPill } from "./exclusion.js";
import { lists } from "./lists/lists.js";
import { merge } from "./merging.js";

const MOST_FOUND = 20;
const box = input({ type: "search", maxlength: 100, placeholder: _("Name or card"), "aria-label": _("Name or card") });
const list = h(".stack");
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

/** @param {api.PlayerView | null} player */
function startMerging(player) {
  duplicate = player;
  attempt(draw);
}

/** @param {api.PlayerView} player @returns {import("../../lib/ui/dialogs.js").Choice[]} */
function choicesFor(player) {
  const other = duplicate;
  if (other) {
    return [player.id !== other.id && [_("Keep this one…"), () => merge(player, other, () => startMerging(null))]];
  }
  return [
    [_("Edit…"), () => edit(player)],
    may("bar") && [_("Exclude…"), () => editExclusion(player)],
    may("merge-players") && [_("Is a duplicate"), () => startMerging(player)],
  ];
}

async function draw() {
  const q = box.value.trim();
  const players = (await get("/players", { q })).players;
  if (q !== box.value.trim()) return;
  const rows = players.map((player) => [
    h("a", { href: `/house/player?id=${player.id}` }, player.name),
    player.card,
    exclusionPill(player),
    h(".row", buttons(choicesFor(player))),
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

async function drawAll() {
  await draw();
  // These are not waited for, since finding the duplicates in a large file takes seconds.
  if (may("read-members")) attempt(drawDuplicates);
  if (may("bar")) attempt(drawExcluded);
}

page.changed = drawAll;
box.addEventListener("input", () => attempt(draw));
once(async () => {
  await drawAll();
  const heading = [_("Players"), may("read-members") && lists(), button(_("New player…"), () => edit({}))];
  return [card(heading, box, list), duplicates, excluded];
});
