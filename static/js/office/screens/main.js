// The venue's televisions and timed messages, and for a director how the big screens look and sound.

import { learnTheTime } from "../../lib/clock.js";
import { get, Refused } from "../../lib/net/api.js";
import { may, page } from "../../lib/net/commands.js";
import { setInTouch } from "../../lib/net/socket.js";
import { h, paint } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { once } from "../shared/parts.js";
import { lookCard } from "./look.js";
import { messagesCard } from "./messages.js";
import { soundsCard } from "./sounds.js";
import { sponsorsCard } from "./sponsors.js";
import { televisionsCard } from "./televisions.js";

const ASK_EVERY = 3000;

const [televisions, messages, dressing] = [h(""), h(""), h(".columns")];
let asked = 0;

/** @param {api.RoomView[]} rooms @param {api.NetworkView} network */
async function refresh(rooms, network) {
  const turn = ++asked;
  const [screens, dressed] = await Promise.all([get("/screens"), may("screen-look") ? get("/public/screens") : null]);
  if (turn !== asked) return; // a later answer may be on the page already
  learnTheTime(screens.server_time);
  const sets = screens.televisions.map((one) => ({ ...one, heard_at: one.dark ? one.heard_at : null }));
  const showing = screens.messages.map((one) => one.starts_at <= screens.server_time);
  const venue = { rooms, tournaments: screens.tournaments };
  paint(televisions, [sets, venue], () => televisionsCard(sets, venue, network));
  paint(messages, [screens.messages, showing, venue], () => messagesCard(screens.messages, showing, venue));
  dressing.hidden = !dressed;
  if (!dressed) return;
  paint(dressing, dressed.mark, () => [h(".stack", lookCard(dressed), sponsorsCard(dressed)), soundsCard(dressed)]);
}

/** A list of televisions that is old would show dark ones as on, so the page says when it cannot ask. */
async function keepCurrent() {
  try {
    await page.changed?.();
    setInTouch(keepCurrent, true);
  } catch (error) {
    reportFault(error);
    setInTouch(keepCurrent, false);
    if (error instanceof Refused && error.status === 401) location.reload();
  }
  setTimeout(keepCurrent, ASK_EVERY);
}

once(async () => {
  const [{ rooms }, network] = await Promise.all([get("/rooms"), get("/network")]);
  page.changed = () => refresh(rooms, network);
  await refresh(rooms, network);
  setTimeout(keepCurrent, ASK_EVERY);
  return [televisions, messages, dressing];
});
