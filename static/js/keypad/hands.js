// The hands as this phone believes them to be: the server's, with the waiting entries laid over them.
// Nothing here works out a score.
import { phrase } from "../words.js";
export const PARTNER = "partner";
export const FIELDS = ["dealer", "cards", "renege", "trump", "out", "adjustments", "plays_on", "docked", "last"];

export const equal = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
export const same = (one, other) => ["bids", "tricks", ...FIELDS].every((field) => equal(one[field], other[field]));
export const isNil = (bid) => bid === "nil" || bid === "blind_nil";
export const isBlindNumber = (bid) => /^blind_\d/.test(bid);
export const worth = (cell) => Number(String(cell).replace("blind_", "")) || 0;
export const total = (cells) => cells.reduce((sum, cell) => sum + worth(cell), 0);
export const spoken = (cell) =>
  cell === "nil" ? phrase("nil") : isNil(cell) ? phrase("blind nil") : isBlindNumber(cell) ? phrase("blind %(bid)s", { bid: worth(cell) }) : String(cell);
export const isOut = (hand, seat) => Boolean(hand.out?.includes(seat));
export const hasAll = (hand, field) => hand[field].every((cell, seat) => cell !== null || isOut(hand, seat));

/** Lay the change from `was` to `wanted` over `held`. With `yielding`, a clash goes to `held`. */
export function overlay(held, was, wanted, { yielding = false } = {}) {
  const pick = (now, old, next) => (equal(next, old) || (yielding && !equal(now, old)) ? now : next);
  const bySeat = (field) => held[field].map((cell, seat) => pick(cell, was[field][seat], wanted[field][seat]));
  const fillsBlanks = was.tricks.every((cell, seat) => cell === null || cell === wanted.tricks[seat]);
  return {
    ...held,
    ...Object.fromEntries(FIELDS.map((field) => [field, pick(held[field], was[field], wanted[field])])),
    bids: bySeat("bids"),
    tricks: fillsBlanks ? bySeat("tricks") : pick(held.tricks, was.tricks, wanted.tricks),
  };
}

/** The next hand, with the key that the server and every other phone would give it. */
export function blankAfter(state, hands) {
  const keys = [...state.deletedKeys, ...hands.map((hand) => hand.key)];
  const serial = Math.max(0, ...keys.map((key) => Number(/^h(\d{1,15})$/.exec(key)?.[1] ?? 0)));
  const cells = state.players.map(() => null);
  return { key: `h${serial + 1}`, bids: cells, tricks: cells, out: hands.at(-1)?.out };
}

/** Whether an entry waits that only the server can apply: it inserts or removes a hand, or puts a result back. */
export const needsServer = (entries) => entries.some(({ was, hand }) => !was || !hand);

export function projected(state, entries) {
  const hands = [...state.hands];
  for (const { undo, was, hand, players } of entries) {
    if (!was || !hand || haveSeatsChanged(state, players) || state.deletedKeys.includes(hand.key)) continue;
    let index = hands.findIndex((each) => each.key === hand.key);
    if (index < 0) index = hands.push({ ...blankAfter(state, hands), key: hand.key }) - 1;
    const held = hands[index];
    hands[index] = overlay(held, was, hand);
    if (!held.last !== !hands[index].last) movePoints(state, hands, index, undo && (held.x_moved || was.x_moved));
    if (index === hands.length - 1 && same(hands[index], blankAfter(state, hands.slice(0, -1)))) hands.pop();
  }
  return hands;
}

/** Calling time on a finished hand takes in the points that wait on the next one, and its Undo gives them back. */
function movePoints(state, hands, index, movedBefore) {
  const [hand, next = blankAfter(state, hands), later] = hands.slice(index);
  const moved = hand.last ? !later && !hasAll(next, "tricks") && next.adjustments : movedBefore;
  if (!moved) return;
  const own = hand.last ? [hand.adjustments ?? [], moved].flat() : hand.adjustments?.slice(0, -moved.length);
  hands[index] = { ...hand, adjustments: own?.[0] && own, x_moved: hand.last && moved };
  hands[index + 1] = { ...next, adjustments: hand.last ? undefined : [moved, next.adjustments ?? []].flat() };
}

export function isComplete(deal, hand) {
  const isBid = hasAll(hand, "bids");
  const isStopped = hand.renege != null && !hand.plays_on && deal.mayStop && isBid && hand.tricks.every((cell) => cell === null);
  return isStopped || (hasAll(hand, "tricks") && (isBid || !deal.hasBidding));
}

/** Whether the server could store `hand` in the deal's place. A finished hand must stay finished. */
export function fits(deal, hand) {
  const surplus = total(hand.tricks) - (hand.cards ?? deal.cards);
  if (hand.out?.some((seat) => hand.bids[seat] !== null || hand.tricks[seat] !== null)) return false;
  if (surplus > 0 || (surplus < 0 && hasAll(hand, "tricks"))) return false;
  return isComplete(deal, hand) || !isComplete(deal, deal.hand);
}

/** A hand that others have played on from cannot be left unfinished. */
export function canReverse(state, deals, { before, after }) {
  const place = before && after ? deals.findIndex((deal) => deal.hand.key === after.key) : -1;
  if (place < 0 || isComplete(deals[place], overlay(deals[place].hand, after, before))) return true;
  const hands = deals.slice(0, place + 1).map((deal) => deal.hand);
  return deals.slice(place + 1).every((deal) => same(deal.hand, blankAfter(state, hands)));
}

/** Each hand with its number, dealer and cards. The last is the one being played. */
export function dealsOf(state, hands) {
  const deals = [];
  const deal = (hand) => {
    const number = state.firstNumber + deals.length;
    const clockwise = (first) =>
      state.players.map((_, step) => (first + step) % state.players.length).filter((seat) => !isOut(hand, seat));
    const dealer = hand.dealer ?? clockwise(deals.length ? deals.at(-1).dealer + 1 : state.firstDealer)[0];
    const cards = hand.cards ?? state.schedule[number - 1] ?? state.cards;
    const hasBidding = !(state.firstBidsItself && number === 1);
    const mayStop = hasBidding && state.keys.renegeTricks == null;
    deals.push({ hand, number, dealer, cards, hasBidding, mayStop, order: clockwise(dealer + 1) });
  };
  hands.forEach(deal);
  if (!hands.length || isComplete(deals.at(-1), hands.at(-1))) deal(blankAfter(state, hands));
  return deals;
}

/** A rename leaves everyone where they were. A latecomer, or a swap of partners, does not. */
export function haveSeatsChanged(state, players) {
  return players.length !== state.players.length || players.some((name, seat) => ![-1, seat].includes(state.players.indexOf(name)));
}
