// Starts the floor page, from which the staff run a tournament.

import { everyTick } from "../lib/clock.js";
import { get } from "../lib/net/api.js";
import { here, page } from "../lib/net/commands.js";
import { followTables } from "../lib/net/seat-map.js";
import { backToTheDoor } from "../lib/net/socket.js";
import { byId, facts, fill, h, loading } from "../lib/ui/dom.js";
import { _ } from "../lib/words.js";
import { drawHeading, heading } from "./heading.js";
import { onKey, showKeys } from "./keys.js";
import { drawMap, map } from "./map.js";
import { drawPanel, panel } from "./player.js";
import { search } from "./search.js";
import { inOurLanguage } from "./sentences.js";
import { floor, learnNames } from "./state.js";
import { alertBar } from "./todo/alert.js";
import { drawTodo, todo } from "./todo/todo.js";

floor.redraw = () => {
  const ordered = floor.data.orders.some(
    (order) => order.kind !== "redraw" && order.from_table === floor.picking?.from_table,
  );
  if (!ordered) floor.picking = null;
  drawHeading();
  drawPanel();
  drawTodo();
  drawMap();
};

function begin() {
  const keys = h("button.plain.keys", { onclick: showKeys }, _("Keyboard shortcuts"));
  fill(byId("main"), heading, h(".side.stack", search, panel, todo, keys), map, alertBar);
  const asked = Number(new URLSearchParams(location.search).get("entry"));
  if (floor.names.has(asked)) floor.chosen = asked;
  if (location.search) history.replaceState(null, "", location.pathname); // so that a reload does not pick the player
  document.addEventListener("keydown", onKey);
  everyTick(drawHeading);
  setInterval(floor.redraw, 2000); // no message says when a table becomes untracked or a mover is late
}

async function fetchNames() {
  const { entries } = await get(`${here}/names`);
  floor.names.clear();
  learnNames(entries);
}

fill(byId("main"), loading(_("Loading the floor…")));
followTables(
  { socket: `tournaments/${facts.id}/floor`, state: here, also: fetchNames, refused: backToTheDoor },
  floor.tables,
  (data, message) => {
    const first = !floor.data.id;
    floor.data = data;
    inOurLanguage(data);
    page.epoch = message.epoch;
    if ("entries" in data) learnNames(data.entries ?? []);
    if (first) begin();
    floor.redraw();
  },
);
