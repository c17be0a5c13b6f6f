// The venue's name, colour, logo, languages, time zone, currency and way of writing numbers.

import { languageControl } from "../../lib/languages.js";
import { post } from "../../lib/net/api.js";
import { confirm, toast } from "../../lib/ui/dialogs.js";
import { button, facts, h, kept } from "../../lib/ui/dom.js";
import { changedIn, form, valuesOf } from "../../lib/ui/forms.js";
import { _, pgettext } from "../../lib/words.js";
import { currency } from "../setup/arrangements.js";
import { keepTyping } from "../shared/drafts.js";
import { card, link, nothing, once } from "../shared/parts.js";
import { pictureIn } from "../shared/uploads.js";

/** @returns {[string, string][]} */
const zones = () =>
  [...new Set([...facts.time_zones, facts.own_time_zone])].filter(Boolean).map((id) => [id, id.replace(/_/g, " ")]);

/** @type {Control[]} */
const controls = [
  { name: "name", label: _("Name"), value: facts.venue, blank: "" },
  { name: "accent", label: _("Accent colour"), kind: "colour", value: facts.accent },
  {
    ...languageControl("language", _("Language"), _("Each browser’s own")),
    value: facts.venue_language,
    hint: _("Of staff pages, tablets and big screens that have none of their own."),
  },
  {
    ...languageControl("second_language", _("Second language on receipts"), pgettext("language", "None")),
    value: facts.second_language,
    hint: _("Seat tickets and move slips have it too."),
  },
  {
    name: "locale",
    label: _("Numbers as in"),
    value: facts.locale,
    required: true,
    hint: _("Such as en-US, en-GB or de-DE."),
  },
  {
    name: "time_zone",
    label: _("Time zone"),
    kind: "choice",
    value: facts.own_time_zone,
    choices: [["", _("The server’s: %(server_time_zone)s", facts)], ...zones()],
    hint: _("Starts, screens and receipts go by it."),
  },
  { ...currency(facts.venue_currency), value: facts.venue_currency, hint: _("Of new events.") },
  { name: "logo", label: _("Logo"), kind: "file", hint: _("PNG, JPEG or WebP, for a dark screen.") },
];

const removeLogo = () =>
  confirm(
    _("Remove the logo"),
    _("It goes from every screen. To have it back, you will need its file."),
    _("Remove"),
    () => post("/venue/logo", { image: null }).then(() => location.reload()),
  );

// Saving reloads the page, to take the new look.
if (history.state?.saved) {
  history.replaceState(null, "");
  toast(_("Saved."));
}

once(async () => {
  const run = async (/** @type {Json} */ { logo, ...look }) => {
    if (logo) await post("/venue/logo", { image: await pictureIn(logo) });
    await post("/venue/save", { ...look, only: changedIn(before, look) });
    if (look.currency !== before.currency) kept.set("currency", look.currency);
    forget();
    history.replaceState({ saved: true }, "");
    location.reload();
  };
  const also = facts.has_logo && button(_("Remove the logo…"), removeLogo);
  const element = form({ controls, submit: _("Save"), also, run });
  const before = valuesOf(element, controls);
  const { forget } = keepTyping(element, "venue");
  return card(
    [_("Venue"), link(_("Public pages"), "/house/public")],
    nothing(_("Open screens take the new look by themselves.")),
    facts.has_logo && h("img.logo", { src: `/t/logo.png?${facts.build}`, alt: _("Logo") }),
    element,
  );
});
