// The venue's rooms and their physical tables.

import { get } from "../../lib/net/api.js";
import { ask, buttons, confirm } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { changedIn, filledWith } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { card, folding, nothing, save, scrolling, show } from "../shared/parts.js";

/** @type {Control} */
const NAME = { name: "name", label: _("Room"), required: true };
/** @type {Control[]} */
const TABLES = [
  { name: "numbers", label: _("Table numbers"), kind: "ints", required: true, hint: _("Such as 1-12, 20.") },
  { name: "size", label: _("Chairs at each"), kind: "int", required: true, value: 10 },
  { name: "blocked", label: _("Blocked seats"), kind: "ints" },
  { name: "section", label: _("Section"), blank: "" },
];

/** @param {{id?: number, name: string}} room @param {Partial<api.RoomTableView>[]} tables */
const store = (room, tables) =>
  save("/rooms/save", {
    room: room.id,
    name: room.name,
    tables: tables.map(({ number, size, blocked, section }) => ({ number, size, blocked, section })),
  });

/**
 * Fetches a room again. A room is saved whole, so saving this page's older copy would undo other people's changes.
 * @param {api.RoomView} room
 */
async function afresh(room) {
  const now = (await get("/rooms")).rooms.find((other) => other.id === room.id);
  if (!now) throw new Error(_("%(name)s has been deleted.", room));
  return now;
}

/** @param {number[]} numbers @param {Partial<api.RoomTableView>} shape */
const numbered = (numbers, shape) => numbers.map((number) => ({ ...shape, number }));

const newRoom = () =>
  ask(_("New room"), { controls: [NAME, ...TABLES], submit: _("Save") }, ({ name, numbers, ...shape }) =>
    store({ name }, numbered(numbers, shape)),
  );

/** @param {api.RoomView} room */
function addTables(room) {
  const text = _("Tables that have these numbers already are changed. The others stay as they are.");
  ask(room.name, { text, controls: TABLES, submit: _("Save") }, async ({ numbers, ...shape }) => {
    const now = await afresh(room);
    await store(now, [...now.tables.filter((t) => !numbers.includes(t.number)), ...numbered(numbers, shape)]);
  });
}

/** @param {api.RoomView} room @param {api.RoomTableView} shown */
function editTable(room, shown) {
  /** @type {Control} */
  const number = { name: "number", label: _("Table"), kind: "int", required: true };
  const controls = filledWith([number, ...TABLES.slice(1)], shown);
  ask(_("Table %(table)s", { table: shown.number }), { controls, submit: _("Save") }, async (values) => {
    const now = await afresh(room);
    const edited = now.tables.find((t) => t.number === shown.number);
    if (!edited) throw new Error(_("Table %(number)s has been removed or renumbered.", shown));
    if (now.tables.some((t) => t !== edited && t.number === values.number)) {
      throw new Error(_("There is a table %(number)s already.", values));
    }
    for (const name of changedIn(shown, values)) Object.assign(edited, { [name]: values[name] });
    await store(now, now.tables);
  });
}

/** @param {api.RoomView} room @param {number} number */
const removeTable = (room, number) =>
  confirm(
    _("Remove table %(table)s", { table: number }),
    _("Tournaments in %(name)s will no longer open it.", room),
    _("Remove"),
    async () => {
      const now = await afresh(room);
      await store(
        now,
        now.tables.filter((t) => t.number !== number),
      );
    },
  );

/** @param {api.RoomView} room @param {api.ListedTournamentView[]} events */
function drawRoom(room, events) {
  const rows = room.tables.map((t) => [
    t.number,
    t.size,
    t.blocked.join(", "),
    t.section,
    events.find((event) => event.id === t.tournament)?.name,
    h(
      ".row",
      buttons([
        [_("Edit…"), () => editTable(room, t)],
        room.tables.length > 1 && [_("Remove…"), () => removeTable(room, t.number)],
      ]),
    ),
  ]);
  const rename = () =>
    ask(_("Rename"), { controls: filledWith([NAME], room) }, async ({ name }) =>
      store({ ...room, name }, (await afresh(room)).tables),
    );
  const remove = () =>
    confirm(_("Delete %(name)s", room), _("All its tables go with it. This cannot be undone."), _("Delete"), () =>
      save("/rooms/delete", { room: room.id }, _("Deleted.")),
    );
  return card(
    [
      room.name,
      buttons([
        [_("Add or change tables…"), () => addTables(room)],
        [_("Rename…"), rename],
        [_("Delete…"), remove],
      ]),
    ],
    scrolling(folding([_("Table"), _("Chairs"), _("Blocked seats"), _("Section"), _("In use by"), ""], rows)),
  );
}

show(async () => {
  const [{ rooms }, { tournaments }] = await Promise.all([get("/rooms"), get("/tournaments")]);
  const why = _(
    "With a room, tournaments share its real tables, and a tablet stays paired from one event to the next.",
  );
  return [
    card([_("Rooms"), button(_("New room…"), newRoom, "primary")], nothing(why)),
    rooms.map((room) => drawRoom(room, tournaments)),
  ];
});
