// The venue's own sounds, and spoken levels.

import { attempt } from "../../lib/net/commands.js";
import { Speaker, voice } from "../../lib/speaker.js";
import { ask, buttons, confirm } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { _, inEachLanguage } from "../../lib/words.js";
import { card, save } from "../shared/parts.js";
import { soundIn } from "../shared/uploads.js";

/** @typedef {api.SoundView["occasion"]} Occasion */

/** @type {[Occasion, string][]} */
const OCCASIONS = [
  ["minute", _("One minute left")],
  ["level", _("A new level")],
  ["break", _("A break")],
];

/** @type {Speaker | undefined} */
let speaker;
voice(); // a browser lists its voices only a moment after it is first asked

/** @param {import("../../lib/speaker.js").Cue} cue */
function hear(cue) {
  speaker ??= new Speaker();
  speaker.audio.resume().then(() => speaker?.play(cue));
}

function hearTheVoice() {
  if (!voice()) throw new Error(_("This browser has no voice. A television’s may have one."));
  const level = { level: 5, small_blind: 300, big_blind: 600 };
  hear({ said: inEachLanguage(() => _("Level %(level)s. The blinds are %(small_blind)s and %(big_blind)s.", level)) });
}

/** @param {Occasion} occasion @param {string} title */
function replace(occasion, title) {
  /** @type {Control[]} */
  const controls = [{ name: "file", label: _("Sound"), kind: "file", required: true }];
  const text = _("Up to 15 seconds and 10 MB, in any format that this browser plays, such as MP3 or WAV.");
  ask(title, { text, controls, submit: _("Save") }, async ({ file }) =>
    save("/sounds/save", { occasion, name: [...file.name].slice(0, 100).join(""), wav: await soundIn(file) }),
  );
}

/** @param {api.SoundView} sound */
const remove = (sound) =>
  confirm(_("Remove %(name)s", sound), _("To have the sound back, you will need its file."), _("Remove"), () =>
    save("/sounds/remove", { occasion: sound.occasion }, _("Removed.")),
  );

/** @param {api.DressingView} dressing */
export function soundsCard({ sounds, spoken }) {
  const ownFor = (/** @type {Occasion} */ occasion) => sounds.find((sound) => sound.occasion === occasion);
  const rows = OCCASIONS.map(([occasion, title]) => {
    const own = ownFor(occasion);
    const url = (own ?? (occasion === "break" ? ownFor("level") : undefined))?.url;
    const usual = occasion === "break" ? _("As for a new level") : _("The chime");
    return row(title, own?.name ?? usual, [
      [_("Hear"), () => hear({ occasion, url })],
      [_("Replace…"), () => replace(occasion, title)],
      own && [_("Remove…"), () => remove(own)],
    ]);
  });
  const speech = row(_("Spoken levels"), spoken ? _("On, where the browser has a voice") : _("Off"), [
    [_("Hear"), () => attempt(async () => hearTheVoice())],
    [spoken ? _("Turn off") : _("Turn on"), () => attempt(() => save("/screens/save", { spoken: !spoken }))],
  ]);
  return card(_("Sounds"), h("ul.sounds", rows, speech));
}

/** @param {string} title @param {string} state @param {import("../../lib/ui/dialogs.js").Choice[]} choices */
const row = (title, state, choices) =>
  h("li.row.spread", h(".lines", title, h("small.address", state)), h(".row", buttons(choices)));
