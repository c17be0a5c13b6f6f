// Why a dealer calls the floor. The usual reasons are sent in English, and each reader gets them in their own language.

import { _ } from "./words.js";

/** @returns {Map<string, string>} */
export const usualReasons = () =>
  new Map([
    ["Ruling", _("Ruling")],
    ["Clock on a player", _("Clock on a player")],
    ["Chips or change", _("Chips or change")],
    ["New deck", _("New deck")],
    ["Player's conduct", _("Player's conduct")],
    ["Other", _("Other")],
  ]);

/** @param {string} reason */
export const reasonForACall = (reason) => usualReasons().get(reason) ?? reason;
