// @ts-check
// What each tap does: from the situation to a step. No DOM, storage or clock.
import { phrase } from "../words.js";
import { fits, hasAll, isComplete, isNil, overlay, same, spoken, worth } from "./hands.js";
import { objection, valueOf as valueOfKey } from "./keys.js";
import { answered, inHand, summaryOf, trumpInWords, wordsOfAnswer } from "./questions.js";
import { noticeOf } from "./situation.js";

const DOUBLE_TAP_MS = 1500;
/** @type {Step} */
const BACK_TO_PLAY = { session: { pick: {}, pastKey: null }, draft: null };

/** @type {(now: Situation, more: Picked) => Step} */
const picking = (now, more) => ({ session: { pick: { ...now.pick, ...more } } });

/** @type {(now: Situation, words: string) => Step} */
const telling = (now, words) => ({ session: { notice: noticeOf(now, words) } });

/** @type {(now: Situation, number: number) => Step} */
export function press(now, number) {
  const { state, deal, unit, field, pick, session } = now;
  if (now.isEnded || pick.options) return {};
  const heard = session.heard.findIndex((each) => each.number === number && now.at < each.until);
  if (heard >= 0) return agree(now, heard);
  if (now.isHeld || number > deal.cards) return {};
  if (!unit) return telling(now, phrase("Tap a name first"));
  const value = valueOfKey(state, field, number);
  const isObjected = field === "bids" && objection(state, deal, now.hand, unit, value);
  if (isObjected && pick.overruling !== number) return picking(now, { overruling: number });
  return watchingForDoubleTap(now, number, answer(now, value));
}

/**
 * Two people who hear "four" both tap it. The later tap is the same answer, and not the next player's.
 * @type {(now: Situation, index: number) => Step}
 */
function agree(now, index) {
  const [{ entry }, ...heard] = now.session.heard.slice(index);
  const next = now.unit && !heard.length ? phrase("Tap it again for %(name)s.", { name: now.unit.name }) : "";
  const words = phrase("%(change)s is already in.", { change: entry.label });
  return { entry, session: { heard, notice: noticeOf(now, `${words} ${next}`.trim()) } };
}

/**
 * With no price list, only the server knows whether a hand has ended the match. If it has, the same key
 * again was no bid.
 * @type {(now: Situation, number: number, step: Step) => Step}
 */
function watchingForDoubleTap(now, number, step) {
  const { finishing } = now.session;
  if (!step.entry) return step;
  const isRepeat = finishing?.number === number && now.at < finishing.until;
  const finishes = !now.isPast && isComplete(now.deal, step.entry.hand);
  return {
    ...step,
    entry: isRepeat ? { ...step.entry, isRepeat } : step.entry,
    session: { ...step.session, finishing: finishes || isRepeat ? { number, until: now.at + DOUBLE_TAP_MS } : null },
  };
}

/**
 * `seat` says whose, when one of a pair bids nil.
 * @type {(now: Situation, value: Cell, seat?: number) => Step}
 */
function answer(now, value, seat) {
  const { state, unit, deal } = now;
  if (!unit) return {};
  if (isNil(value) && unit.seats.length > 1 && seat === undefined) {
    const choices = unit.seats.map((each) => ({ words: state.players[each], bid: String(value), seat: each }));
    return picking(now, { options: { title: phrase("Who bids %(bid)s?", { bid: spoken(value) }), choices } });
  }
  const name = seat === undefined ? unit.name : state.players[seat];
  const isPair = seat === undefined && unit.seats.length > 1;
  const { words, label } = wordsOfAnswer(deal.number, unit.field, name, isPair, value);
  const change = now.draft ? phrase("the change to hand %(number)s", { number: deal.number }) : label;
  return commit(now, answered(state, now.hand, unit, value, seat), words, change);
}

/** @type {(now: Situation, hand: Hand, words: string, label: string) => Step} */
function commit(now, hand, words, label) {
  const { state, deal, draft } = now;
  const was = draft?.was ?? deal.hand;
  const changed = overlay(draft?.hand ?? was, now.hand, hand);
  if (!fits(deal, hand)) {
    // Of two counts that added up, a change to one means a change to the other.
    const hasOneOther = !draft && now.units.length === 2 && hasAll(was, "tricks");
    const seat = (hasOneOther ? now.units.find((each) => each !== now.unit) : now.unit)?.seats[0];
    return { session: { pick: {}, heard: [] }, draft: { was, hand: changed, seat, players: state.players } };
  }
  if (same(hand, deal.hand)) return BACK_TO_PLAY;
  return {
    entry: { was, hand: changed, label, words: draft ? summaryOf(state, deal, hand) : words },
    session: {
      ...BACK_TO_PLAY.session,
      heard: [],
      notice: now.isPast ? noticeOf(now, phrase("Corrected. %(what)s", { what: words })) : null,
    },
    draft: null,
  };
}

/**
 * The corner key: it backs out of whatever is open, and otherwise undoes.
 * @type {(now: Situation) => Step}
 */
export function back(now) {
  if (now.pick.options) return now.isHeld ? {} : picking(now, { options: undefined });
  if (now.draft || now.isPast) return BACK_TO_PLAY;
  if (!now.lastChange) return now.state.hands.length ? telling(now, phrase("Tap a name or a hand to correct it")) : {};
  if (now.isHeld) return {};
  const { id, label, before, after } = now.lastChange;
  return {
    entry: { undo: id, was: after, hand: after && before, words: phrase("Undo %(change)s", { change: label }) },
    session: {
      pick: {},
      heard: [],
      finishing: null,
      notice: noticeOf(now, phrase("Took back %(change)s", { change: label })),
    },
  };
}

/**
 * A name says whose the next tap is, so there is nothing left to be unsure of.
 * @type {(now: Situation, seat: number) => Step}
 */
export const pickSeat = (now, seat) => ({ session: { pick: { field: now.field, seat }, heard: [], heldUntil: 0 } });

/** @type {(now: Situation) => Step} */
export const switchField = (now) => ({
  session: { pick: { field: now.field === "bids" ? "tricks" : "bids" }, heard: [] },
});

/** @type {(now: Situation) => Step} */
export function offerBlind(now) {
  const choices = now.blindBids.map((bid) => ({
    words: isNil(bid) ? phrase("Blind nil") : phrase("Blind %(bid)s", { bid: worth(bid) }),
    bid,
  }));
  if (now.isHeld || !choices.length) return {};
  if (choices.length === 1) return answer(now, choices[0].bid);
  return picking(now, { options: { title: phrase("%(name)s: which blind bid?", { name: now.unit?.name }), choices } });
}

/** @type {(now: Situation) => Step} */
export function offerTrump(now) {
  const choices = Object.keys(now.state.keys.trumps ?? {}).map((trump) => ({
    words: trumpInWords(now.state, trump),
    change: { trump },
    label: phrase("the trump"),
  }));
  return picking(now, { options: { title: phrase("What is trump?"), choices } });
}

/** @type {(now: Situation, choice: Choice) => Step} */
export function choose(now, { words, bid, seat, change, key, label = "", concedes }) {
  if (now.isHeld) return {};
  if (bid) return answer(now, bid, seat);
  if (concedes !== undefined) return { ...BACK_TO_PLAY, concedes };
  const { hand: was, number } = now.deals.find((each) => each.hand.key === key) ?? now.deal;
  const hand = { ...was, ...change };
  // Penalties add up, and another phone may have given one while the choices were open.
  if (change?.docked) hand.docked = change.docked.map((tricks, side) => tricks + (was.docked?.[side] ?? 0));
  if (change?.adjustments) hand.adjustments = [...(was.adjustments ?? []), ...change.adjustments];
  // Apart from any miscount, which waits on the keypad for its own answer.
  const entry = { was, hand, label, words: inHand(number, `${label}, ${words}`) };
  return { entry, ...(!now.draft && { draft: null }), session: { ...BACK_TO_PLAY.session, heard: [] } };
}

/** @type {(now: Situation) => Step} */
export function stopPlay(now) {
  const words = inHand(now.deal.number, phrase("play stopped at the renege"));
  return now.mayStop ? commit(now, { ...now.hand, plays_on: undefined }, words, phrase("stopping play")) : {};
}

/**
 * Go to an earlier hand to correct it, or with null back to the one being played.
 * @type {(now: Situation, key: string | null) => Step}
 */
export function turnTo(now, key) {
  if (key === now.session.pastKey) return { session: { notice: now.session.notice } };
  // With its hand closed, a half-made correction would take the next tap for its own.
  if (!key && now.isPast && now.draft?.hand.key === now.session.pastKey) return BACK_TO_PLAY;
  const notice = key && now.draft ? noticeOf(now, phrase("Finish or cancel this hand first")) : null;
  return { session: { pick: {}, pastKey: key, heard: [], notice } };
}
