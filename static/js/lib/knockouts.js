// When it matters who won a hand.

/** Whether a bust moves a bounty, or earns points in a league. @param {api.HeadingView} event */
export const asksWhoWon = (event) => event.knockouts || event.counts_knockouts;
