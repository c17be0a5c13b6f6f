// The clock of a made-up tournament, in a look that the director has not saved yet.

import { everyTick, now } from "../../lib/clock.js";
import { arrange, byId, facts, write } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { clockView, lightFrom } from "../clock.js";
import { keepFitted } from "../fit.js";
import { drawTicker, ticker } from "../ticker.js";
import { dress, dressing } from "./dressing.js";

const BLINDS = [100, 200, 300, 400, 0, 600, 800, 1000, 1500]; // 0 is the break
const PRIZES = [3850, 2300, 1700, 1250, 950, 750];

/** @param {boolean} onBreak @returns {Board} */
const sample = (onBreak) => ({
  id: 0,
  name: _("A sample tournament"),
  status: "running",
  starts_at: null,
  seating_open: true,
  room: null,
  clock: {
    step: onBreak ? 5 : 3,
    level: onBreak ? 4 : 3,
    running: true,
    remaining_ms: 750_000,
    played_ms: 2_850_000,
    as_of: new Date(now()).toISOString(),
  },
  levels: BLINDS.map((small) =>
    small
      ? { kind: "level", minutes: 20, small_blind: small, big_blind: 2 * small, ante: 2 * small }
      : { kind: "break", minutes: 15 },
  ),
  round: null,
  currency: facts.currency,
  knockouts: false,
  counts_knockouts: false,
  counting: false,
  last_hands: null,
  rotation: "hands",
  hands_per_game: null,
  stud_only: false,
  players_left: 30,
  entry_count: 36,
  bagged: 0,
  table_count: 4,
  average_stack: 24_000,
  starting_stack: 20_000,
  chips_in_play: 720_000,
  prize_pool: 10_800,
  guarantee: 0,
  places_paid: PRIZES.length,
  seats_to_win: 0,
  flight_of: null,
  combined: null,
  registration_open: true,
  late_registration: 6,
  envelopes: null,
  message: "",
  show: {},
  prizes: PRIZES.map((amount, i) => ({ from: i + 1, to: i + 1, amount })),
  places_in_deal: 0,
  news: [],
  winners: [],
  moves: [],
  table_moves: [],
  leaders: [1, 2, 3, 4, 5].map((n) => ({ entry: n, name: _("Player %(n)s", { n }), stack: 70_000 - 6500 * n })),
  alternate_count: 0,
  alternates: [],
  last_draw: null,
});

let board = sample(false);

function draw() {
  arrange(byId("main"), [clockView(board)]);
  lightFrom(".face");
  drawTicker(board);
}

addEventListener("message", ({ origin, data }) => {
  if (origin !== location.origin) return;
  board = sample(data.on_break);
  dress({ ...dressing, theme: data.theme, left: data.left, right: data.right });
  draw();
});
write(byId("name"), board.name);
byId("name").classList.add("fit");
byId("foot").append(ticker);
keepFitted();
draw();
everyTick(draw);
