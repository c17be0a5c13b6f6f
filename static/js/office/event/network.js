// How devices find the server and come to trust it, on the Devices page.

import { may } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, pgettext } from "../../lib/words.js";
import { card, nothing, save } from "../shared/parts.js";

/** @param {api.HostView} one */
function described({ host, adapter, virtual }) {
  if (!adapter) return _("%(host)s (its name)", { host });
  return virtual ? _("%(host)s (%(adapter)s, a VPN or virtual network)", { host, adapter }) : `${host} (${adapter})`;
}

/** @param {api.NetworkView} network */
function choose({ hosts, chosen }) {
  /** @type {Control} */
  const control = {
    name: "address",
    label: pgettext("on the network", "Address"),
    kind: "choice",
    value: chosen,
    choices: [
      [null, _("Automatic")],
      ...hosts.map((one) => /** @type {[string, string]} */ ([one.host, described(one)])),
    ],
    hint: _("The name goes on working when the address changes, but some older phones and televisions cannot find it."),
  };
  const text = _("Tablets that are paired already keep the address that they have.");
  ask(_("Address in links and QR codes"), { text, controls: [control], submit: _("Save") }, (values) =>
    save("/network/choose", values),
  );
}

/** Whether the address is worth a card of its own. @param {api.NetworkView} network */
const inQuestion = ({ hosts, chosen }) => chosen !== null || hosts.filter((one) => one.adapter).length > 1;

/** With one address there is little to choose, so a button is all that shows. @param {api.NetworkView} network */
export const addressButton = (network) =>
  may("address") && !inQuestion(network) && network.hosts.length > 0 && button(_("Address…"), () => choose(network));

/** @param {api.NetworkView} network */
export function addressCard(network) {
  if (!inQuestion(network)) return null;
  const { hosts, chosen } = network;
  const host = new URL(network.staff_url).hostname;
  const used = hosts.find((one) => one.host === host);
  const gone = chosen !== null && !hosts.some((one) => one.host === chosen);
  return card(
    [_("The server's address"), may("address") && button(_("Change…"), () => choose(network))],
    gone && h("p.problem", _("The server is no longer at %(chosen)s, which was chosen here.", { chosen })),
    h("p.address", _("Links and QR codes name %(host)s.", { host: used ? described(used) : host })),
  );
}

/** Says why a pairing link leads nowhere, if it names the server's own computer. @param {api.NetworkView} network */
export function outOfReach(network) {
  if (!/\/\/(localhost|127\.|\[::1\])/.test(network.staff_url)) return null;
  return h(
    "p.problem",
    network.open_to_the_room
      ? _("The server knows no address that a tablet can reach. Open this page by the computer's address in the room.")
      : _("Only this computer can reach the server. Start it with --host 0.0.0.0 for tablets."),
  );
}

/** @param {api.NetworkView} network */
export const trustCard = ({ trust_url, fingerprints }) =>
  trust_url &&
  card(
    _("Trust this server"),
    nothing(_("Each tablet and staff device does this once. Check that it shows one of these fingerprints.")),
    h("img.qr", { src: `/trust/qr.svg?${encodeURIComponent(trust_url)}`, alt: _("QR code") }),
    h("a.address", { href: "/trust", target: "_blank" }, trust_url),
    Object.entries(fingerprints ?? {}).map(([kind, fingerprint]) => h("p", h("b", kind), " ", fingerprint)),
  );
