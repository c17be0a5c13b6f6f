// A number pad that takes a figure for each player in turn, so that the tablet's keyboard need not open.

import { dialog } from "../lib/ui/dialogs.js";
import { button, fill, h } from "../lib/ui/dom.js";
import { _, number } from "../lib/words.js";

/**
 * @param {string} title
 * @param {Seat[]} seats
 * @param {object} spec
 * @param {string} spec.submit
 * @param {string} [spec.text]
 * @param {(stacks: (number | null)[]) => boolean} spec.enough
 * @param {(stacks: (number | null)[]) => void} done
 */
export function pad(title, seats, { submit, text, enough }, done) {
  const typed = seats.map(() => "");
  const stacks = () => typed.map((digits) => Number(digits) || null);
  const list = h(".pad-seats");
  const go = /** @type {HTMLButtonElement} */ (h("button.primary.large", submit));
  let turn = 0;

  /** @param {number} to */
  function show(to) {
    turn = to % seats.length;
    go.disabled = !enough(stacks());
    const rows = seats.map((seat, i) =>
      h(
        "button",
        { onclick: () => show(i), "data-about": `pad ${seat.entry}`, "aria-pressed": String(i === turn) },
        h("span", `${seat.seat}  ${seat.name}`),
        h("b", typed[i] ? number(Number(typed[i])) : "–"),
      ),
    );
    fill(list, rows);
    rows[turn].scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key */
  function press(key) {
    typed[turn] = key === "⌫" ? typed[turn].slice(0, -1) : (typed[turn] + key).replace(/^0+/, "").slice(0, 13);
    show(turn);
  }

  const keys = [..."789456123", "000", "0", "⌫"].map((key) => button(key, () => press(key)));
  const draw = (/** @type {() => void} */ close) => {
    go.addEventListener("click", () => {
      close();
      done(stacks());
    });
    const side = h(
      ".stack",
      h(".pad-keys", { "data-repeats": true }, keys),
      button(_("Next player"), () => show(turn + 1), "large"),
      go,
    );
    return [text && h("p.quiet", text), h(".pad", list, side)];
  };
  show(0);
  dialog(title, draw, "wide");
}
