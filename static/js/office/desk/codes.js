// What a scanned or typed text could be.

/** Whether the text could be a reservation's code, or the address in its QR code. @param {string} q */
export const looksLikeAReservation = (q) => /^https?\W|^[A-Z]{3}[- ]?\d{4}$/i.test(q);

/**
 * Whether the text could be a reservation's code with a character too many or too few, or with O for 0 and the like.
 * @param {string} q
 */
export const looksMistyped = (q) => /^[A-Z]{2,4}[- ]\d{3,5}$|^(?=.*[A-Z])(?=.*\d)[A-Z\d]{3}-[A-Z\d]{4}$/i.test(q);

/** @param {string} q */
export const looksLikeACard = (q) => /^\S*\d\S*$/.test(q) || !/\p{L}/u.test(q);

/**
 * Whether the text could be a ticket's code: ten characters in one case, mostly letters, give or take one typo.
 * @param {string} q
 */
export const looksLikeATicket = (q) => /^([A-Z\d]{9,11}|[a-z\d]{9,11})$/.test(q) && q.replace(/\d/g, "").length > 3;
