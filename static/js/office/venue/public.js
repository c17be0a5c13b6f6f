// Where the public finds the schedule and the results: on this server, in the casino's own site, or as plain files.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { toast } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, pgettext } from "../../lib/words.js";
import { saveFile } from "../shared/fetched-file.js";
import { card, nothing, once } from "../shared/parts.js";

/** @param {string} base */
function addresses(base) {
  const pages = [
    [_("Schedule"), "/t/schedule"],
    [_("Results"), "/t/results"],
    [_("Calendar feed"), "/api/v1/public/schedule.ics"],
  ];
  return card(
    _("Public pages"),
    nothing(_("Guests need no log-in. The schedule lists every event that has a start.")),
    pages.map(([label, path]) =>
      h(".stat", h("span.label", label), h("a.address", { href: base + path }, base + path)),
    ),
    h("img.qr", { src: "/t/schedule/qr.svg", alt: _("QR code of the schedule") }),
    nothing(_("To let guests reserve, fill in “Places to reserve by phone” in an event's settings.")),
  );
}

/** @param {string} base */
function embedding(base) {
  const frame = { src: `${base}/t/schedule/embed`, title: _("Poker schedule"), width: "100%", height: 700 };
  const snippet = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { readonly: true, rows: 5 }, h("iframe", { ...frame, frameborder: 0 }).outerHTML)
  );
  const copy = () => {
    snippet.select();
    // The newer clipboard is closed to pages over plain HTTP.
    toast(document.execCommand("copy") ? _("Copied.") : _("It is selected. Copy it with your keyboard."));
  };
  const reach = _(
    "A site on the internet can show it only from a public HTTPS address, which this server does not have. Use the download, or see “TLS” in the manual.",
  );
  return card(
    _("In your own site"),
    h("label.field", _("Paste this into the page, to show the next two weeks"), snippet),
    !base.startsWith("https:") && h("p.warnings", reach),
    h(".row", button(pgettext("verb", "Copy"), copy)),
  );
}

const download = () =>
  saveFile("/api/v1/site.zip", "poker-site.zip", _("The site could not be made. Reload this page and try again."));

const asFiles = () =>
  card(
    _("As a static site"),
    nothing(
      _(
        "The next 90 days and the results, as plain files for any web host. Unzip each download over the last one: the names stay the same. It takes no reservations.",
      ),
    ),
    h(
      ".row",
      button(_("Download the site"), () => attempt(download), "primary"),
    ),
  );

once(async () => {
  const base = (await get("/network")).public_url;
  return h(".columns", addresses(base), h(".stack", embedding(base), asFiles()));
});
