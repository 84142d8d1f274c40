// @ts-check
// What a table rules besides bids and tricks. Most offer choices, for `choose` in moves.js. No DOM, storage or clock.
import { noticeOf } from "./situation.js";

const USUAL_DOCKING = 3;

/** @type {(now: Situation, title: string, choices: Choice[]) => Step} */
const offering = (now, title, choices) => ({
  session: { pick: { options: { title, choices: choices.map((each) => ({ key: now.deal.hand.key, ...each })) } } },
});

/** @type {(now: Situation) => Step} */
export function offerDocking(now) {
  const { sideNames, keys, trick } = now.state;
  const usual = keys.renegeTricks || USUAL_DOCKING;
  const amounts = sideNames.length > 2 ? [usual] : [...new Set([1, 2, USUAL_DOCKING, usual])].slice(-3);
  const choices = sideNames.flatMap((name, side) =>
    amounts.map((tricks) => ({
      words: `${name} −${tricks}`,
      label: "the docking",
      change: { docked: sideNames.map((_, each) => (each === side ? tricks : 0)) },
    })),
  );
  return offering(now, `Hand ${now.deal.number}: dock whose ${trick}s?`, choices);
}

/** @type {(now: Situation) => Step} */
export function offerRenege(now) {
  const { deal, deals, state } = now;
  // No card has been played before the bids, so it was found in the hand just counted.
  if (!now.isPast && deals.length > 1 && deal.hasBidding && deal.hand.bids.every((bid) => bid === null)) {
    return offerRenege({ ...now, deal: deals[deals.length - 2], isPast: true });
  }
  const isUncounted = deal.hand.tricks.every((cell) => cell === null);
  const canStop = deal.mayStop && isUncounted && !deal.hand.bids.includes(null);
  const label = "the renege";
  const choices = state.sideNames.flatMap((name, renege) => [
    {
      words: canStop ? `${name}: play it out` : name,
      label,
      change: { renege, plays_on: (deal.mayStop && !now.isPast) || undefined },
    },
    ...(canStop ? [{ words: `${name}: score it now`, label, change: { renege, plays_on: undefined } }] : []),
  ]);
  const earlier = state.sideNames[deal.hand.renege ?? -1];
  return offering(
    now,
    earlier ? `Replace the renege by ${earlier}? For a second, dock.` : `Hand ${deal.number}: who reneged?`,
    now.isPast && isUncounted ? choices.filter((_, index) => index % 2) : choices,
  );
}

/** @type {(now: Situation, used: {points: string, note: string}) => Step} */
export function offerPoints(now, { points, note }) {
  const choices = now.state.sideNames.map((words, side) => ({
    words,
    label: "the points",
    change: { adjustments: [{ side, points: Number(points), note }] },
  }));
  return offering(now, `${Number(points) > 0 ? "+" : "−"}${Math.abs(Number(points))} for whom?`, choices);
}

/** @type {(now: Situation) => Step} */
export function offerTime({ deals, ...now }) {
  const choices = deals.slice(-2).map(({ hand, number }, index, both) => ({
    words: index === both.length - 1 ? "This hand is the last" : `Hand ${number} was the last`,
    label: "calling time",
    key: hand.key,
    change: { last: true },
  }));
  return offering({ ...now, deals }, "Time: which hand is last?", choices.reverse());
}

/**
 * The clock has run out. The keys pause, or a thumb on its way to a number would answer.
 * @type {(now: Situation) => Step}
 */
export function timeIsUp(now) {
  if (now.state.isOver || now.deals.some((deal) => deal.hand.last)) return {};
  return { session: { ...offerTime(now).session, heldUntil: now.at + 1000 } };
}

/** @type {(now: Situation) => Step} */
export const offerConceding = (now) =>
  offering(
    now,
    "Who concedes the match?",
    now.state.sideNames.map((words, concedes) => ({ words, concedes })),
  );

/**
 * Its fines stand, and so does whoever sits out. A renege or a docking was of the hand, and goes with it.
 * @type {(now: Situation) => Step}
 */
export function throwIn(now) {
  if (now.isPast) return { session: { notice: noticeOf(now, "Only the hand being played can be thrown in") } };
  const { hand: was, number, order } = now.deal;
  const blank = was.bids.map(() => null);
  const { key, cards, out, adjustments, last } = was;
  const hand = { key, cards, out, adjustments, last, bids: blank, tricks: blank, dealer: order[0] };
  const gone = [was.renege !== undefined && "renege", was.docked && "docking"].filter(Boolean).join(" and ");
  const words = `Thrown in${gone && `, with its ${gone}`}. ${now.state.players[order[0]]} deals`;
  return {
    entry: { was, hand, label: "throwing it in", words: `Hand ${number}: thrown in` },
    session: { pick: {}, heard: [], notice: noticeOf(now, words) },
    draft: null,
  };
}

/** @type {(now: Situation) => Step} */
export const askWhose = (now) => ({
  session: { pick: {}, pastKey: null, notice: noticeOf(now, "Tap the name, then the right number") },
});
