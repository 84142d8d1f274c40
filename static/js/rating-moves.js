// @ts-check
// Says beside a finished match's result how it moved each rating. The board cannot, since that rests on other matches.
import * as board from "./board.js";
import { phrase } from "./words.js";

const MOST_LINES = 2;

/** @type {{stamp?: string, words?: Promise<string>}} */
let asked = {};

/** Empty if no rating moved, the table has played too little, or there is no signal. @param {string} address */
async function wordsAt(address) {
  const text = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  return new DOMParser().parseFromString(text, "text/html").getElementById("moves")?.dataset.brief ?? "";
}

export async function showRatingMoves() {
  const [stamp, href] = [board.stamp(), `${board.state.url}ratings/`];
  if (asked.stamp !== stamp) asked = { stamp, words: wordsAt(href) };
  const words = await asked.words;
  const result = document.querySelector("#board .result");
  if (!words || !result || stamp !== board.stamp() || result.querySelector("a")) return;
  const link = result.appendChild(Object.assign(document.createElement("a"), { href, textContent: words }));
  // Many long names must not crowd out the totals. The link leads to them all.
  if (link.offsetHeight > MOST_LINES * Number.parseFloat(getComputedStyle(link).lineHeight) + 1) {
    link.textContent = phrase("Ratings: how they moved");
  }
}
