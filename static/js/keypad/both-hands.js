// @ts-check
// Keeping two hands that two phones entered under one number. No DOM, storage or clock.
import { phrase } from "../words.js";
import { blankAfter, dealsOf, equal, isComplete } from "./hands.js";
import { unitsOf } from "./questions.js";

/**
 * Which of `mine` were played before the other phone's hand, and what the rest say of the hands from there on.
 * @type {(state: State, theirs: Deal, mine: Hand[], begunAt: number) => {earlier: Hand[], later: NetChange[]}}
 */
export function inOrderOfPlay(state, theirs, mine, begunAt) {
  const isTheirsWhole = isComplete(theirs, theirs.hand);
  // This phone may have been kept going, and have their hand too.
  const shared = mine.findIndex((hand, index) => index > 0 && isSameHand(state, theirs, hand));
  const isLater = isTheirsWhole && begunAt > state.changedAt * 1000;
  const whole = mine.filter((hand) => isComplete(theirs, hand)).length;
  const earlier = mine.slice(0, shared > 0 ? shared : isLater ? 0 : whole);
  const rest = mine.slice(shared > 0 && isTheirsWhole ? shared + 1 : earlier.length);
  return { earlier, later: playedNext(state, rest, shared > 0 && isTheirsWhole ? theirs.hand.key : undefined) };
}

/**
 * These hands as those that follow the one with the key `after`, or else as the one being played and on.
 * @type {(state: State, hands: Hand[], after?: string) => NetChange[]}
 */
export function playedNext(state, hands, after) {
  /** @type {Hand[]} */
  const known = dealsOf(state, state.hands).map((/** @type {Deal} */ deal) => deal.hand);
  const first = after ? known.findIndex((hand) => hand.key === after) + 1 : known.length - 1;
  return hands.map((hand, index) => {
    const blank = blankAfter(state, known);
    if (first + index === known.length) known.push(blank);
    const { key } = known[first + index];
    return { was: { ...blank, key }, wanted: { ...hand, key } };
  });
}

/**
 * Takes back the bids of this phone's that had filled blanks in their hand before the two were seen to differ.
 * @type {(theirs: Deal, undoable: Undoable[]) => NewEntry[]}
 */
export function strays(theirs, undoable) {
  if (isComplete(theirs, theirs.hand)) return [];
  return undoable
    .filter(
      ({ before, after, isShared }) =>
        !isShared && after?.key === theirs.hand.key && equal(before?.tricks, after.tricks),
    )
    .reverse()
    .map(({ id, label, before, after }) => ({
      undo: id,
      was: after,
      hand: before,
      words: phrase("Undo %(change)s", { change: label }),
    }));
}

/**
 * By name, since the two phones had different dealers, and so put a pair's number in different seats.
 * @type {(state: State, theirs: Deal, hand: Hand) => boolean}
 */
function isSameHand(state, theirs, hand) {
  const [mine, others] = [hand, theirs.hand].map((each) => {
    /** @type {Unit[]} */
    const units = ["bids", "tricks"].flatMap((field) => unitsOf(state, theirs, each, field));
    return new Map(units.flatMap(({ field, name, value }) => (value === null ? [] : [[`${field} ${name}`, value]])));
  });
  const inBoth = [...mine].filter(([name]) => others.has(name));
  return inBoth.length > 1 && inBoth.every(([name, value]) => others.get(name) === value);
}
