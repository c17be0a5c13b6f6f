// Taking payment for a reservation.

import { entryPrice } from "../../lib/prices.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { facts, fill, h } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, folded, joined } from "../../lib/words.js";
import { desk, find, inTurn, offer, results, thenClear } from "./counter.js";
import { mayBePaid, stateOf, withItsDay } from "./reservations.js";
import { onFile, register, withDetails } from "./selling.js";

/**
 * The reservation last offered for payment.
 * @type {{one: api.DeskReservationView, element: HTMLElement, clear: (id: number) => unknown} | undefined}
 */
let offered;

/**
 * Asks who is paying for a reservation. A guest typed its name, so the cashier says who that is on file.
 * @param {api.DeskReservationView} one @param {(id: number) => unknown} clear
 */
export async function offerTheReservation(one, clear) {
  const text = _("%(code)s, reserved for %(name)s: %(state)s.", { ...one, state: stateOf(one) });
  if (one.tournament !== facts.id) {
    const event = joined([one.tournament_name, one.starts_at && withItsDay(one.starts_at)]);
    const go = () => location.assign(`/desk/${one.code}`);
    return offer(`${text} ${_("It is for another event: %(event)s.", { event })}`, [[_("Open its desk"), go]]);
  }
  if (!mayBePaid(one)) return offer(text, []);
  const { players } = await find(one.name);
  const entrant = { name: one.name, reservation: one.code };
  const price = { ...one, price: entryPrice(desk.floor.settings) };
  const asNew = players.length ? _("A new player, %(price)s", price) : _("Register %(name)s, %(price)s", price);
  const entered = players.find((player) => player.entry && folded(player.name) === folded(one.name));
  const choices = buttons([
    [asNew, thenClear(() => register(entrant, one.name))],
    [_("With a card or a ticket…"), () => withDetails(entrant)],
    entered && [_("Clear the reservation…"), () => clear(one.id)],
  ]);
  const late = one.state !== "held" && h("p.problem", _("No place is held. Register them only if there is room."));
  const who = players.length > 0 && [h("p.quiet", _("Is it someone on file?")), onFile(players, one.code)];
  const spare = entered && h("p", _("%(name)s has entered already. If this is theirs, clear it.", entered));
  const element = h(".offer.stack", h("p", text), spare, late, who, h(".row", { "data-about": text }, choices));
  offered = { one, element, clear };
  fill(results, element);
}

/**
 * Draws the offer again if its reservation has since been paid, cleared or moved up, here or elsewhere.
 * @param {api.DeskReservationView[]} standing
 */
export function keepTheOfferTrue(standing) {
  if (!offered?.element.isConnected) return;
  const { one, element, clear } = offered;
  if (standing.find(({ id }) => id === one.id)?.state === one.state) return;
  inTurn(async () => {
    const [now] = (await find(one.code).catch(reportFault))?.reservations ?? [];
    if (now && element.isConnected) await offerTheReservation(now, clear).catch(reportFault);
  });
}
