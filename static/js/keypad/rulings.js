// @ts-check
// What a table rules besides bids and tricks. Most offer choices, for `choose` in moves.js. No DOM, storage or clock.
import { phrase } from "../words.js";
import { inHand, saysBooks } from "./questions.js";
import { noticeOf } from "./situation.js";

const USUAL_DOCKING = 3;

/** @type {(now: Situation, title: string, choices: Choice[]) => Step} */
const offering = (now, title, choices) => ({
  session: { pick: { options: { title, choices: choices.map((each) => ({ key: now.deal.hand.key, ...each })) } } },
});

/** @type {(now: Situation) => Step} */
export function offerDocking(now) {
  const { sideNames, keys } = now.state;
  const usual = keys.renegeTricks || USUAL_DOCKING;
  const amounts = sideNames.length > 2 ? [usual] : [...new Set([1, 2, USUAL_DOCKING, usual])].slice(-3);
  const choices = sideNames.flatMap((name, side) =>
    amounts.map((tricks) => ({
      words: `${name} −${tricks}`,
      label: phrase("the docking"),
      change: { docked: sideNames.map((_, each) => (each === side ? tricks : 0)) },
    })),
  );
  const { number } = now.deal;
  const title = saysBooks(now.state)
    ? phrase("Hand %(number)s: dock whose books?", { number })
    : phrase("Hand %(number)s: dock whose tricks?", { number });
  return offering(now, title, choices);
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
  const label = phrase("the renege");
  const choices = state.sideNames.flatMap((name, renege) => [
    {
      words: canStop ? phrase("%(name)s: play it out", { name }) : name,
      label,
      change: { renege, plays_on: (deal.mayStop && !now.isPast) || undefined },
    },
    ...(canStop
      ? [{ words: phrase("%(name)s: score it now", { name }), label, change: { renege, plays_on: undefined } }]
      : []),
  ]);
  const earlier = state.sideNames[deal.hand.renege ?? -1];
  return offering(
    now,
    earlier
      ? phrase("Replace the renege by %(name)s? For a second, dock.", { name: earlier })
      : phrase("Hand %(number)s: who reneged?", { number: deal.number }),
    now.isPast && isUncounted ? choices.filter((_, index) => index % 2) : choices,
  );
}

/** @type {(now: Situation, used: {points: string, note: string}) => Step} */
export function offerPoints(now, { points, note }) {
  const choices = now.state.sideNames.map((words, side) => ({
    words,
    label: phrase("the points"),
    change: { adjustments: [{ side, points: Number(points), note }] },
  }));
  const signed = `${Number(points) > 0 ? "+" : "−"}${Math.abs(Number(points))}`;
  return offering(now, phrase("%(points)s for whom?", { points: signed }), choices);
}

/** @type {(now: Situation) => Step} */
export function offerTime({ deals, ...now }) {
  const choices = deals.slice(-2).map(({ hand, number }, index, both) => ({
    words:
      index === both.length - 1 ? phrase("This hand is the last") : phrase("Hand %(number)s was the last", { number }),
    label: phrase("calling time"),
    key: hand.key,
    change: { last: true },
  }));
  return offering({ ...now, deals }, phrase("Time: which hand is last?"), choices.reverse());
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
    phrase("Who concedes the match?"),
    now.state.sideNames.map((words, concedes) => ({ words, concedes })),
  );

/** @type {(hand: Hand) => string} */
function thrownIn({ renege, docked }) {
  if (renege === undefined) return docked ? phrase("Thrown in, with its docking.") : phrase("Thrown in.");
  return docked ? phrase("Thrown in, with its renege and docking.") : phrase("Thrown in, with its renege.");
}

/**
 * Its fines stand, and so does whoever sits out. A renege or a docking was of the hand, and goes with it.
 * @type {(now: Situation) => Step}
 */
export function throwIn(now) {
  if (now.isPast) return { session: { notice: noticeOf(now, phrase("Only the hand being played can be thrown in")) } };
  const { hand: was, number, order } = now.deal;
  const blank = was.bids.map(() => null);
  const { key, cards, out, adjustments, last } = was;
  const hand = { key, cards, out, adjustments, last, bids: blank, tricks: blank, dealer: order[0] };
  const words = `${thrownIn(was)} ${phrase("%(name)s deals", { name: now.state.players[order[0]] })}`;
  return {
    entry: { was, hand, label: phrase("throwing it in"), words: inHand(number, phrase("thrown in")) },
    session: { pick: {}, heard: [], notice: noticeOf(now, words) },
    draft: null,
  };
}

/** @type {(now: Situation) => Step} */
export const askWhose = (now) => ({
  session: { pick: {}, pastKey: null, notice: noticeOf(now, phrase("Tap the name, then the right number")) },
});
