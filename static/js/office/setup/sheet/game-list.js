// A list of games in the order of play, which can be added to and put in another order.

import { gameName } from "../../../lib/stakes.js";
import { button, facts, fill, h } from "../../../lib/ui/dom.js";
import { _ } from "../../../lib/words.js";

const FAMILIES = { flop: _("Flop games"), stud: _("Stud games"), draw: _("Draw games") };

/** @param {string[]} games Changed in place. @param {() => void} [changed] */
export function gameList(games, changed) {
  const list = h("ol.game-list");
  const none = h("p.quiet", _("No game is named, so a level has only blinds and an ante, as in no-limit hold'em."));
  const offers = h(".game-offers");

  /** @param {string} label @param {string} name @param {() => unknown} change */
  function action(label, name, change) {
    const element = button(label, () => {
      change();
      draw();
      changed?.();
    });
    element.setAttribute("aria-label", name);
    return element;
  }

  /** @param {string} game @param {number} at */
  function item(game, at) {
    const named = { game: gameName(game) };
    // The order is a ring, so the first game moves up to the end.
    const move = (/** @type {number} */ by) => () => {
      const to = (at + by + games.length) % games.length;
      games.splice(to, 0, ...games.splice(at, 1));
    };
    const moves = games.length > 1 && [
      action("↑", _("Move %(game)s up", named), move(-1)),
      action("↓", _("Move %(game)s down", named), move(1)),
    ];
    const remove = action("✕", _("Remove %(game)s", named), () => games.splice(at, 1));
    return h("li", { "data-about": game }, h("b", named.game), moves, remove);
  }

  // These are made once and stay put, so that a mix can be tapped in without waiting for the list.
  const toggles = Object.keys(facts.games).map((game) => {
    const toggle = () => (games.includes(game) ? games.splice(games.indexOf(game), 1) : games.push(game));
    return { game, element: action(gameName(game), gameName(game), toggle) };
  });
  for (const [family, name] of Object.entries(FAMILIES)) {
    const own = toggles.filter(({ game }) => facts.games[game].family === family).map(({ element }) => element);
    offers.append(h(".row", { role: "group", "aria-label": name }, h("span.label", name), own));
  }

  function draw() {
    fill(list, games.map(item));
    none.hidden = games.length > 0;
    for (const { game, element } of toggles) element.setAttribute("aria-pressed", String(games.includes(game)));
  }

  draw();
  return h(".game-picker", offers, h(".stack", h("span.label", _("In the order of play")), none, list));
}
