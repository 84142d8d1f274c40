// Who is asked for what, in which order. A unit is whoever gives one number: a player, or a pair.
import { counted, phrase, phrase_in } from "../words.js";
import { PARTNER, isNil, spoken } from "./hands.js";

export const saysBooks = (state) => state.trick === "book";
export const inHand = (number, what) => phrase("Hand %(number)s: %(what)s", { number, what });
export const dealing = (state, { dealer, cards }) =>
  counted("%(name)s deals %(count)s card each", "%(name)s deals %(count)s cards each", cards, { name: state.players[dealer] });

export function trumpInWords(state, trump) {
  const suit = { spades: phrase_in("suit", "spades"), hearts: phrase_in("suit", "hearts"), diamonds: phrase_in("suit", "diamonds"), clubs: phrase_in("suit", "clubs") }[trump];
  return suit ? `${state.keys.trumps[trump]}\uFE0E ${suit}` : phrase("No trump");
}

/** What an answer's entry is called, in a list and by Undo. */
export function wordsOfAnswer(number, field, name, isPair, cell) {
  const values = { name, number: spoken(cell), bid: spoken(cell), taken: cell };
  const bid = isPair ? phrase_in("a pair", "%(name)s bid %(bid)s", values) : phrase("%(name)s bid %(bid)s", values);
  const took = isPair ? phrase_in("a pair", "%(name)s took %(taken)s", values) : phrase("%(name)s took %(taken)s", values);
  return { words: inHand(number, field === "bids" ? bid : took), label: isPair ? phrase("%(number)s for %(name)s", values) : phrase("%(name)s's %(number)s", values) };
}

const sideOf = (state, seat) => seat % state.sides.length;

export function unitsOf(state, deal, hand, field) {
  const cells = hand[field];
  return deal.order.flatMap((seat) => {
    const side = sideOf(state, seat);
    const seats = deal.order.filter((each) => sideOf(state, each) === side);
    if (!speakAsOne(state, deal, hand, field, seats)) {
      return [{ field, side, seats: [seat], name: state.players[seat], value: cells[seat] }];
    }
    const value = seats.map((each) => cells[each]).find((cell) => cell !== PARTNER);
    return seat === seats[0] ? [{ field, side, seats, name: state.sideNames[side], value }] : [];
  });
}

/** As the totals stand, whoever deals. */
export const inColumns = (units) => [...units].sort((one, other) => one.side - other.side || one.seats[0] - other.seats[0]);

function speakAsOne(state, deal, hand, field, seats) {
  const cells = seats.map((seat) => hand[field][seat]);
  if (seats.length < 2 || cells.includes(PARTNER)) return seats.length > 1;
  if (cells.some((cell) => cell !== null)) return false;
  if (field === "bids") return Boolean(state.keys.pairBids);
  return !(deal.hasBidding && seats.some((seat) => isNil(hand.bids[seat])));
}

/** The hand with this answer in it. `seat` says whose, when one of a pair bids nil. */
export function answered(state, hand, unit, value, seat) {
  const next = { ...hand, bids: [...hand.bids], tricks: [...hand.tricks] };
  const cells = next[unit.field];
  const pair = state.sides[unit.side];
  const isBlindNumber = /^blind_\d/.test(value);
  const holder = seat ?? unit.seats.find((each) => ![null, PARTNER].includes(cells[each])) ?? unit.seats[0];
  for (const each of isBlindNumber ? pair : unit.seats) cells[each] = isNil(value) ? null : PARTNER;
  cells[holder] = value;
  if (isNil(value) && pair.some((each) => next.tricks[each] === PARTNER)) {
    for (const each of pair) next.tricks[each] = null; // A nil needs the pair's tricks counted apart.
  }
  return next;
}

export function summaryOf(state, deal, hand) {
  const said = ["bids", "tricks"].flatMap((field) => {
    const given = unitsOf(state, deal, hand, field).filter((unit) => unit.value !== null);
    const list = given.map((unit) => `${unit.name} ${spoken(unit.value)}`).join(", ");
    return list ? [field === "bids" ? phrase("bid %(list)s", { list }) : phrase("took %(list)s", { list })] : [];
  });
  return inHand(deal.number, said.join("; ") || phrase("taken back"));
}
