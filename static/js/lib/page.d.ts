// The pages' own types. The server's are in the namespace `api`, which `make check-js` generates.

declare const django: {
  gettext(text: string): string;
  pgettext(context: string, text: string): string;
  ngettext(one: string, many: string, count: number): string;
};
declare const secondLanguage: { django: typeof django };

// biome-ignore lint/suspicious/noExplicitAny: a form's values take their names and types from its list of controls
type Json = Record<string, any>;
type Child = Node | string | number | null | undefined | false | Child[];

type Board = api.BoardView;
type Floor = api.FloorView;
type Hand = api.HandView;
type Heading = api.HeadingView;
type Level = api.StoredStep;
type Seat = api.SeatView;
type Table = api.TableView;

/** A socket's message, with the type of its `data`. */
type Message<Snapshot, Update = never> = Omit<api.SocketMessage, "type" | "data"> &
  ({ type: "snapshot"; data: Snapshot } | { type: "update"; data: Update } | { type: "heartbeat"; data?: undefined });

/** The messages of each socket, by its path. OpenAPI cannot describe a socket, so this map is not generated. */
interface Sockets {
  [path: `tournaments/${number}/floor`]: Message<Floor, api.FloorUpdate>;
  [path: `tournaments/${number}/tables/${number}`]: Message<api.TabletView>;
  [path: `public/tournaments/${number}/board`]: Message<Board>;
  [path: `public/tournaments/${number}/seats`]: Message<api.SeatsView, api.SeatsUpdate>;
  [path: `public/tournaments/${number}/phone${"" | `/${number}`}`]: Message<api.PhoneView, Partial<api.PhoneView>>;
}

/** Whose log-in or pairing a browser takes along to a new server. */
type Holder = { is_tablet: boolean; name: string };

/** What tournament/pages puts in a page for its script. A page has only the groups that apply to it. */
interface Facts {
  // Every page
  build: string;
  locale: string;
  venue: string;
  time_zone: string;
  csrf_cookie: string;
  games: Record<string, api.GameView>;
  /** The sentences for what is unusual about a hand, by kind. A page in English has none. */
  reasons?: Record<string, string>;

  // In a room with a second computer
  standby?: {
    origins: string[];
    family: string;
    term: number;
    notice: string | null;
    holder: Holder | null;
    permit: string | null;
  };
  /** Set on the page that a replaced server shows. */
  moved?: true;

  // A tournament's pages
  id: number;
  currency: string;
  digits: number;

  // A big screen or a phone
  view: string;

  // A phone: the public leagues that its event counts for
  leagues: number[];

  // A big screen
  league: number | null;
  dressing: Omit<api.DressingView, "build">;

  // An event's page that takes reservations, and a reservation's page
  event: { tournament: number } | { schedule: number; day: string };
  secret: string;
  reservation: api.ReservationView;

  // A new install's restore: the code of its one-time link
  welcome: string;

  // The tablet
  tablet: { device: string; table: number; room: number | null; tournament: number | null };

  // The staff's pages
  me: string;
  role: string;
  may: string[];
  has_leagues: boolean;
  /** For each kind of imported file, the label of each meaning that a column can have. */
  meanings: Record<"players" | "structure" | "payouts" | "members" | "exclusions", Record<string, string>>;

  // The staff's pages for setting up and for money
  settings: api.SettingControl[];

  // A profile, and results for submission
  countries: Record<string, string>;

  // The structure editor
  usual_stakes: Record<"small_bet" | "stud_ante" | "bring_in" | "small_blind" | "big_blind", number>[];

  // The venue's pages
  accent: string;
  venue_currency: string;
  own_time_zone: string;
  server_time_zone: string;
  time_zones: string[];
  also_in?: string;
  languages: Record<string, string>;
  venue_language: string;
  second_language: string;
  has_logo: boolean;
  /** The number of decimal digits of each currency. */
  currencies: Record<string, number>;
}

/** One control of a form. Its `kind` says how the text typed becomes a value. */
interface Control {
  name: string;
  label: string;
  kind?:
    | "text"
    | "password"
    | "int"
    | "money"
    | "bool"
    | "ints"
    | "choice"
    | "choices"
    | "colour"
    | "time"
    | "day"
    | "instant"
    | "file";
  value?: unknown;
  choices?: [unknown, string][];
  hint?: string;
  required?: boolean;
  /** What a blank stands for; null unless given. */
  blank?: unknown;
  /** For a control that draws and reads itself, in place of a `kind`. `box` is its one named box. */
  own?: { draw(control: Control): HTMLElement; read(box: HTMLElement, control: Control): unknown };
}
