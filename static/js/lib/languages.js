// Choosing a language. Each is named in itself, so that someone who cannot read the page still finds their own.

import { post } from "./net/api.js";
import { menu } from "./ui/dialogs.js";
import { facts } from "./ui/dom.js";
import { _, language } from "./words.js";

/** @param {string} name @param {string} label @param {string} blank What no choice means. @returns {Control} */
export const languageControl = (name, label, blank) => ({
  name,
  label,
  kind: "choice",
  choices: [["", blank], ...Object.entries(facts.languages)],
});

/** @param {string} language */
async function speak(language) {
  await post("/me/language", { language });
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address.href);
  location.reload();
}

export function chooseOwnLanguage() {
  const choices = [...Object.entries(facts.languages), ["", _("As the venue")]];
  const asking = menu(
    _("Language"),
    choices.map(([code, name]) => [name, () => speak(code)]),
  );
  asking.querySelectorAll(".menu button").forEach((choice, index) => {
    const [code] = choices[index];
    choice.setAttribute("lang", code || language);
    if (code === language) choice.setAttribute("aria-current", "true");
  });
}
