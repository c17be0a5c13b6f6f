// The page of a standby, with the button to take over, or of a server that has been replaced.

import { get, post, Refused, sentenceOf } from "../../lib/net/api.js";
import { page } from "../../lib/net/commands.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, byId, fill, h, loading, paint } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { link, nothing } from "../shared/parts.js";
import { afterTheRestart, follow, serverAndCode } from "./joining.js";
import { isSilent, lag, showTheLag, steadyPart } from "./lag.js";
import { leftBehindCard } from "./left-behind.js";

const [state, list] = [h(".stack"), h(".stack")];
let leaving = false; // while an action changes what this computer is, and then leaves the page

/** @param {() => Promise<unknown>} action */
async function leaveAfter(action) {
  leaving = true;
  try {
    await action();
  } catch (error) {
    leaving = false;
    throw error;
  }
}

/** @param {api.StandbyView} view */
function takeOver(view) {
  const what = isSilent(view)
    ? `${lag.textContent} ${_("If the server is still running, it stops as soon as it hears of this.")}`
    : _("The server is answering. It will stop and hand over all that it has.");
  const text = `${what} ${_("Tablets, screens and the floor move here by themselves.")}`;
  confirm(_("Make this computer the server?"), text, _("Take over"), () =>
    leaveAfter(() => post("/standby/take-over").then(() => location.reload())),
  );
}

/** @param {string} [url] @param {string} [text] */
const askForAServer = (url, text = _("On that server’s Status page, tap “Pair a standby…”.")) =>
  ask(_("Follow a server"), { text, controls: serverAndCode(url), submit: _("Follow that server") }, (server) =>
    leaveAfter(() => follow(server)),
  );

/** @param {api.StandbyView} view @param {api.OtherView} server */
const ofAStandby = (view, server) => [
  h("h1", isSilent(view) && view.problem ? _("The standby cannot follow the server") : _("This is the standby")),
  !isSilent(view) && h("p", _("It follows the server at %(url)s.", server)),
  view.problem && h("p.problem", view.problem),
  lag,
  h(
    ".row",
    view.can_take_over && button(_("Take over…"), () => takeOver(view), "primary take-over"),
    button(_("Follow another server…"), () => askForAServer(server.url)),
  ),
];

/** @param {api.OtherView | null} server */
function rejoin(server) {
  if (!server) return askForAServer();
  const text = _("Its own data is saved to its backups, and it follows %(url)s. The list stays on this page.", server);
  const asking = confirm(_("Make this computer the standby?"), text, _("Become the standby"), () =>
    leaveAfter(() => follow({})).catch((error) => {
      if (!(error instanceof Refused) || !["unknown_token", "silent"].includes(error.body.code ?? "")) throw error;
      asking.close();
      askForAServer(server.url, error.message);
    }),
  );
}

/** @param {api.StandbyView} view */
function takeBack(view) {
  const what = isSilent(view)
    ? _("Do this only if the new server is lost too. Whatever it has taken is not here.")
    : _("The new server is answering. It will stop, and whatever it has taken will be missing here.");
  confirm(_("Serve from here again?"), what, _("Serve from here"), () =>
    leaveAfter(() => post("/standby/take-back").then(() => afterTheRestart("/house/status"))),
  );
}

/** @param {api.StandbyView} view */
function ofAReplacedServer(view) {
  const { other, took_over_at: at, left_behind: listed } = view;
  return [
    h("h1", _("This server has been replaced")),
    listed === null
      ? h("p", _("The standby has taken over. Nothing is recorded here."))
      : h("p", _("Another computer took over on %(when)s. Nothing is recorded here.", { when: dayAndTime(at ?? "") })),
    other && isSilent(view) && h("p.problem", _("The new server, at %(url)s, does not answer.", other)),
    listed === null && nothing(_("What the new server lacks is listed here once it has been heard from.")),
    h(
      ".row",
      other && link(_("Go to the new server"), other.url),
      button(_("Become the standby…"), () => rejoin(other), listed === 0 ? "primary" : ""),
      button(_("Serve from here again…"), () => takeBack(view)),
    ),
  ];
}

async function draw() {
  const view = await get("/standby");
  const left = view.left_behind === null ? null : await get("/standby/left-behind");
  if (leaving) return;
  if (view.duty === "server") return location.reload();
  const { other } = view;
  paint(state, steadyPart(view), () =>
    h("section.card.stack", view.duty === "standby" && other ? ofAStandby(view, other) : ofAReplacedServer(view)),
  );
  showTheLag(view);
  paint(list, left, () => left && (view.duty === "replaced" || left.actions.length > 0) && leftBehindCard(left));
}

async function refresh() {
  try {
    if (!leaving) await draw();
  } catch (error) {
    if (leaving) return;
    if (error instanceof Refused && error.status === 401) return location.reload();
    const unanswered = error instanceof Refused && !error.status;
    const why = unanswered ? _("This computer does not answer. Is Deadbutton running on it?") : sentenceOf(error);
    paint(state, why, () => h("p.problem", why));
  }
}

async function keepRefreshing() {
  await refresh();
  setTimeout(keepRefreshing, 1000);
}

fill(state, loading(_("Loading…")));
fill(byId("main"), state, list);
page.changed = refresh;
keepRefreshing();
