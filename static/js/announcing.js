// @ts-check
// What someone who cannot see the board is told: each hand's result, the dealer, and the bids once they are in.
import * as board from "./board.js";
import { say } from "./dom.js";
import { hasAll, spoken } from "./keypad/hands.js";
import { dealing, inHand, unitsOf } from "./keypad/questions.js";
import { offerSpeech, speak } from "./speech.js";
import { counted, phrase, phrase_in } from "./words.js";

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
  const verdict = textsOf(holder, ".result > :not(a)").join(". ");
  const isDealt = !verdict && hands === deals.length - 1;
  /** @type {Unit[]} */
  const bids = !verdict && deal.hasBidding && hasAll(deal.hand, "bids") ? unitsOf(state, deal, deal.hand, "bids") : [];
  const list = bids.map((each) => `${each.name} ${spoken(each.value)}`).join(", ");
  return {
    ...{ id: state.id, hands, totals: `${totals.join(", ")}.`, verdict },
    dealer: isDealt ? `${inHand(deal.number, dealing(state, deal))}.` : "",
    bids: list && phrase("Bids: %(list)s.", { list }),
  };
}

/** @type {(state: State, row: Element) => string} */
function resultOf(state, row) {
  const sides = [...row.querySelectorAll("td")].map((cell, side) => {
    const story = [...(cell.querySelector("span")?.childNodes ?? [])].map(
      (part) => (part instanceof HTMLElement && part.dataset.spoken) || part.textContent?.trim(),
    );
    const [points, total] = textsOf(cell, "small, b");
    const scored = counted("%(count)s point", "%(count)s points", Number(points.slice(1)), {
      count: points.replace("+", ""),
    });
    const parts = [...story, scored, phrase("total %(total)s", { total })];
    return `${state.sideNames[side]}: ${parts.filter(Boolean).join(", ")}.`;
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
  const plain = words.replace(/−(\d+)/g, (_, number) => phrase("minus %(number)s", { number }));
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

offerSpeech(() =>
  tell(
    told
      ? [told.totals, told.verdict, told.dealer, told.bids].filter(Boolean).join(" ")
      : phrase_in("reading aloud", "On."),
  ),
);
