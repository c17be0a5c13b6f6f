// The page of weekly events.

import { dayInWords } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dateLocale, joined, listed, number } from "../../lib/words.js";
import { card, link, nothing, show } from "../shared/parts.js";
import * as tasks from "./weekly-tasks.js";

/** @param {api.WeeklyView} weekly @param {string} today */
function whenIs({ weekdays, time, first_day, last_day }, today) {
  const days = weekdays.map((weekday) => tasks.weekdayName(weekday, weekdays.length > 2 ? "short" : "long"));
  const at = new Date(`${today}T${time}Z`).toLocaleTimeString(dateLocale(), { timeStyle: "short", timeZone: "UTC" });
  const dated = (/** @type {string} */ day) => ({ day: dayInWords(day, { dateStyle: "medium" }) });
  return joined([
    days.length === 7
      ? _("Every day at %(time)s", { time: at })
      : _("%(days)s at %(time)s", { days: listed(days), time: at }),
    first_day > today && _("from %(day)s", dated(first_day)),
    last_day && (last_day >= today ? _("until %(day)s", dated(last_day)) : _("ended %(day)s", dated(last_day))),
  ]);
}

/** @param {api.WeeklyView} weekly @param {string} today */
function skippedDays({ id, skipped, deleted }, today) {
  const days = [...new Set([...skipped, ...deleted])].filter((day) => day >= today).sort();
  const putBack = (/** @type {string} */ day) =>
    button(_("Put back %(day)s", { day: tasks.shortDay(day) }), () =>
      attempt(() => tasks.putBack({ schedule: id, day })),
    );
  return days.length > 0 && h(".row.skipped", h("span.label", _("Skipped")), days.map(putBack));
}

/** @param {api.WeeklyView} weekly @param {string} today @param {api.RoomView[]} rooms */
const row = (weekly, today, rooms) =>
  h(
    "li",
    { "data-about": weekly.id },
    h(
      ".about",
      h("h3", weekly.name),
      h("p", whenIs(weekly, today)),
      h(
        "p.quiet",
        joined([
          tasks.termsOf(weekly),
          rooms.find((room) => room.id === weekly.room)?.name,
          weekly.expected && _("%(count)s expected", { count: number(weekly.expected) }),
        ]),
      ),
      skippedDays(weekly, today),
    ),
    h(
      ".row",
      buttons([
        [_("Edit…"), () => attempt(() => tasks.editWeekly(weekly.id))],
        [_("Settings…"), () => attempt(() => tasks.takeSettings(weekly))],
        weekly.next_day !== null && [_("Skip a day…"), () => tasks.chooseDayToSkip(weekly)],
        [_("Remove…"), () => tasks.removeWeekly(weekly)],
      ]),
    ),
  );

let today = "";

show(async () => {
  const [reply, { rooms }] = await Promise.all([get("/schedules"), get("/rooms")]);
  today = reply.today;
  const create = button(_("New weekly event…"), () => attempt(() => tasks.newWeekly(today)), "primary");
  const rows = reply.schedules.map((weekly) => row(weekly, today, rooms));
  const why = _(
    "Set up one tournament as you want it, then repeat it here. Each day opens when someone first needs it.",
  );
  return card(
    [_("Weekly events"), rows.length > 0 && link(_("Calendar"), "/"), create],
    rows.length ? h("ul.weeklies", rows) : nothing(why),
  );
}).then(() => {
  const like = Number(new URLSearchParams(location.search).get("like"));
  history.replaceState(null, "", location.pathname); // or a reload would offer to make it again
  if (like && today) attempt(() => tasks.newWeekly(today, like));
});
