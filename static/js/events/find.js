// @ts-check
// "Find your name" repeats the matching entrants at the top of the page, and keeps them current.
// With nothing typed, that is the player's own.
import { element } from "../dom.js";
import * as storage from "../storage.js";
import { phrase } from "../words.js";

const MOST_SHOWN = 5;
const REMEMBERED = "sought-name";
const box = /** @type {HTMLInputElement} */ (document.getElementById("find"));
const holder = /** @type {HTMLElement} */ (document.getElementById("board"));
const found = /** @type {HTMLElement} */ (document.getElementById("found"));
const nobody = element("li", "", phrase("Nobody here has that name."));

/** @type {(text: string) => string} */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .trim();

const ownLine = () => holder.querySelector(`[data-entrant="${found.dataset.own}"]`)?.outerHTML ?? "";

function show() {
  const sought = folded(box.value);
  const named = [...holder.querySelectorAll("#names li")].map((line) => ({
    line,
    name: ` ${folded(line.firstElementChild?.textContent ?? "")} `,
  }));
  // Whole words first, so that Ann is not offered Joanna.
  const matches = [` ${sought} `, ` ${sought}`, sought]
    .map((part) => named.filter(({ name }) => name.includes(part)))
    .find((each) => each.length);
  const lines = (matches ?? []).slice(0, MOST_SHOWN).map(({ line }) => line.outerHTML);
  const html = sought ? lines.join("") || nobody.outerHTML : ownLine();
  if (found.innerHTML !== html) found.innerHTML = html;
}

function seek() {
  storage.write(REMEMBERED, { event: location.pathname, name: box.value });
  show();
}

const last = storage.read(REMEMBERED);
const isCarriedOn = last?.event === location.pathname && !found.dataset.own;
box.value = new URLSearchParams(location.hash.slice(1)).get("find") ?? (isCarriedOn ? last.name : "");
box.hidden = false;
box.addEventListener("input", seek);
new MutationObserver(show).observe(holder, { childList: true });
seek();
