// The dialog that reads a payout table from a file or pasted text.

import { command } from "../../lib/net/commands.js";
import { facts, fill, h, input, table } from "../../lib/ui/dom.js";
import { _, joined, money, number, ordinal } from "../../lib/words.js";
import { importing } from "../shared/importing.js";
import { scrolling } from "../shared/parts.js";
import { savePreset } from "../shared/presets.js";

const ANY_FIELD = 1_000_000;
const ROWS_SHOWN = 200;
const SHARES_SHOWN = 12;

/** @param {number[]} prizes @param {number} pool */
function ladderOf(prizes, pool) {
  const total = prizes.reduce((sum, prize) => sum + prize, 0);
  const sums = { count: number(prizes.length), total: money(total), pool: money(pool) };
  const rows = prizes.slice(0, ROWS_SHOWN).map((prize, i) => [ordinal(i + 1), money(prize)]);
  const sentence =
    prizes.length === 1
      ? _("One prize, of %(total)s. The pool is %(pool)s.", sums)
      : _("%(count)s prizes add up to %(total)s. The pool is %(pool)s.", sums);
  return [h("p", sentence), scrolling(table([_("Place"), `#${_("Prize")}`], rows))];
}

/** @param {number[]} shares In millionths. */
function percentages(shares) {
  const shown = shares.slice(0, SHARES_SHOWN).map((share) => `${number(share / 10_000)}%`);
  return joined([...shown, shares.length > SHARES_SHOWN && "…"]);
}

/** @param {api.FileSharesView[]} columns */
function houseTableOf(columns) {
  const rows = columns.map((c) => [
    c.up_to < ANY_FIELD ? number(c.up_to) : _("Any"),
    c.shares.length,
    percentages(c.shares),
  ]);
  return scrolling(table([`#${_("Up to entries")}`, `#${_("Places paid")}`, _("Shares, from first place")], rows));
}

/** @param {{pool: number, entries: number}} event @param {string} warning */
export function fromAFile({ pool, entries }, warning) {
  const name = input({ maxlength: 100 });
  /** The size of field whose fixed prizes are taken. */
  let size = entries;
  /** @param {api.FilePrizesView[]} fields */
  const chosenIn = (fields) => fields.find((field) => size <= field.up_to) ?? fields[fields.length - 1];

  /** @param {api.FilePrizesView[]} fields */
  function fixedPrizes(fields) {
    const shown = h(".stack", ladderOf(chosenIn(fields).prizes, pool));
    const options = fields.map((field, i) => {
      const ends = { least: number((fields[i - 1]?.up_to ?? 0) + 1), most: number(field.up_to) };
      const span = ends.least === ends.most ? ends.most : _("%(least)s to %(most)s", ends);
      const label = field.up_to < ANY_FIELD ? span : _("%(least)s or more", ends);
      return h("option", { value: field.up_to, selected: field === chosenIn(fields) }, label);
    });
    const select = /** @type {HTMLSelectElement} */ (h("select", options));
    select.addEventListener("change", () => {
      size = Number(select.value);
      fill(shown, ladderOf(chosenIn(fields).prizes, pool));
    });
    const now = h("small", _("Entries now: %(count)s", { count: number(entries) }));
    const tooMany = entries > fields[fields.length - 1].up_to;
    return [
      h("label.field", _("Take the prizes for this many entries"), select, now),
      tooMany && h("ul.warnings", h("li", _("There are more entries than this table allows for."))),
      shown,
    ];
  }

  /** @param {api.PayoutFileView} read */
  function preview({ prizes, house_table, prizes_by_field }) {
    if (prizes_by_field.length) return fixedPrizes(prizes_by_field);
    if (!house_table.length) return ladderOf(prizes, pool);
    return [houseTableOf(house_table), h("label.field", _("Also keep it as a preset called"), name)];
  }

  /** @param {api.PayoutFileView} read */
  async function apply({ prizes, house_table, prizes_by_field }) {
    if (!house_table.length) return command("prizes", { prizes: chosenIn(prizes_by_field)?.prizes ?? prizes });
    if (name.value.trim()) await savePreset("payouts", name.value, { house_table });
    return command("payouts", { house_table });
  }

  importing({
    title: _("Read a payout table"),
    kind: "payouts",
    submit: _("Use it"),
    fields: { currency: facts.currency },
    preview: (read) => [preview(read), warning && h("p.problem", warning)],
    apply,
  });
}
