// @ts-check
// What this phone told the table with no server, kept until the server can be compared with it.
import { needsServer } from "../keypad/hands.js";
import * as storage from "../storage.js";
import { phrase } from "../words.js";
import { figure } from "./reckoning.js";

/** @type {(state: State, totals: number[]) => string} */
const scoreLine = (state, totals) => state.sideNames.map((name, side) => `${name} ${figure(totals[side])}`).join(", ");

/** @type {(handle: string) => boolean} */
export const hasShown = (handle) => Boolean(storage.read(`shown:${handle}`));

/**
 * Only a tap changes what this phone has said. A board that arrives must not.
 * @type {(state: State, reckoning: Reckoning, waiting: Entry[]) => void}
 */
export function keepShown(state, { unpriced, totals, outcome }, waiting) {
  const lastId = waiting[waiting.length - 1]?.id;
  if (storage.read(`shown:${state.id}`)?.lastId === lastId) return;
  storage.write(`shown:${state.id}`, {
    lastId,
    totals: unpriced || needsServer(waiting) ? null : totals,
    words: scoreLine(state, totals),
    winner: outcome?.winner,
  });
}

/**
 * For when the server has all of a match's entries. Empty if it agrees.
 * @type {(state: State) => string}
 */
export function differenceFromShown(state) {
  const shown = storage.read(`shown:${state.id}`);
  storage.remove(`shown:${state.id}`);
  if (!shown?.totals) return "";
  const wasWon = shown.winner !== undefined;
  if (String(shown.totals) === String(state.totals) && (!wasWon || shown.winner === state.winner)) return "";
  const score = shown.words;
  return wasWon
    ? phrase("This phone had %(score)s. That result has changed because another phone changed a rule or a hand.", {
        score,
      })
    : phrase("This phone had %(score)s. These totals differ because another phone changed a rule or a hand.", {
        score,
      });
}
