// What the server sends. Replies may carry more than is listed here.

declare const django: {
  gettext(text: string): string;
  ngettext(one: string, many: string, count: number): string;
};

// biome-ignore lint/suspicious/noExplicitAny: the office's pages read many small replies, each in one place
type Json = Record<string, any>;
type Child = Node | string | number | null | undefined | false | Child[];

interface Hand {
  button: number;
  small_blind_seat: number | null;
  small_blinds: number[];
  big_blinds: number[];
  dealt_in: number[];
  reasons: { kind: string; seats: number[]; text: string }[];
}

interface Seat {
  seat: number;
  entry: number;
  name: string;
  state: string;
  since?: string;
  locked?: boolean;
  absent?: boolean;
  penalty?: number;
  last_penalty_hand?: boolean;
  stack?: number | null;
  counted?: boolean;
  bounty?: number;
}

interface Table {
  number: number;
  size: number;
  blocked: number[];
  section: string;
  hand: number;
  seats: Seat[];
  last: Hand | null;
  next?: Hand | null;
  planned?: Hand | null;
  tablet?: boolean;
  tracked_until: number | null;
  halted?: boolean;
  round_done?: number | null;
  round_all_in?: number | null;
  hands_to_play?: number | null;
}

interface Order {
  kind: string;
  entry: number;
  name: string;
  from_table: number;
  from_seat: number;
  to_table: number;
  to_seat: number;
}

interface Level {
  kind: string;
  minutes: number;
  small_blind?: number;
  big_blind?: number;
  ante?: number;
  ante_kind?: string;
  colour_up?: boolean;
  note?: string;
}

interface Heading {
  id: number;
  name: string;
  status: string;
  clock: { step: number; level: number; running: boolean; remaining_ms: number; played_ms: number; as_of: string };
  levels: Level[];
  round: number | null;
  knockouts: boolean;
  counting: boolean;
  last_hands: number | null;
  currency: string;
}

interface Field extends Heading {
  players_left: number;
  entry_count: number;
  bagged: number;
  table_count: number;
  average_stack: number;
  starting_stack: number;
  prize_pool: number;
  guarantee: number;
  places_paid: number | null;
  seats_to_win: number;
  flight_of: number | null;
  combined: { entry_count: number; prize_pool: number } | null;
  registration_open: boolean;
  late_registration: number | null;
  envelopes: [number, number, number][] | null;
  message: string;
  show: Record<string, string>;
  alternate_count: number;
  alternates: { entry: number; name: string; called: boolean }[];
}

interface Floor extends Field {
  orders: Order[];
  halted: number[];
  breaking_held: boolean;
  break_held_back: boolean;
  waits_for_entries: boolean;
  mid_round: boolean;
  next_to_break: number[];
  free_seats: number;
  calls: { table: number; reason: string; at: string }[];
  claims: Record<string, { by: string; at: number }>;
  still_playing: number[];
  suggestions: string[];
  chips_in_play: number;
  chip_count: {
    counted: number;
    difference: number;
    flagged: boolean;
    tables_left: number;
    uncounted: number[];
  } | null;
  unclaimed_bounties: { entry: number; name: string; bounty: number; table: number | null }[];
  deal: boolean;
  prize_problem: string | null;
  flights: { id: number; name: string; status: string; entry_count: number; bagged: number; gathered: boolean }[];
  settings: Json;
  latest: Logged[];
}

interface Logged {
  version: number;
  at: string;
  who: string;
  device: string;
  command: string;
  summary: string;
  reason: string;
  undoable: boolean;
  undone: boolean;
  director_undoes: boolean;
}

interface TabletView extends Table {
  open: boolean;
  round: number | null;
  tournament: Heading;
  orders: Order[];
  call: string | null;
  floor_coming: string | null;
  departures: Order[];
}

interface Message {
  type: string;
  epoch: string;
  version: number;
  build: string;
  server_time: string;
  data?: Json;
}

interface Done extends Json {
  version: number;
  summary: string;
  undoable: boolean;
}

interface Named {
  id: number;
  name: string;
  card: string | null;
  status: string;
  replaced: boolean;
}

/** A declared setting, as the server puts it in the page. */
interface SettingControl {
  name: string;
  sent_as: string;
  group: string;
  kind: string;
  label: string;
  hint: string;
  choices: [unknown, string][];
  default: unknown;
  basic: boolean;
}

/** One control of a form. Its `kind` says how the text typed becomes a value. */
interface Control {
  name: string;
  label: string;
  kind?: "text" | "password" | "int" | "money" | "bool" | "ints" | "choice" | "choices" | "colour" | "time" | "file";
  value?: unknown;
  choices?: [unknown, string][];
  hint?: string;
  required?: boolean;
  /** What a blank stands for; null unless given. */
  blank?: unknown;
}
