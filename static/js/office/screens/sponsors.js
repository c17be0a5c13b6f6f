// Sponsors' pictures, for the clock to show at breaks.

import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { card, nothing, save } from "../shared/parts.js";
import { pictureIn } from "../shared/uploads.js";

function add() {
  /** @type {Control[]} */
  const controls = [
    { name: "name", label: _("Sponsor"), required: true, blank: "" },
    { name: "file", label: _("Picture"), kind: "file", required: true },
  ];
  const text = _("A PNG, JPEG or WebP of up to 5 MB and 25 megapixels.");
  ask(_("Add a sponsor"), { text, controls, submit: _("Add") }, async ({ name, file }) =>
    save("/sponsors/save", { name, image: await pictureIn(file) }),
  );
}

/** @param {api.SponsorView} sponsor */
const remove = (sponsor) =>
  confirm(_("Remove %(name)s", sponsor), _("To have the picture back, you will need its file."), _("Remove"), () =>
    save("/sponsors/remove", { sponsor: sponsor.id }, _("Removed.")),
  );

/** @param {api.DressingView} dressing */
export const sponsorsCard = ({ sponsors }) =>
  card(
    [_("Sponsors"), button(_("Add a sponsor…"), add)],
    nothing(_("Up to 12 pictures take turns beside the clock at breaks.")),
    sponsors.length > 0 &&
      h(
        "ul.sponsors",
        sponsors.map((sponsor) =>
          h(
            "li",
            h("img", { src: sponsor.url, alt: "" }),
            h("span.address", sponsor.name),
            button(_("Remove…"), () => remove(sponsor)),
          ),
        ),
      ),
  );
