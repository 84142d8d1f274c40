// @ts-check
// One side's score for a hand, from the price list. It finds, counts and adds; the server set every price.
import { isBlindNumber, isNil, isOut, spoken, total } from "../keypad/hands.js";
import { phrase, phrase_in } from "../words.js";

// A row of the list begins with these two, and goes on by the tricks counted.
const [RENEGED, STOPPED, BY_TRICKS] = [0, 1, 2];

/** @type {(bid: number, took: number) => string} */
const inSummary = (bid, took) => phrase("bid %(bid)s, took %(took)s", { bid, took });

/** @type {(words: string, isGood?: boolean, spoken?: string) => Mark} */
const mark = (words, isGood, spoken) => ({ words, isGood, spoken });

/** @type {(bid: Cell) => Mark} */
const madeNil = (bid) => mark(spoken(bid), true, bid === "nil" ? phrase("nil made") : undefined);

/**
 * Null if the list lacks a price.
 * @type {(list: PriceList, deal: Deal, side: number, bags: number) => SideScore | null}
 */
export function lookUp(list, deal, side, bags) {
  if (list.spades) return inSpades(list, list.spades, deal, side, bags);
  const { hand, cards } = deal;
  const plain = { bags, sandbags: 0, isSet: false, wins: null, took: null, marks: [] };
  if (isOut(hand, side)) return { ...plain, points: 0, summary: phrase_in("sat out", "out") };
  const [bid, took] = [total([hand.bids[side]]), total([hand.tricks[side]])];
  const points = bid || took ? list.nines?.bids[bid]?.[took] : list.nines?.madeZero[cards];
  return points === undefined ? null : { ...plain, points, summary: inSummary(bid, took) };
}

/** @type {(keys: State["keys"], hand: Hand, side: number) => number} */
export const dockedFrom = (keys, hand, side) =>
  (hand.docked?.[side] ?? 0) + (hand.renege === side ? (keys.renegeTricks ?? 0) : 0);

/** @type {(list: PriceList, prices: SpadesPrices, deal: Deal, side: number) => {nils: number[], own: number, docked: number}} */
function tricksOf({ state }, prices, { hand, hasBidding }, side) {
  const nils = state.sides[side].filter((seat) => hasBidding && isNil(hand.bids[seat]));
  const helping = state.sides[side].filter((seat) => prices.nilsHelp || !nils.includes(seat));
  const docked = dockedFrom(state.keys, hand, side);
  return { nils, own: total(helping.map((seat) => hand.tricks[seat])), docked };
}

/** @type {(list: PriceList, prices: SpadesPrices, deal: Deal, side: number, bags: number) => SideScore | null} */
function inSpades(list, prices, deal, side, bags) {
  const { hand } = deal;
  const seats = list.state.sides[side];
  const bids = seats.map((seat) => hand.bids[seat]);
  const { nils, own, docked } = tricksOf(list, prices, deal, side);
  const other = prices.isDockingGiven ? tricksOf(list, prices, deal, 1 - side) : { own: 0, docked: 0 };
  const counted = Math.max(0, own - docked) + Math.min(other.own, other.docked);
  const isStopped = hand.tricks.every((cell) => cell === null);
  const isReneged = hand.renege === side && list.state.keys.renegeTricks === null;
  const took = total(seats.map((seat) => hand.tricks[seat]));
  /** @type {(row: Price[] | undefined, tricks: number) => Price | undefined} */
  const find = (row, tricks) => row?.[isReneged ? RENEGED : isStopped ? STOPPED : BY_TRICKS + tricks];

  const [contract, isBlind] = [total(bids), bids.some(isBlindNumber)];
  const row = nils.length === seats.length ? prices.noContract : (isBlind ? prices.blind : prices.contracts)[contract];
  let found = [
    find(row, counted),
    ...nils.map((seat) => find(prices.nils[String(hand.bids[seat])], total([hand.tricks[seat]]))),
  ];
  if (prices.doubleNil && nils.length === 2) found = [find(prices.doubleNil, took)];
  if (!deal.hasBidding) found = [find(prices.unbid, counted)];
  const boston = took === deal.cards && !docked && !isReneged ? prices.boston : null;
  if (boston) found.push(boston);
  if (found.includes(undefined)) return null;
  const sum = (/** @type {number} */ part) => found.reduce((sofar, price) => sofar + (price?.[part] ?? 0), 0);
  const gathered = prices.bags[bags + sum(1)];
  if (!gathered) return null;

  const [penalty, left, sandbags] = gathered;
  const isSet = sum(2) > 0;
  const winningBid = sum(3) ? (isBlind ? `blind_${contract}` : contract) : null;
  const nilMarks = nils.map((seat) =>
    isReneged || hand.tricks[seat] ? mark(phrase("nil lost")) : madeNil(hand.bids[seat]),
  );
  const marks = [
    hand.renege === side && mark(phrase_in("mark", "renege")),
    docked && mark(phrase("docked %(tricks)s", { tricks: docked })),
    isBlind && mark(phrase_in("mark", "blind"), !isSet),
    isSet && !isReneged && mark(phrase_in("mark", "set")),
    ...nilMarks,
    sandbags && mark(phrase_in("mark", "sandbag")),
    boston && mark(phrase("Boston"), true),
  ];
  const isBid = deal.hasBidding && nils.length < seats.length;
  return {
    ...{ points: sum(0) + penalty, bags: left, sandbags, isSet, took: isStopped ? null : took },
    wins: boston?.[3] ? "boston" : winningBid,
    summary: isStopped
      ? phrase("bid %(bid)s", { bid: contract })
      : isBid
        ? inSummary(contract, counted)
        : phrase("took %(took)s", { took }),
    marks: marks.flatMap((each) => each || []),
  };
}
