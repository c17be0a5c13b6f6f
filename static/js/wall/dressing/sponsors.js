// Sponsors' pictures, which stand beside the clock during a break.

import { now } from "../../lib/clock.js";
import { arrange, h } from "../../lib/ui/dom.js";
import { dressing } from "./dressing.js";

const SHOWN_FOR = 10_000;
const TRY_AGAIN_AFTER = 20_000;

const stand = h(".sponsor");
/** @type {Map<number, HTMLImageElement>} */
let pictures = new Map();

/** @param {api.SponsorView} sponsor */
function load({ id, name, url }) {
  const onerror = () => setTimeout(() => pictures.delete(id), TRY_AGAIN_AFTER);
  return /** @type {HTMLImageElement} */ (h("img", { src: url, alt: name, onerror }));
}

/** Returns the stand with the picture whose turn it is, or null. Only a picture that has arrived gets a turn. */
export function sponsorStand() {
  pictures = new Map(dressing.sponsors.map((sponsor) => [sponsor.id, pictures.get(sponsor.id) ?? load(sponsor)]));
  const ready = [...pictures.values()].filter((picture) => picture.complete && picture.naturalWidth);
  if (!ready.length) return null;
  arrange(stand, [ready[Math.floor(now() / SHOWN_FOR) % ready.length]]);
  return stand;
}
