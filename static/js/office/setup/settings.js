// A tournament's settings and stakes, when and where it is played, and calling it off.

import { cancelTournament, deleteTournament } from "../../lib/calling-off.js";
import { gamesIn } from "../../lib/mixes.js";
import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { buttons, toast } from "../../lib/ui/dialogs.js";
import { facts, h } from "../../lib/ui/dom.js";
import { changedIn, field, filledWith, form, valuesOf } from "../../lib/ui/forms.js";
import { _, isOver } from "../../lib/words.js";
import { leaguesCard } from "../leagues/of-event.js";
import { commit, keepTyping } from "../shared/drafts.js";
import { card, link, nothing, show, state } from "../shared/parts.js";
import { checkTheStart, currency, expected, room, startsAt, tableSize } from "./arrangements.js";
import { gameSettingsFor, tooManySeats } from "./games.js";
import { controlsOf, FLOOR, flattened, GAMES, nested, purchases, requireChips, SHOT_CLOCK, STAKES } from "./options.js";

/**
 * Returns a form for these settings. It sends only what was changed in it, so that it overwrites nobody else's edit.
 * @param {"settings" | "stakes"} action @param {Control[][]} groups @param {Json} values
 * @param {string} [draft] The name that what is typed is kept under.
 */
function editing(action, groups, values, draft = action) {
  const filled = groups.map((group) => filledWith(group, values));
  const layout = filled.map((group) => h(".fields", group.map(field)));
  const run = async (/** @type {Json} */ typed) => {
    const changed = Object.fromEntries(changedIn(before, typed).map((name) => [name, typed[name]]));
    if (!Object.keys(changed).length) {
      forget();
      return toast(_("Nothing has changed."));
    }
    requireChips(typed, Object.keys(changed));
    await checkTheStart(changed.starts_at);
    // A rebuy is saved whole, so its other parts are read again.
    const stored = flattened((await state()).settings);
    const current = Object.fromEntries(
      Object.keys(typed).map((name) => [name, name in stored ? stored[name] : typed[name]]),
    );
    const whole = nested({ ...current, ...changed });
    await commit(action, Object.fromEntries(Object.keys(nested(changed)).map((name) => [name, whole[name]])), forget);
  };
  const element = form({ controls: filled.flat(), layout, submit: _("Save"), run });
  const before = valuesOf(element, filled.flat());
  const { forget } = keepTyping(element, draft);
  return element;
}

/** Offers what can still change. @param {Floor} event @param {api.RoomView[]} rooms @param {Json} values */
function whenAndWhere(event, rooms, values) {
  if (event.status !== "registering") return null;
  const seated = event.seating_open && event.players_left > 0;
  const priced = event.entry_count > 0 || event.flight_of || event.flights.length > 0;
  const controls = [
    startsAt(),
    expected(),
    ...(seated ? [] : [tableSize(), ...(rooms.length ? [room(rooms)] : [])]),
    ...(priced ? [] : [{ ...currency(event.currency), hint: _("Prices keep their figures.") }]),
  ];
  return card(
    _("When and where"),
    editing("settings", [controls], values, "arrangements"),
    seated && nothing(_("Seats have been drawn, so the room and the table size are fixed.")),
  );
}

/** Offers the games' settings that matter to the structure, if any does. @param {Floor} event @param {Json} values */
function games({ id, levels, settings }, values) {
  const wanted = gameSettingsFor(levels);
  const controls = controlsOf(GAMES, false).filter(({ name }) => wanted.includes(name));
  const crowding = tooManySeats(gamesIn(levels), settings);
  if (!controls.length && !crowding) return null;
  return card(
    [_("Games"), link(_("Change the games"), `/event/${id}/structure`)],
    crowding && h("p.warnings.whole", crowding),
    controls.length > 0 && editing("settings", [controls], values, "games"),
  );
}

/** @param {Floor} event */
function callingOff(event) {
  const choices = buttons([
    !isOver(event.status) && [_("Cancel the tournament…"), () => cancelTournament(event)],
    (Boolean(event.imported) || (!event.entry_count && !event.players_left)) && [
      _("Delete the tournament…"),
      () => attempt(() => deleteTournament(event)),
    ],
  ]);
  const said = event.status === "cancelled" && nothing(_("It was cancelled. Refunds are on the Money page."));
  if (event.imported === "result") {
    return card(
      _("An imported result"),
      nothing(_("To correct it, delete it and import its save again.")),
      h(".row", choices),
    );
  }
  return (said || choices.length > 0) && card(_("Calling it off"), said, h(".row", choices));
}

show(async () => {
  const [event, { rooms }, leagues] = await Promise.all([state(), get("/rooms"), leaguesCard()]);
  const { settings, name, starts_at, expected, currency } = event;
  Object.assign(facts, { currency, digits: settings.digits });
  if (event.status === "cancelled" || event.imported === "result") return callingOff(event);
  const values = { ...flattened(settings), name, starts_at, expected, currency };
  const arrangements = whenAndWhere(event, rooms, values);
  return [
    starts_at && arrangements,
    card(
      [_("The floor"), !event.flight_of && link(_("Repeat weekly…"), `/house/weekly?like=${event.id}`)],
      editing(
        "settings",
        [[{ name: "name", label: _("Name"), required: true }, ...controlsOf(FLOOR, true)], controlsOf(FLOOR, false)],
        values,
      ),
    ),
    games(event, values),
    leagues,
    card(
      _("Stakes"),
      editing("stakes", [[...controlsOf(STAKES, true), ...controlsOf(STAKES, false)], ...purchases()], values),
    ),
    h(
      "details.card",
      { open: settings.shot_clock !== "off" },
      h("summary", _("Shot clock")),
      editing("settings", [controlsOf(SHOT_CLOCK, false)], values, "shot clock"),
    ),
    !starts_at && arrangements,
    callingOff(event),
  ];
});
