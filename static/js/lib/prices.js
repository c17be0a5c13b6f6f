// What a player pays at the desk.

import { money } from "./words.js";

/** @param {api.SettingsView} settings */
export const entryPrice = ({ buy_in, fee, staff_share, bounty, fund_share }) =>
  money(buy_in + fee + staff_share + bounty + fund_share);

/** Returns the price of a rebuy or an add-on with its fee, as text. @param {api.Purchase} offer */
export const offerPrice = ({ price, fee = 0 }) => money(price + fee);
