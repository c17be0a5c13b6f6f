// Results for submission to ranking sites: what would be sent, and what is missing.

import { get } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { filledWith } from "../../lib/ui/forms.js";
import { _, dateOf, joined, listed, ngettext, number } from "../../lib/words.js";
import { card, folding, link, nothing, save, scrolling, show } from "../shared/parts.js";
import { country, countryName } from "./countries.js";
import { editDetails } from "./details.js";

/** @type {Record<string, string>} */
const GAPS = { first_name: _("First name"), last_name: _("Last name"), country: _("Country") };

/** @param {api.SubmissionView} view */
function place(view) {
  const controls = filledWith([{ name: "city", label: _("City"), blank: "" }, country()], view);
  const change = () =>
    ask(_("Where the venue is"), { controls, submit: _("Save") }, (values) => save("/venue/place", values));
  const missing = [!view.venue && _("Name"), !view.city && _("City"), !view.country && _("Country")].filter(Boolean);
  return h(
    ".row",
    joined([view.venue, view.city, countryName(view.country)]),
    missing.length > 0 && h("span.pill", _("The venue lacks: %(details)s", { details: missing.join(", ") })),
    may("venue-place") && button(_("City and country…"), change),
    may("venue") && !view.venue && link(_("Name the venue"), "/house/venue"),
  );
}

/** @param {api.SubmittedEventView} event */
const eventRow = (event) => [
  h("a", { href: `/event/${event.id}/places` }, event.name),
  dateOf(event.started_at),
  number(event.places),
  number(event.incomplete),
];

/** @param {api.IncompleteView} lacking */
const playerRow = ({ player, name, missing }) => [
  h("a", { href: `/house/player?id=${player}` }, name),
  missing.includes("consent")
    ? _("Consent. They are anonymous, so their name is left out.")
    : listed(missing.map((gap) => GAPS[gap])),
  h(
    ".row",
    button(_("Edit…"), () => attempt(async () => editDetails(await get(`/players/${player}`), { split: true }))),
  ),
];

show(async () => {
  const asked = new URLSearchParams(location.search);
  const view = await get("/submission", Object.fromEntries(asked));
  const downloads = ["xlsx", "csv"].map((kind) =>
    link(kind.toUpperCase(), `/api/v1/submission/results.${kind}?${asked}`),
  );
  const title = _("Results for submission");
  if (!view.events.length) return card(title, nothing(_("No event here has finished with prizes yet.")));
  return [
    card(
      [title, ...downloads],
      nothing(_("One row for each paid place. It is no ranking site's own format, so ask the site what it takes.")),
      place(view),
      scrolling(folding(["", _("Day"), `#${_("Paid places")}`, `#${_("Incomplete")}`], view.events.map(eventRow))),
    ),
    card(
      _("Missing details"),
      view.players.length
        ? folding(["", _("Missing"), ""], view.players.map(playerRow))
        : nothing(_("Every winner has a first name, a last name and a country.")),
      view.incomplete > view.players.length &&
        nothing(
          ngettext(
            "%(count)s player lacks a detail in all.",
            "%(count)s players lack a detail in all.",
            view.incomplete,
          ),
        ),
    ),
  ];
});
