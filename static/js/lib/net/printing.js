// Prints a slip or a sheet without leaving the page. iOS prints the whole page for a frame in it, so the printout goes
// into the page itself, and overlays.css leaves everything else off the paper. A shadow root keeps the styles apart.

import { h } from "../ui/dom.js";
import { _ } from "../words.js";

/** Lets the page print as itself again. */
function clear() {
  document.querySelector(".printout")?.remove();
  document.documentElement.classList.remove("printing");
}

/** Printouts take turns, since the page holds one at a time. @type {Promise<unknown>} */
let turn = Promise.resolve();
let loading = false;

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (!response || !text) throw new Error(_("Nothing was printed. The server did not answer."));
  if (response.redirected) throw new Error(_("Nothing was printed. Log in again."));
  const paper = new DOMParser().parseFromString(text, "text/html");
  if (response.ok) return paper;
  throw new Error(_("Nothing was printed. %(reason)s", { reason: paper.querySelector("h1")?.textContent }));
}

/** @param {Element} part A style sheet or a picture. */
const arrival = (part) =>
  new Promise((resolve, reject) => {
    part.addEventListener("load", resolve);
    part.addEventListener("error", () => reject(new Error(_("Nothing was printed. The server did not answer."))));
  });

/** @param {Document} paper */
async function putOnPaper(paper) {
  clear();
  const printout = h(".printout", { class: paper.body.className });
  const inside = printout.attachShadow({ mode: "open" });
  inside.append(...paper.querySelectorAll("link[rel=stylesheet]"), paper.body);
  const arrivals = [...inside.querySelectorAll("link, img")].map(arrival);
  document.body.append(printout);
  loading = true;
  await Promise.all(arrivals).finally(() => {
    loading = false;
  });
  document.documentElement.classList.add("printing");
  window.print();
}

/** @param {string} address A page from templates/paper. */
export async function printFrom(address) {
  const paper = await fetched(address);
  const printed = turn.then(() => putOnPaper(paper));
  turn = printed.catch(() => {});
  await printed;
}

// On iOS `print` returns at once, and the page is read again for each change of printer or paper. So the printout
// stays until someone is back at the page.
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => loading || clear(), true);
