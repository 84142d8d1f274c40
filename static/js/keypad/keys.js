// Which keys make sense for a question. The server has the last word; this only steers.
import { phrase } from "../words.js";
import { isNil, isOut, total, worth } from "./hands.js";

const SPADES_IN_DECK = 13;

export const valueOf = (state, field, number) => (number === 0 && field === "bids" && state.keys.nil ? "nil" : number);

/** What the others' counts leave for this unit, and whether that is the only count that adds up. */
export function tricksLeft(deal, units, unit) {
  const others = units.filter((each) => each !== unit).map((each) => each.value);
  return { left: deal.cards - total(others), isLast: !others.includes(null) };
}

export const tooMany = (deal) => phrase("A pair cannot take more than %(number)s.", { number: deal.cards });

/** The house rule that this bid would break, in words, or "". */
export function objection(state, deal, hand, unit, bid) {
  const { hook, minBid, style, barredBids } = state.keys;
  const others = (seats) => seats.filter((seat) => !unit.seats.includes(seat) && !isOut(hand, seat)).map((seat) => hand.bids[seat]);
  const [table, partner] = [others(deal.order), others(state.sides[unit.side])];
  const [tableBid, contract] = [total(table) + worth(bid), total(partner) + worth(bid)];
  const isLast = !table.includes(null);
  if (hook && isLast && tableBid === deal.cards) return phrase("The hook: bids may not add up to %(number)s.", { number: deal.cards });
  if (style === "suicide" && unit.seats.length > 1 && !isNil(bid)) return phrase("Suicide: one of you bids nil.");
  if (style === "suicide" && partner[0] != null && isNil(partner[0]) === isNil(bid)) return phrase("Suicide: exactly one nil in a pair.");
  if (style === "mirror" && isLast && tableBid !== SPADES_IN_DECK) return phrase("Mirror: bids add up to the 13 spades.");
  if (["whiz", "mirror"].includes(style) && tableBid > SPADES_IN_DECK) return phrase("There are only 13 spades to bid.");
  // In Suicide the partner must go nil, so one number is the whole contract.
  const isWhole = style === "suicide" || !partner.includes(null);
  if (contract < minBid && isWhole && ![bid, ...partner].every((each) => each === null || isNil(each))) return phrase("The minimum bid is %(number)s.", { number: minBid });
  if (barredBids?.includes(contract) && !partner.includes(null) && ![bid, ...partner].every(isNil)) return phrase("Nobody may bid %(number)s.", { number: contract });
  return contract > deal.cards ? tooMany(deal) : "";
}

export function blindBids(state, deal) {
  const { blindNil, blindMin } = state.keys;
  const numbers = Array.from({ length: blindMin ? deal.cards - blindMin + 1 : 0 }, (_, step) => `blind_${blindMin + step}`);
  return blindNil ? ["blind_nil", ...numbers] : numbers;
}
