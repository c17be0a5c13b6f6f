// The structures and house tables that are kept for other events.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { agreed, buttons, confirm, dialog } from "../../lib/ui/dialogs.js";
import { h, table } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { nothing, save } from "./parts.js";

/** @typedef {"structures" | "payouts"} Kind */
/** @template {Kind} K @typedef {api.PresetsView[K][number]} Preset */

/** @template {Kind} K @param {K} kind @returns {Promise<Preset<K>[]>} */
export const presetsOf = async (kind) => (await get("/presets"))[kind];

/** @param {Kind} kind @param {string} name @param {{levels: Level[]} & Json | {house_table: api.FileSharesView[]}} rows */
export async function savePreset(kind, name, rows) {
  const tidy = name.trim().replace(/\s+/g, " ");
  if ((await presetsOf(kind)).some((preset) => preset.id && preset.name === tidy)) {
    const text = _("A preset has this name already. Saving replaces it, and that cannot be undone.");
    await agreed(_("Replace %(name)s", { name: tidy }), text, _("Replace it"));
  }
  await save("/presets/save", { name, ...rows });
}

/** @param {Preset<Kind>} preset */
const remove = (preset) =>
  confirm(
    _("Delete %(name)s", preset),
    _("It will no longer be offered, and this cannot be undone. Tournaments that use it keep their own copies."),
    _("Delete"),
    () => save("/presets/delete", { preset: preset.id }, _("Deleted.")),
  );

/** @param {api.ListedGamePresetView} listed @returns {Promise<Preset<"structures">>} */
export const gamePreset = ({ key }) => get(`/presets/games/${key}`);

/** @template {Kind} K @param {string} title @param {K} kind @param {(preset: Preset<K>) => unknown} [use] */
export async function listPresets(title, kind, use) {
  const all = await get("/presets");
  /** @type {[string, import("../../lib/ui/dialogs.js").Choice[]][]} */
  const rows = all[kind].map((preset) => [
    preset.name,
    [use && [_("Use"), () => use(preset)], preset.id && [_("Delete…"), () => remove(preset)]],
  ]);
  for (const listed of kind === "structures" ? all.games : []) {
    const take = async () => use?.(/** @type {Preset<K>} */ (await gamePreset(listed)));
    rows.push([listed.name, [[_("Use"), () => attempt(take)]]]);
  }
  dialog(title, (close) =>
    rows.length
      ? table(
          [_("Preset"), ""],
          rows.map(([name, choices]) => [name, h(".row", buttons(choices, close))]),
        )
      : nothing(_("None is kept yet. Read one from a file, and give it a name.")),
  );
}
