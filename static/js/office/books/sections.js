// What other subjects add to the Books page. Each draws nothing where the room does not use it.

import { cashOverTheSum, largeWins } from "../money/cage-lists.js";
import { cageSettings } from "../money/cage-settings.js";

/** @typedef {{from: string, to: string}} Period Gaming days, both included. */

/** Cards below the report, drawn again for each period. @type {((period: Period) => Promise<Child>)[]} */
export const sections = [largeWins, cashOverTheSum];

/** Rows of the Settings card, which only a director sees. @type {(() => Promise<Child>)[]} */
export const settings = [cageSettings];
