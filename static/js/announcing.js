// @ts-check
// What someone who cannot see the board is told: each hand's result, the dealer, and the bids once they are in.
import * as board from "./board.js";
import { say } from "./dom.js";
import { hasAll, spoken } from "./keypad/hands.js";
import { cardsEach, unitsOf } from "./keypad/questions.js";
import { offerSpeech, speak } from "./speech.js";

/** @typedef {{id: string, hands: number, totals: string, verdict: string, dealer: string, bids: string}} Told */

const holder = /** @type {HTMLElement} */ (document.getElementById("board"));
/** @type {Told | undefined} */
let told;
let timer = 0;

/** @type {(root: Element, selector: string) => string[]} */
const textsOf = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent?.trim() ?? "");
const scoredRows = () => [...holder.querySelectorAll("tbody tr")].filter((row) => row.querySelector("td small"));

/** @type {(state: State, deals: Deal[]) => Told} Scores are read off the board, which may be this phone's own reckoning. */
function standing(state, deals) {
  const [deal, hands] = [deals[deals.length - 1], scoredRows().length];
  const totals = textsOf(holder, ".total").map((total, side) => `${state.sideNames[side]} ${total}`);
  const verdict = textsOf(holder, ".result > *").join(". ");
  const isDealt = !verdict && hands === deals.length - 1;
  /** @type {Unit[]} */
  const bids = !verdict && deal.hasBidding && hasAll(deal.hand, "bids") ? unitsOf(state, deal, deal.hand, "bids") : [];
  return {
    ...{ id: state.id, hands, totals: `${totals.join(", ")}.`, verdict },
    dealer: isDealt ? `Hand ${deal.number}: ${state.players[deal.dealer]} deals ${cardsEach(deal)}.` : "",
    bids: bids.length ? `Bids: ${bids.map((each) => `${each.name} ${spoken(each.value)}`).join(", ")}.` : "",
  };
}

/** @type {(state: State, row: Element) => string} */
function resultOf(state, row) {
  const sides = [...row.querySelectorAll("td")].map((cell, side) => {
    const parts = [...(cell.querySelector("span")?.childNodes ?? [])].map((part) => part.textContent?.trim());
    const story = parts.filter(Boolean).map((part) => (part === "nil" ? "nil made" : part));
    const [points, total] = textsOf(cell, "small, b");
    return `${state.sideNames[side]}: ${[...story, `${points.replace("+", "")} points`, `total ${total}`].join(", ")}.`;
  });
  return sides.join(" ");
}

/** @type {(state: State, before: Told, now: Told) => string[]} */
function newsSince(state, before, now) {
  const isNewHand = now.id === before.id && now.hands > before.hands;
  const scores = isNewHand ? resultOf(state, scoredRows()[now.hands - 1]) : now.totals !== before.totals && now.totals;
  const changed = /** @type {const} */ (["verdict", "dealer", "bids"]).filter((part) => now[part] !== before[part]);
  return [scores || "", ...changed.map((part) => now[part])].filter(Boolean);
}

/** @type {(words: string) => void} */
function tell(words) {
  const plain = words.replace(/−(?=\d)/g, "minus ");
  say(document.getElementById("announcer"), plain);
  speak(plain);
}

/** @type {(dealsNow: () => Deal[]) => void} Call it whenever the board may have changed. */
export function announce(dealsNow) {
  clearTimeout(timer);
  // Once the board has settled: one tap can draw it several times.
  timer = setTimeout(() => {
    if (!board.state?.hands) return say(document.getElementById("announcer"), board.state?.score ?? "");
    const [before, now] = [told, standing(board.state, dealsNow())];
    told = now;
    const news = before ? newsSince(board.state, before, now) : [];
    if (news.length) tell(news.join(" "));
  });
}

offerSpeech(() => tell(told ? [told.totals, told.verdict, told.dealer, told.bids].filter(Boolean).join(" ") : "On."));
