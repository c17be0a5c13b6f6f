// The floor's part in the shot clock: starting and stopping it, and a player's time banks.

import { act, command, may } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { _ } from "../../lib/words.js";

/** @typedef {import("../../lib/ui/dialogs.js").Choice} Choice */

/** @param {Floor} data @returns {Choice[]} */
export function shotClockChoices({ shot_clock: clock, status, settings }) {
  if (!clock || status !== "running" || !may("shot-clock")) return [];
  const rule = (/** @type {boolean | null} */ on) => () => act("shot-clock", { on });
  const overruled = clock.ruling !== null && !["floor", "start"].includes(settings.shot_clock);
  return [
    clock.on ? [_("Stop the shot clock"), rule(false)] : [_("Start the shot clock"), rule(true)],
    overruled && [_("Shot clock as in Settings"), rule(null)],
  ];
}

/** @param {Seat} seat */
function correct({ entry, name, time_banks: value }) {
  /** @type {Control[]} */
  const controls = [{ name: "banks", label: _("Time banks left"), kind: "int", required: true, value }];
  ask(_("Time banks for %(name)s", { name }), { controls, submit: _("Save") }, ({ banks }) =>
    command("set-time-banks", { entry, banks }),
  );
}

/** @param {Seat | null} seat @param {Floor} data @returns {Choice[]} */
export function timeBankChoices(seat, { shot_clock: clock }) {
  if (seat?.time_banks === undefined || !may("set-time-banks")) return [];
  const { entry, time_banks: banks } = seat;
  return [
    clock?.on && banks > 0 && [_("Use a time bank"), () => act("time-bank", { entry, banks })],
    [_("Time banks…"), () => correct(seat)],
  ];
}
