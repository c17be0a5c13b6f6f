// Setting the prizes: by the generator, by a house table, from a file, or by hand.

import { attempt, command } from "../../lib/net/commands.js";
import { ask, buttons } from "../../lib/ui/dialogs.js";
import { facts, h, input, table, write } from "../../lib/ui/dom.js";
import { field, figureIn, filledWith } from "../../lib/ui/forms.js";
import { _, money, ngettext, number, parse, placesIn, typed } from "../../lib/words.js";
import { askBeforeEscape, scrolling } from "../shared/parts.js";
import { ruleIn } from "../shared/payout-rule.js";
import { listPresets, presetsOf } from "../shared/presets.js";
import { fromAFile } from "./payout-file.js";

/** @param {api.BandView[]} bands @returns {number[]} */
export const byPlace = (bands) => bands.flatMap(({ from, to, amount }) => Array(to - from + 1).fill(amount));

/** Returns a warning that some prizes have been paid already, or "" if none has. @param {api.MoneyView} accounts */
export function paidSoFar({ payouts, payouts_elsewhere }) {
  const paid = [...payouts, ...payouts_elsewhere].filter((entry) => entry.paid > 0 && entry.prize);
  const amount = money(paid.reduce((sum, entry) => sum + entry.paid, 0));
  return paid.length
    ? ngettext(
        "%(count)s player has been paid %(amount)s. If their prize changes, you must pay or take back the difference.",
        "%(count)s players have been paid %(amount)s. Where a prize changes, you must pay or take back the difference.",
        paid.length,
        { amount },
      )
    : "";
}

/** @param {api.SettingsView} settings @param {string} warning */
async function generate(settings, warning) {
  const tables = [
    ...(settings.house_table ? [{ name: _("This event's own"), house_table: settings.house_table }] : []),
    ...(await presetsOf("payouts")),
  ];
  /** @type {Control[]} */
  const figures = [
    { name: "places", label: _("Places paid"), kind: "int" },
    { name: "min_cash", label: _("Minimum cash"), kind: "money" },
    { name: "first_prize", label: _("First prize"), kind: "money" },
  ];
  /** @type {[unknown, string][]} */
  const choices = tables.map((one) => [one.house_table, one.name]);
  /** @type {Control} */
  const houseTable = {
    name: "house_table",
    label: _("Or a house table"),
    kind: "choice",
    choices: [[null, _("None")], ...choices],
    hint: _("It sets all three."),
  };
  const controls = filledWith(tables.length ? [...figures, houseTable] : figures, ruleIn(settings));
  const text = _("What you leave blank is worked out. The ladder then follows the pool.");
  const layout = [h(".fields", controls.map(field)), warning && h("p.problem", warning)];
  const asking = ask(_("Work out the prizes"), { text, controls, layout, submit: _("Save") }, (values) =>
    command("payouts", values),
  );
  // The figures and a house table rule each other out, so the form never shows both.
  const select = asking.querySelector("select");
  asking.addEventListener("input", ({ target }) => {
    if (select && target !== select) select.selectedIndex = 0;
    else if (select?.selectedIndex) for (const box of asking.querySelectorAll("input")) box.value = "";
  });
}

/** @param {api.BandView[]} bands @param {number} pool @param {string} warning */
function byHand(bands, pool, warning) {
  const [sum, body] = [h("p", { role: "status" }), h("")];
  /** @type {(places: number, amount: number | null) => HTMLInputElement[]} */
  const boxes = (places, amount) => [
    input({ value: places, inputmode: "numeric", "aria-label": _("Places") }),
    input({
      value: amount === null ? "" : typed(amount, facts.digits),
      inputmode: "decimal",
      "aria-label": _("Each is paid"),
    }),
  ];
  const rows = [
    ...bands.map((band) => boxes(band.to - band.from + 1, band.amount)),
    ...[1, 2, 3].map(() => boxes(1, null)),
  ];
  const labels = rows.map(() => h("span"));
  function addUp() {
    let [total, to] = [0, 0];
    rows.forEach(([places, amount], i) => {
      const count = amount.value.trim() ? (parse(places.value, 0) ?? 0) : 0;
      write(labels[i], count > 0 ? placesIn({ from: to + 1, to: to + count }) : "");
      [total, to] = [total + count * (parse(amount.value, facts.digits) ?? 0), to + count];
    });
    const off = { amount: money(Math.abs(pool - total)) };
    write(
      sum,
      total === pool
        ? _("It adds up to the pool.")
        : total < pool
          ? _("%(amount)s of the pool is left.", off)
          : _("%(amount)s more than the pool.", off),
    );
    if (rows[rows.length - 1][1].value) {
      rows.push(boxes(1, null));
      labels.push(h("span"));
      body.querySelector("tbody")?.append(
        h(
          "tr",
          [labels[rows.length - 1], ...rows[rows.length - 1]].map((cell) => h("td", cell)),
        ),
      );
    }
  }
  body.append(
    table(
      ["", _("Places"), _("Each is paid")],
      rows.map((row, i) => [labels[i], ...row]),
    ),
  );
  body.addEventListener("input", addUp);
  addUp();
  const layout = [scrolling(body), sum, warning && h("p.problem", warning)];
  const asking = ask(_("Fix the prizes"), { layout, submit: _("Save") }, () => {
    const given = rows.filter(([, amount]) => amount.value.trim());
    const count = (/** @type {HTMLInputElement} */ box) => Math.min(30_000, Math.max(0, figureIn(box, 0, _("Places"))));
    return command("prizes", {
      prizes: given.flatMap(([places, amount]) =>
        Array(count(places)).fill(figureIn(amount, facts.digits, _("Each is paid"))),
      ),
    });
  });
  askBeforeEscape(asking);
}

/** @param {api.MoneyView} accounts @param {Floor} floor */
export function ladderTools(accounts, floor) {
  const warning = paidSoFar(accounts);
  const entries = (floor.combined ?? floor).entry_count;
  return buttons([
    [_("Work out…"), () => attempt(() => generate(floor.settings, warning))],
    [_("By hand…"), () => byHand(accounts.ladder, accounts.for_places, warning)],
    [_("From a file…"), () => fromAFile({ pool: accounts.for_places, entries }, warning)],
    [_("House tables…"), () => attempt(() => listPresets(_("House tables"), "payouts"))],
  ]);
}
