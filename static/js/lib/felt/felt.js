// A table drawn from the dealer's box: seat 1 on the dealer's left, and the rest clockwise.

import { arrange, h, paint, write } from "../ui/dom.js";
import { measured } from "../ui/measure.js";
import { _, ngettext, number, pgettext } from "../words.js";
import { nameplate } from "./nameplate.js";
import { place } from "./oval.js";

/** @typedef {Omit<Seat, "stack"> & {stack?: number | null}} AnySeat A seat as the staff or the public see it. */
/** @typedef {Omit<api.PublicTableView, "seats"> & {seats: AnySeat[]}} AnyTable */

/** @param {AnySeat} seat @param {Look} look @returns {string} */
function noteOn(seat, { over }) {
  if (over) return "";
  if (seat.state === "incoming") return _("Coming");
  if (seat.penalty) return ngettext("Penalty: %(count)s", "Penalty: %(count)s", seat.penalty);
  if (seat.last_penalty_hand) return _("Penalty: last");
  if (seat.absent) return _("Away");
  if (seat.locked) return _("Locked");
  return seat.stack ? number(seat.stack) : "";
}

/** @param {Hand} hand */
const isFrozen = (hand) => hand.reasons.some(({ kind }) => kind === "button_frozen");

/**
 * Returns each disc of a hand with its seat. A small blind that nobody posts still gets a disc. Stud has none, except
 * for the frozen button of a mixed game.
 * @param {Hand} hand @returns {[string, number][]}
 */
function discsOf(hand) {
  if (!hand.big_blinds.length) return isFrozen(hand) ? [["button", hand.button]] : [];
  const smalls = hand.small_blinds.length || !hand.small_blind_seat ? hand.small_blinds : [hand.small_blind_seat];
  return [
    ["button", hand.button],
    ...smalls.map((seat) => /** @type {[string, number]} */ (["sb", seat])),
    ...hand.big_blinds.map((seat) => /** @type {[string, number]} */ (["bb", seat])),
  ];
}

/** @param {string} kind @returns {string} */
const discName = (kind) => ({ button: _("D"), sb: _("SB"), bb: _("BB") })[kind] ?? "";

/**
 * @typedef {object} Look
 * @property {Hand | null} [hand] The hand whose button and blinds the discs show.
 * @property {Hand | null} [preview] The hand after that one.
 * @property {boolean} [dimmed]
 * @property {boolean} [over] Play has ended, so the last hand and the last count mean nothing.
 * @property {number[]} [chosen] The seats to highlight.
 */

export class Felt {
  /** @type {Map<number, HTMLElement>} */
  #seats = new Map();
  /** The discs are reused from hand to hand, so that they glide to their new seats. @type {Map<string, HTMLElement>} */
  #discs = new Map();
  #seatLayer = h(".seats");
  #discLayer = h("", { "aria-hidden": "true" });
  #onSeat;
  middle = h(".middle");
  element = measured("felt", h(".felt", h(".cloth"), this.middle, this.#seatLayer, this.#discLayer));

  /** @param {(seat: number) => void} [onSeat] */
  constructor(onSeat) {
    this.#onSeat = onSeat;
  }

  /** @param {AnyTable} table @param {Look} asked */
  show(table, asked) {
    const staysFrozen = asked.hand && asked.preview && isFrozen(asked.hand) && isFrozen(asked.preview);
    const look = { ...asked, hand: asked.over ? null : asked.hand, preview: staysFrozen ? null : asked.preview };
    Object.assign(this.element.dataset, { table: table.number, size: table.size });
    this.element.classList.toggle("dimmed", Boolean(look.dimmed));
    const numbers = Array.from({ length: table.size }, (_seat, i) => i + 1).filter((n) => !table.blocked.includes(n));
    arrange(
      this.#seatLayer,
      numbers.map((number) => this.#seat(table, number, look)),
    );
    arrange(this.#discLayer, look.hand ? this.#placeDiscs(table, look.hand) : []);
  }

  /** @param {AnyTable} table @param {number} number @param {Look} look */
  #seat(table, number, look) {
    const onSeat = this.#onSeat;
    const element = this.#seats.get(number) ?? (onSeat ? h("button", { onclick: () => onSeat(number) }) : h(""));
    this.#seats.set(number, element);
    const seat = table.seats.find((taken) => taken.seat === number);
    const at = (/** @type {Hand | null | undefined} */ hand) =>
      hand ? discsOf(hand).flatMap(([kind, where]) => (where === number ? [discName(kind)] : [])) : [];
    const [now, next, note] = [at(look.hand), at(look.preview), seat ? noteOn(seat, look) : ""];
    const arrived = seat && element.dataset.seat && element.dataset.entry !== String(seat.entry);
    const classes = [
      seat ? seat.state : "free",
      (seat?.absent || seat?.penalty || seat?.last_penalty_hand) && "away",
      arrived && "arrived",
      note && "noted",
    ];
    element.className = ["seat", ...classes, look.chosen?.includes(number) && "chosen"].filter(Boolean).join(" ");
    Object.assign(element.dataset, { seat: number, entry: seat?.entry ?? "" });
    element.dataset.about = `${table.number}-${number} ${seat?.entry}`;
    element.title = seat?.name ?? "";
    place(element, table.size, number);
    paint(element, [seat?.name, now, next, note], () => [
      h("i", number),
      seat
        ? h("span.who", nameplate(seat.name), note && h("small", note))
        : h("span.unseen", pgettext("empty seat", "Free")),
      now.length > 0 && h("span.unseen.now", now.join(" ")),
      next.length > 0 && h("em.next", _("next %(discs)s", { discs: next.join(" + ") })),
    ]);
    return element;
  }

  /** @param {AnyTable} table @param {Hand} hand */
  #placeDiscs(table, hand) {
    const discs = discsOf(hand);
    return discs.map(([kind, seat], index) => {
      const key = `${kind}${discs.slice(0, index).filter(([other]) => other === kind).length}`;
      const disc = this.#discs.get(key) ?? h(".disc", { "data-kind": kind });
      this.#discs.set(key, disc);
      const sharing = discs.filter(([, other]) => other === seat);
      const sitter = table.seats.find((taken) => taken.seat === seat);
      disc.classList.toggle("dead", !(hand.dealt_in.includes(seat) && sitter?.state === "seated"));
      disc.classList.toggle("at-free", !sitter);
      disc.classList.toggle("frozen", isFrozen(hand));
      disc.dataset.seat = String(seat);
      const spread = (sharing.length - 1) / 2;
      disc.style.setProperty("--spread", String(spread));
      disc.style.setProperty("--aside", String(sharing.indexOf(discs[index]) - spread));
      place(disc, table.size, seat);
      write(disc, discName(kind));
      return disc;
    });
  }
}
