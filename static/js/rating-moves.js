// @ts-check
// Says beside a finished match's result how it moved each rating. The board cannot, since that rests on other matches.
import * as board from "./board.js";

const MOST_LINES = 2;

/** @type {{stamp?: string, words?: Promise<string>}} */
let asked = {};

/** Empty if no rating moved, or there is no signal. @param {string} address */
async function wordsAt(address) {
  const text = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  return new DOMParser().parseFromString(text, "text/html").getElementById("moves")?.dataset.brief ?? "";
}

export async function showRatingMoves() {
  const link = document.querySelector("#board .result a");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (asked.stamp !== board.stamp()) asked = { stamp: board.stamp(), words: wordsAt(link.href) };
  const words = await asked.words;
  if (!words) return;
  link.textContent = words;
  // Many long names must not crowd out the totals. The link leads to them all.
  if (link.offsetHeight > MOST_LINES * Number.parseFloat(getComputedStyle(link).lineHeight) + 1) {
    link.textContent = "Ratings: how they moved";
  }
}
