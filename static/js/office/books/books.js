// The Books page: reports across events, and the close of a day.

import { dayOf } from "../../lib/days.js";
import { may } from "../../lib/net/commands.js";
import { _ } from "../../lib/words.js";
import { card, show } from "../shared/parts.js";
import { sections, settings } from "./sections.js";

show(async () => {
  const period = { from: dayOf(Date.now()), to: dayOf(Date.now()) };
  return [
    await Promise.all(sections.map((draw) => draw(period))),
    may("books-settings") && card(_("Settings"), await Promise.all(settings.map((draw) => draw()))),
  ];
});
