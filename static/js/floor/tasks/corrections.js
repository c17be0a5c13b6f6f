// The corrections that the floor makes when Undo is blocked. Each asks for a reason.

import { get, post } from "../../lib/net/api.js";
import { act, attempt, command, here, may, reason } from "../../lib/net/commands.js";
import { ask, toast } from "../../lib/ui/dialogs.js";
import { facts } from "../../lib/ui/dom.js";
import { _, byName, ordinal } from "../../lib/words.js";
import { floor } from "../state.js";

/** @param {number} except @returns {[number, string][]} */
const seated = (except) =>
  [...floor.tables.values()]
    .flatMap((table) => table.seats.map((seat) => ({ ...seat, table: table.number })))
    .filter((seat) => seat.entry !== except)
    .sort(byName)
    .map((seat) => [seat.entry, `${seat.name} (${seat.table}-${seat.seat})`]);

/**
 * @param {api.NameView} named @param {import("../../lib/net/commands.js").Command} action
 * @param {{title: string, text?: string, submit: string}} words @param {Control[]} controls
 */
const correct = ({ id: entry }, action, { title, ...words }, controls) =>
  ask(title, { ...words, controls: [...controls, reason()] }, (values) => command(action, { entry, ...values }));

/** @param {string} name @param {string} label @param {[number, string][]} choices @returns {Control[]} */
const someone = (name, label, choices) => [{ name, label, kind: "choice", choices, required: true }];

/** @param {number} except @returns {Promise<[number, string][]>} */
async function placed(except) {
  const all = (await get(`${here}/places`)).places;
  const out = all.filter((finish) => finish.out_at && finish.entry !== except && finish.tournament === facts.id);
  if (!out.length) throw new Error(_("Nobody else is out."));
  return out.map((finish) => [finish.entry, `${ordinal(finish.place)}  ${finish.name}`]);
}

/** The file is left alone unless asked, since the entry may have been made on someone else's record. @param {api.NameView} named */
function rename(named) {
  /** @type {Control[]} */
  const controls = [
    { name: "name", label: _("Name"), value: named.name, required: true },
    { name: "reason", label: _("Reason"), blank: "" },
    { name: "everywhere", label: _("Correct the player file and all their results too"), kind: "bool" },
  ];
  ask(_("Rename %(name)s", named), { controls, submit: _("Rename") }, async ({ everywhere, name, reason }) => {
    await command("rename", { entry: named.id, name, reason });
    if (!everywhere) return;
    const { player } = await get(`${here}/entries/${named.id}`);
    await post("/players/save", { player, name, only: ["name"] });
    toast(_("Corrected the name of %(name)s everywhere.", { name }));
  });
}

/** @param {api.NameView} named @returns {import("../../lib/ui/dialogs.js").Choice[]} */
export function corrections(named) {
  const { id: entry, name, status } = named;
  const out = status === "out" && floor.data.imported !== "result"; // whose places cannot change
  const reinstate = () => {
    const words = {
      title: _("Reinstate %(name)s", named),
      text: _("The player gets their own seat if it is free, or else the next free one, ahead of any alternates."),
      submit: _("Reinstate"),
    };
    correct(named, "reinstate", words, []);
  };
  const swapBust = () => {
    const words = { title: _("%(name)s plays on", named), submit: _("Swap the bust") };
    correct(named, "swap-bust", words, someone("instead", _("Really out"), seated(entry)));
  };
  const placeBust = async () => {
    const text = _("The places of the others follow.");
    const words = { title: _("%(name)s went out earlier", named), text, submit: _("Place this bust") };
    correct(named, "place-bust", words, someone("before", _("Went out just before"), await placed(entry)));
  };
  const tie = async () => {
    const text = _("They share the better place, and split those places' prizes.");
    const words = { title: _("%(name)s tied", named), text, submit: _("Tie them") };
    correct(named, "tie-busts", words, someone("other", _("Went out together with"), await placed(entry)));
  };
  const swapSeats = () => {
    const words = { title: _("%(name)s swaps seats", named), submit: _("Swap seats") };
    correct(named, "swap-seats", words, someone("other", _("With"), seated(entry)));
  };
  return [
    out && may("reinstate") && [_("Reinstate…"), reinstate],
    out && may("swap-bust") && [_("Wrong player busted…"), swapBust],
    out && may("place-bust") && [_("Went out earlier…"), () => attempt(placeBust)],
    out && may("tie-busts") && [_("Tied with another…"), () => attempt(tie)],
    status === "playing" && may("swap-seats") && [_("Swap seats…"), swapSeats],
    [_("Rename…"), () => rename(named)],
    [_("Hide the name"), () => act("rename", { entry, name, anonymous: true })],
    [_("Show the name"), () => act("rename", { entry, name, anonymous: false })],
  ];
}
