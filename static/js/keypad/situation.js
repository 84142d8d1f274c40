// @ts-check
// From the board and the outbox to what the keypad asks and shows. No DOM, storage or clock.
import {
  canReverse,
  dealsOf,
  equal,
  hasAll,
  haveSeatsChanged,
  isComplete,
  needsServer,
  overlay,
  projected,
  total,
} from "./hands.js";
import { blindBids } from "./keys.js";
import { unitsOf } from "./questions.js";

const NOTICE_MS = 4000;

/** @type {Session} */
export const FRESH = { pick: {}, pastKey: null, notice: null, heldUntil: 0, heard: [], finishing: null };

/** @type {(now: Situation, words: string) => Session["notice"]} */
export const noticeOf = (now, words) => ({ words, until: now.at + NOTICE_MS });

/** @type {(inputs: Inputs) => Situation} */
export function situationOf({ state, waiting, undoable, isOffline, reckon, draft: kept, session, at }) {
  const { pick } = session;
  /** @type {Deal[]} */
  const deals = dealsOf(state, projected(state, waiting));
  const current = deals[deals.length - 1];
  const drafted = deals.find((each) => each.hand.key === kept?.hand.key);
  const isDraftSettled = Boolean(
    kept && drafted && ((state.ended && drafted === current) || isSettled(state, drafted, kept)),
  );
  const draft = drafted && !isDraftSettled ? kept : null;
  const deal = (draft && drafted) ?? deals.find((each) => each.hand.key === session.pastKey) ?? current;
  /** @type {Hand} */
  const hand = draft ? overlay(deal.hand, draft.was, draft.hand) : deal.hand;
  const isPast = deal !== current;
  const opensOnBids = !hasAll(hand, "bids") || (isPast && !draft);
  const field = deal.hasBidding ? (pick.field ?? (opensOnBids ? "bids" : "tricks")) : "tricks";
  /** @type {Unit[]} */
  const units = unitsOf(state, deal, hand, field);
  const surplus = field === "tricks" ? surplusOf(deal, hand) : 0;
  const seat = pick.seat ?? (surplus ? draft?.seat : undefined);
  const unit = units.find((each) => (seat === undefined ? each.value === null : each.seats.includes(seat)));
  const reckoning = waiting.length || state.isLocal ? reckon?.(state, deals) : null;
  const isPlacingHand = needsServer(waiting);
  const known = reckoning?.unpriced || isPlacingHand ? null : reckoning;
  // With no score for the hands before this one, nobody knows who is far enough behind.
  const isUnscored = !known && isOffline && deals.length > dealsOf(state, state.hands).length;
  const isBehind = unit && (known ?? state.keys).mayBidBlind?.[unit.side];
  const mayBidBlind = field === "bids" && unit && (isPast || isUnscored || isBehind);
  const isOver = known ? Boolean(known.outcome) : state.isOver && !waiting.some((entry) => entry.undo);
  const isUncounted = hand.tricks.every((cell) => cell === null);
  const lastChange = undoable[undoable.length - 1];
  return {
    ...{ state, session, at, deals, deal, hand, draft, isDraftSettled, field, units, unit, pick, isPast, surplus },
    isEnded: isOver && !isPast && !draft,
    isHeld: at < session.heldUntil,
    mayStop:
      Boolean(hand.plays_on) &&
      field === "tricks" &&
      isComplete(deal, { ...hand, plays_on: false }) &&
      !hasAll(hand, "tricks"),
    isUnderbid:
      !isPast &&
      field === "tricks" &&
      deal.hasBidding &&
      isUncounted &&
      total(hand.bids) < (state.keys.minTableBid ?? 0),
    isPlacingHand,
    notice: session.notice && at < session.notice.until ? session.notice.words : "",
    blindBids: mayBidBlind ? blindBids(state, deal) : [],
    lastChange: lastChange && canReverse(state, deals, lastChange) ? lastChange : undefined,
  };
}

/** @type {(deal: Deal, hand: Hand) => number} */
function surplusOf(deal, hand) {
  const surplus = total(hand.tricks) - deal.cards;
  return surplus > 0 || hasAll(hand, "tricks") ? surplus : 0;
}

/** @type {(state: State, deal: Deal, draft: Draft) => boolean} */
function isSettled(state, deal, { was, players }) {
  if (was.bids.length !== state.players.length || haveSeatsChanged(state, players ?? state.players)) return true;
  const countOf = (/** @type {Hand} */ hand) => [hand.tricks, hand.cards, hand.out, isComplete(deal, hand)];
  return !equal(countOf(was), countOf(deal.hand));
}
