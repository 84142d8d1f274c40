// Telling the truth about how current the page is.
import * as connection from "./connection.js";
import { byId, say } from "./dom.js";
import { phrase, timeOf } from "./words.js";

export const GONE = phrase("This link has been replaced, or what it showed has been deleted. Ask the scorer for the new link.");

export function showStatus(words, isBehind) {
  say(byId("status"), words);
  byId("status").classList.toggle("is-behind", isBehind);
}

/** A screen reader hears of trouble and of its end, and not of each tap that is saved. */
export function tellTrouble(trouble, ending) {
  if (trouble || (ending && byId("health").textContent)) say(byId("health"), trouble || ending);
}

export function showNote(words) {
  say(byId("stale"), words);
  byId("stale").hidden = !words;
}

export function staleNote() {
  const time = timeOf(connection.heardAt);
  return phrase("No connection. This is the score as of %(time)s; it will catch up by itself.", { time });
}
