// @ts-check
// A match's totals and its end, by adding up what is looked up and comparing it with the list's thresholds.
import { isComplete, isOut } from "../keypad/hands.js";
import { lookUp } from "./look-up.js";
import * as reasons from "./reasons.js";

/** @typedef {{total: number, bags: number, sandbags: number, running: number, sets: number, reneges: number, beaten: string, isAbsent: boolean}} Tally */

/** @type {(number: number) => string} */
export const figure = (number) => String(number).replace("-", "−");

/** @type {(state: State, list: PriceList, deals: Deal[]) => Reckoning} */
export function reckon(state, list, deals) {
  /** @type {Tally[]} */
  const sides = state.opening.totals.map((total, side) => ({
    ...{ total, bags: state.opening.bags[side], sandbags: 0, reneges: 0 },
    ...{ running: state.opening.running?.[side] ?? 0, sets: state.opening.sets?.[side] ?? 0 },
    ...{ beaten: "", isAbsent: total === 0 },
  }));
  const judge = { isDue: false, beaten: /** @type {string[]} */ ([]) };
  /** @type {Pick<Reckoning, "rows" | "outcome" | "unpriced">} */
  const sheet = { rows: [], outcome: null, unpriced: null };
  for (const deal of deals.filter((each) => isComplete(each, each.hand))) {
    const found = sheet.outcome ? [] : sides.map((tally, side) => lookUp(list, deal, side, tally.bags));
    const scores = found.flatMap((score) => score ?? []);
    if (scores.length < found.length) {
      sheet.unpriced = deal.number;
      break;
    }
    for (const { side, points } of scores.length ? (deal.hand.adjustments ?? []) : []) scores[side].points += points;
    for (const [side, score] of scores.entries()) addTo(sides[side], score, deal.hand, side);
    sheet.rows.push({ deal, scores, totals: sides.map((each) => each.total) });
    sheet.outcome ??= decision(state, list, deal, scores, sides, judge);
  }
  const totals = sides.map((each) => each.total);
  const { spades } = list;
  return {
    ...{ ...sheet, totals, bags: sides.map((each) => each.bags), sandbags: sides.map((each) => each.sandbags) },
    mayBidBlind: spades && totals.map((points) => Math.max(...totals) - points >= spades.blindBehind),
  };
}

/** @type {(tally: Tally, score: SideScore, hand: Hand, side: number) => void} */
function addTo(tally, score, hand, side) {
  tally.total += score.points;
  tally.bags = score.bags;
  tally.sandbags += score.sandbags;
  tally.running = score.isSet ? tally.running + 1 : 0;
  tally.sets += Number(score.isSet);
  tally.reneges += Number(hand.renege === side);
  tally.isAbsent &&= isOut(hand, side);
}

/** @type {(state: State, list: PriceList, deal: Deal, scores: SideScore[], sides: Tally[], judge: {isDue: boolean, beaten: string[]}) => Reckoning["outcome"]} */
function decision(state, list, deal, scores, sides, judge) {
  const { target, min_hands: minHands } = list.endings;
  const names = state.sideNames;
  for (const [side, tally] of sides.entries()) {
    if (tally.beaten) continue;
    tally.beaten = whyBeaten(state, list, deal, scores[side], tally, names[side]);
    if (tally.beaten) judge.beaten.push(tally.beaten);
  }
  const present = sides.filter((each) => !each.isAbsent);
  const stayed = present.filter((each) => !state.forfeited?.includes(sides.indexOf(each)));
  const walkedOut = state.forfeited ? ` ${reasons.walkedOut(state.forfeited.map((side) => names[side]))}` : "";
  /** @type {(among: Tally[], why: (side: number) => string) => Reckoning["outcome"]} */
  const leaderOf = (among, why) => {
    const [first, second] = [...among].sort((one, other) => other.total - one.total);
    if (first.total === second?.total) return null;
    const winner = sides.indexOf(first);
    const margin = first.total - Math.max(...stayed.filter((each) => each !== first).map((each) => each.total));
    return { winner, verdict: reasons.verdict(state, names[winner], margin), reason: why(winner) + walkedOut };
  };

  const outright = sides.filter((_, side) => scores[side].wins !== null);
  const wasDue = judge.isDue;
  judge.isDue ||= outright.length > 1;
  if (outright.length) return leaderOf(outright, (side) => reasons.wonOutright(state, names[side], scores[side].wins));
  const there = present.filter((each) => target !== null && deal.number >= (minHands ?? 0) && each.total >= target);
  const isLast = deal.hand.last || deal.number >= (list.state.lastHand ?? Number.POSITIVE_INFINITY);
  judge.isDue ||= isLast || judge.beaten.length + there.length > 0;
  if (!judge.isDue) return null;
  // A leaver still counts in the hands that they played.
  const rivals = present.filter((each) => stayed.includes(each) || !isOut(deal.hand, sides.indexOf(each)));
  const unbeaten = rivals.filter((each) => !each.beaten);
  return leaderOf(unbeaten.length ? unbeaten : rivals, (side) =>
    reasons.whyWon(state, names[side], target, {
      wasDue,
      isThere: there.includes(sides[side]),
      isAlone: there.length === 1,
      isBeaten: Boolean(sides[side].beaten),
      beaten: judge.beaten,
      isTime: deal.hand.last,
    }),
  );
}

/** @type {(state: State, list: PriceList, deal: Deal, score: SideScore, tally: Tally, name: string) => string} */
function whyBeaten(state, { endings }, deal, { took }, tally, name) {
  const { floor, sets_to_lose: running, sets_in_all: sets, reneges_to_lose: reneges, first_hand_min: least } = endings;
  if (deal.number === 1 && took !== null && least && took < least)
    return reasons.shortInTheFirstHand(state, name, took, least);
  if (floor !== null && tally.total <= floor) return reasons.fell(state, name, figure(floor));
  if (running && tally.running >= running) return reasons.setRunning(state, name, running);
  if (sets && tally.sets >= sets) return reasons.setInAll(state, name, sets);
  return reneges && tally.reneges >= reneges ? reasons.reneged(state, name, reneges) : "";
}
