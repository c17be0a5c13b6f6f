// Pairing tablets, and the addresses of the public screens.

import { get, post } from "../../lib/net/api.js";
import { attempt, page } from "../../lib/net/commands.js";
import { ask, buttons, confirm, dialog } from "../../lib/ui/dialogs.js";
import { button, facts, h, table } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, dayAndTime, pgettext } from "../../lib/words.js";
import { card, nothing, save, scrolling, show, state } from "../shared/parts.js";
import { addressButton, addressCard, outOfReach, trustCard } from "./network.js";

/** @param {number} number @param {number | undefined} before The id of the table's present tablet. */
async function pair(number, before) {
  const network = await get("/network");
  const { code } = await post("/devices/pair", { tournament: facts.id, table: number });
  // The server sends a code only once, so the reply to a retry has none.
  if (!code) throw new Error(_("The code was lost on its way here. Make another."));
  const showing = dialog(_("Pair a tablet to table %(table)s", { table: number }), () => [
    h("img.qr", { src: `/pair/${code}.svg`, alt: _("QR code") }),
    h("p.code", `${code.slice(0, 4)} ${code.slice(4)}`),
    nothing(
      _("Scan this with the tablet, or open %(address)s/pair there and type the code. It works once, for 15 minutes.", {
        address: network.staff_url,
      }),
    ),
    network.trust_url &&
      nothing(_("A new tablet must first trust the server, at %(address)s", { address: network.trust_url })),
    before !== undefined && nothing(_("The table's present tablet stops working once this code is used.")),
    outOfReach(network),
  ]);
  const waiting = setInterval(async () => {
    const paired = await tabletsHere().catch(reportFault);
    if (paired && paired.get(number)?.id !== before) showing.close();
  }, 1500);
  showing.addEventListener("close", () => {
    clearInterval(waiting);
    attempt(async () => page.changed?.());
  });
}

/** @type {number | null} */
let room = null;

/** Returns this tournament's tablets, by their table's number. */
async function tabletsHere() {
  const { devices } = await get("/devices");
  return new Map(devices.filter((d) => (room ? d.room === room : d.tournament === facts.id)).map((d) => [d.table, d]));
}

let drawnNetwork = "";

/** Redraws the page if an address has come or gone. */
async function followTheNetwork() {
  if (drawnNetwork && JSON.stringify(await get("/network")) !== drawnNetwork) await page.changed?.();
}

async function draw() {
  const now = await state();
  room = now.settings.room;
  const [tablets, network] = await Promise.all([tabletsHere(), get("/network")]);
  drawnNetwork = JSON.stringify(network);
  const numbers = [...new Set([...now.tables.map((t) => t.number), ...tablets.keys()])].sort((a, b) => a - b);
  const rows = numbers.map((number) => {
    const tablet = tablets.get(number);
    const revoke = () =>
      confirm(
        _("Revoke the tablet at table %(table)s", { table: number }),
        _("It stops working at once, and will need a new code. The floor runs the table meanwhile."),
        _("Revoke"),
        () => save("/devices/revoke", { device: tablet?.id }, _("Revoked.")),
      );
    return [
      number,
      tablet ? _("Paired %(when)s", { when: dayAndTime(tablet.paired_at) }) : h("span.quiet", _("None")),
      h(
        ".row",
        buttons([
          [tablet ? _("Replace") : _("Pair"), () => attempt(() => pair(number, tablet?.id))],
          tablet && [_("Revoke…"), revoke],
        ]),
      ),
    ];
  });
  const another = () =>
    ask(
      _("Pair another table"),
      { controls: [{ name: "table", label: _("Table"), kind: "int", required: true }], submit: _("Make a code") },
      (v) => pair(v.table, tablets.get(v.table)?.id),
    );
  const views = {
    "/clock": _("Clock"),
    "/seats": _("Seat map"),
    "/list": _("Seats by name"),
    "/prizes": _("Prizes"),
    "/leaders": _("Chip leaders"),
    "/rotate": _("Each in turn"),
    "": _("Players' phones"),
  };
  const address = (/** @type {string} */ path) =>
    h("a.address", { href: path, target: "_blank" }, network.public_url + path);
  const screens = [
    ...Object.entries(views).map(([view, name]) => [name, address(`/t/${facts.id}${view}`)]),
    [_("Lobby"), address("/t/")],
  ];
  return h(
    ".columns",
    card(
      [_("Dealers' tablets"), button(_("Another table…"), another)],
      nothing(_("Tables work without tablets too.")),
      scrolling(table([_("Table"), _("Tablet"), ""], rows)),
    ),
    h(
      ".stack",
      addressCard(network),
      card(
        [_("Public screens"), addressButton(network)],
        nothing(_("Open an address in any browser. None needs a log-in.")),
        h("p", h("a", { href: `/house/screens?event=${facts.id}` }, _("Pair a television that follows every event"))),
        table([_("Shows"), pgettext("on the network", "Address")], screens),
      ),
      trustCard(network),
    ),
  );
}

show(draw);
setInterval(() => followTheNetwork().catch(reportFault), 5000);
