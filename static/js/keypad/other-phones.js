// @ts-check
// What the keypad does when the match changes under it. No DOM, storage or clock.
import { phrase } from "../words.js";
import { equal, haveSeatsChanged, PARTNER, worth } from "./hands.js";
import { wordsOfAnswer } from "./questions.js";
import { noticeOf } from "./situation.js";

// Long enough to stop a thumb that is already on its way.
const HOLD_MS = 1000;
// Long enough for a second person to hear a number and tap it.
const HEARD_MS = 3500;
const MOST_BEHIND = 2; // Numbers that such a person may have yet to tap.

/**
 * `drawn` is what the scorer was looking at, and `now` what follows from the new board.
 * @type {(drawn: Situation, now: Situation) => Step}
 */
export function afterChange(drawn, now) {
  const held = { heldUntil: now.at + HOLD_MS };
  const changed = noticeOf(now, phrase("Changed on another phone"));
  if (haveSeatsChanged(now.state, drawn.state.players)) {
    return { session: { pick: {}, heard: [], ...held, notice: changed } };
  }
  if (now.isDraftSettled) {
    const notice = noticeOf(now, phrase("Hand %(number)s has been settled elsewhere", { number: drawn.deal.number }));
    return { session: { pick: {}, ...held, notice } };
  }
  if (callsTime(now) && !callsTime(drawn)) {
    return { session: { pick: {}, ...held, notice: noticeOf(now, phrase("Time was called on another phone")) } };
  }
  const corrected = correctedDeal(drawn, now);
  const told = corrected && {
    notice: noticeOf(now, phrase("Hand %(number)s corrected on another phone", { number: corrected.number })),
  };
  const { key } = drawn.deal.hand;
  const place = now.deals.findIndex((deal) => deal.hand.key === key);
  if (place >= 0 && drawn.pick.seat !== undefined) {
    // A picked name stays picked, even once the table has played on from its hand.
    return { session: { pastKey: place < now.deals.length - 1 ? key : now.session.pastKey, ...told } };
  }
  const isLost = drawn.isPast && place < 0;
  if (isLost || (questionOf(drawn) !== questionOf(now) && !now.isPast && !now.isPlacingHand)) {
    const answer = place >= 0 && answerHeard(drawn, now.deals[place].hand, now.at);
    const heard = answer ? [...now.session.heard, answer].slice(-MOST_BEHIND) : [];
    // A ruling names its hand, so it can still be made.
    return {
      session: {
        pick: drawn.pick.options?.choices[0].key ? drawn.pick : {},
        pastKey: null,
        heard,
        ...held,
        notice: changed,
        ...told,
      },
    };
  }
  return { session: { ...told } };
}

/**
 * Which question the table is on, whatever this phone is looking at.
 * @type {(now: Situation) => string}
 */
function questionOf({ deals }) {
  const { hand, order, cards } = deals[deals.length - 1];
  return JSON.stringify([hand.key, order, cards, cellsOf(hand).map((cell) => cell === null)]);
}

/** @type {(now: Situation) => boolean} */
const callsTime = (now) => now.deals.some((deal) => deal.hand.last);

/** @type {(hand: Hand) => Cell[]} */
const cellsOf = (hand) => [...hand.bids, ...hand.tricks];

/**
 * The deal in which a number that was already there has become another.
 * @type {(drawn: Situation, now: Situation) => Deal | undefined}
 */
function correctedDeal(drawn, now) {
  const before = new Map(drawn.deals.map(({ hand }) => [hand.key, cellsOf(hand)]));
  return now.deals.find(({ hand }) =>
    cellsOf(hand).some((cell, index) => cell !== null && (before.get(hand.key)?.[index] ?? cell) !== cell),
  );
}

/**
 * The answer to the question that was on this keypad, if that is all that has come.
 * @type {(drawn: Situation, hand: Hand, at: number) => Heard | null}
 */
function answerHeard({ unit, field, deal, draft, state }, hand, at) {
  const seat = unit?.seats.find((each) => (hand[field][each] ?? PARTNER) !== PARTNER);
  if (!unit || draft || seat === undefined) return null;
  const value = hand[field][seat];
  const cells = deal.hand[field].map((cell, each) => (unit.seats.includes(each) ? hand[field][each] : cell));
  const answered = { ...deal.hand, [field]: cells };
  if (!equal(cellsOf(answered), cellsOf(hand)) || /^blind/.test(String(value))) return null;
  const isPair = cells.some((cell, each) => cell === PARTNER && unit.seats.includes(each));
  const name = isPair ? unit.name : state.players[seat];
  const entry = { was: deal.hand, hand: answered, ...wordsOfAnswer(deal.number, field, name, isPair, value) };
  return { number: worth(value), entry, until: at + HEARD_MS };
}
