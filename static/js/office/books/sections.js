// What other subjects add to the Books page. Each draws nothing where the room does not use it.

/** @typedef {{from: string, to: string}} Period Gaming days, both included. */

/** Cards below the report, drawn again for each period. @type {((period: Period) => Promise<Child>)[]} */
export const sections = [];

/** Rows of the Settings card, which only a director sees. @type {(() => Promise<Child>)[]} */
export const settings = [];
