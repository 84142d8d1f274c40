// @ts-check
// Leads the board with the player whose phone this is. The board itself is the same for everyone.
import * as board from "./board.js";
import { element } from "./dom.js";
import { hasAll, isOut, PARTNER, spoken } from "./keypad/hands.js";
import { bare } from "./offline/next-match.js";
import { phrase } from "./words.js";

const line = /** @type {HTMLElement} */ (document.getElementById("own-line"));

/** @type {(card: Element) => number} */
const totalOn = (card) => Number(card.querySelector(".total")?.textContent?.replace("−", "-"));

/** @type {(cards: Element[], own: Element) => string} */
function standingOf(cards, own) {
  if (own.matches(".winner")) return phrase("you won");
  const others = cards.filter((card) => card !== own && (totalOn(card) || !card.matches(".out")));
  const lead = totalOn(own) - Math.max(...others.map(totalOn));
  if (own.closest(".is-over") || !Number.isFinite(lead)) return own.querySelector(".placing")?.textContent ?? "";
  const points = Math.abs(lead);
  if (!lead) return phrase("level");
  return lead > 0 ? phrase("%(points)s ahead", { points }) : phrase("%(points)s behind", { points });
}

/** @type {(deal: Deal, seat: number, side: number[]) => string} */
function partIn({ hand, order, dealer, hasBidding }, seat, side) {
  if (isOut(hand, seat)) return phrase("You sit this hand out.");
  const deals = dealer === seat && !hasAll(hand, "bids") ? phrase("You deal.") : "";
  if (!hasBidding) return deals;
  const isJoint = side.some((each) => hand.bids[each] === PARTNER);
  const bid = isJoint ? side.map((each) => hand.bids[each]).find((each) => each !== PARTNER) : hand.bids[seat];
  const values = { bid: spoken(bid) };
  if (bid !== null) return isJoint ? phrase("Together you bid %(bid)s.", values) : phrase("You bid %(bid)s.", values);
  return order.find((each) => hand.bids[each] === null) === seat ? phrase("Your turn to bid.") : deals;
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
  const name = players[sides[side].find((each) => each !== seat) ?? -1];
  const points = cards[side].querySelector(".total")?.textContent;
  const score = name
    ? phrase("You & %(name)s have %(points)s", { name, points })
    : phrase("You have %(points)s", { points });
  const deals = cards[side].closest(".is-over") ? [] : dealsNow().slice(-1);
  line.className = `side-${side}`;
  line.replaceChildren(
    element("b", "", [score, standingOf(cards, cards[side])].filter(Boolean).join(" · ")),
    ...deals.map((deal) => element("span", "", ` ${partIn(deal, seat, sides[side])}`)),
  );
}
