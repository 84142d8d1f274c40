// @ts-check
// Leads the board with the player whose phone this is. The board itself is the same for everyone.
import * as board from "./board.js";
import { element } from "./dom.js";
import { hasAll, isOut, PARTNER, spoken } from "./keypad/hands.js";
import { bare } from "./offline/next-match.js";

const line = /** @type {HTMLElement} */ (document.getElementById("own-line"));

/** @type {(card: Element) => number} */
const totalOn = (card) => Number(card.querySelector(".total")?.textContent?.replace("−", "-"));

/** @type {(cards: Element[], own: Element) => string} */
function standingOf(cards, own) {
  if (own.matches(".winner")) return "you won";
  const others = cards.filter((card) => card !== own && (totalOn(card) || !card.matches(".out")));
  const lead = totalOn(own) - Math.max(...others.map(totalOn));
  if (own.closest(".is-over") || !Number.isFinite(lead)) return own.querySelector(".placing")?.textContent ?? "";
  return lead > 0 ? `${lead} ahead` : lead < 0 ? `${-lead} behind` : "level";
}

/** @type {(deal: Deal, seat: number, side: number[]) => string} */
function partIn({ hand, order, dealer, hasBidding }, seat, side) {
  if (isOut(hand, seat)) return "You sit this hand out.";
  const deals = dealer === seat && !hasAll(hand, "bids") ? "You deal." : "";
  if (!hasBidding) return deals;
  const isJoint = side.some((each) => hand.bids[each] === PARTNER);
  const bid = isJoint ? side.map((each) => hand.bids[each]).find((each) => each !== PARTNER) : hand.bids[seat];
  if (bid !== null) return `${isJoint ? "Together you" : "You"} bid ${spoken(bid)}.`;
  return order.find((each) => hand.bids[each] === null) === seat ? "Your turn to bid." : deals;
}

/** @type {(dealsNow: () => Deal[]) => void} */
export function drawOwnLine(dealsNow) {
  /** @type {Partial<State>} */
  const { players = [], sides = [] } = board.state ?? {};
  const seat = players.map(bare).indexOf(line.dataset.name ?? "");
  const cards = [...document.querySelectorAll("#board .totals > li")];
  const side = sides.findIndex((seats) => seats.includes(seat));
  line.hidden = !cards[side]?.querySelector(".total");
  if (line.hidden) return;
  const who = ["You", ...sides[side].filter((each) => each !== seat).map((each) => players[each])].join(" & ");
  const score = [cards[side].querySelector(".total")?.textContent, standingOf(cards, cards[side])].filter(Boolean);
  const deals = cards[side].closest(".is-over") ? [] : dealsNow().slice(-1);
  line.className = `side-${side}`;
  line.replaceChildren(
    element("b", "", `${who} have ${score.join(" · ")}`),
    ...deals.map((deal) => element("span", "", ` ${partIn(deal, seat, sides[side])}`)),
  );
}
