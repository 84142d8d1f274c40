// @ts-check
// What can be done about a refused entry, and whether the scorer need be asked. No DOM, storage or clock.

import { phrase } from "../words.js";
import { inOrderOfPlay, playedNext, strays } from "./both-hands.js";
import { dealsOf, equal, FIELDS, fits, hasAll, haveSeatsChanged, isComplete, overlay, same, total } from "./hands.js";
import { summaryOf } from "./questions.js";
import { reseated } from "./reseating.js";

/** @typedef {{label: string, settled: Entry[], replacements: NewEntry[]}} Way `settled` go, and the others take their place. */
/**
 * @typedef {object} Question With no title there is nothing to ask, and the one way is taken.
 * @property {string} [title]
 * @property {Way[]} ways
 * @property {{deal: Deal, mine: Hand, theirs: Hand | null}} [versions]
 * @property {{words: string, path: string}} [link] From the match's address.
 */

/** @type {(label: string, settled: Entry[], ...replacements: NewEntry[]) => Way} */
const way = (label, settled, ...replacements) => ({ label, settled, replacements });

/** @type {(entry: Entry) => string | undefined} */
const keyOf = (entry) => (entry.hand ?? entry.was)?.key;

/**
 * The first of `waiting` has been refused with `status`, and `state` is the match as it now is.
 * @type {(state: State, waiting: Entry[], status: number, undoable: Undoable[]) => Question}
 */
export function questionFor(state, waiting, status, undoable) {
  const [first] = waiting;
  if (first.undo) return { title: phrase("That cannot be undone"), ways: [way(phrase("Leave it as it is"), [first])] };
  const all = waiting.filter((entry) => equal(entry.players, first.players));
  const changes = netChanges(all);
  /** @type {Deal[]} */
  const deals = dealsOf(state, state.hands);
  const current = deals[deals.length - 1];
  /** @type {(change: NetChange) => NewEntry} */
  const entryFor = ({ was, wanted }) => ({
    was,
    hand: wanted,
    label: phrase("the choice of hand"),
    words: wordsFor(state, wanted),
    at: first.at,
  });

  if (haveSeatsChanged(state, first.players)) {
    const moved = reseated(state, first.players, changes);
    if (moved) return { ways: [way("", all, ...moved.map(entryFor))] };
    return {
      title: phrase("These entries are for other seats"),
      ways: [way(phrase("Discard mine"), all)],
      link: { words: phrase("Change the seats"), path: "seats/" },
    };
  }
  const run = all.filter((entry) => keyOf(entry) === keyOf(first));
  const [{ was, wanted }] = changes;
  if (first.before && status === 409) return { ways: [way("", run, ...playedNext(state, [wanted]).map(entryFor))] };
  const deal = deals.find((each) => each.hand.key === wanted.key) ?? current;
  const held = deal.hand;
  if (state.deletedKeys.includes(wanted.key)) {
    const ways = [
      way(phrase("Keep mine"), run, { ...entryFor({ was, wanted }), was: null }),
      way(phrase("Keep theirs"), run),
    ];
    return { title: phrase("Bring this hand back?"), versions: { deal, mine: wanted, theirs: null }, ways };
  }
  if (held.key !== wanted.key && state.hands.includes(held)) {
    const link = { words: phrase("Finish hand %(number)s", { number: deal.number }), path: "hands/now/" };
    return { title: phrase("An earlier hand is unfinished"), ways: [way(phrase("Discard mine"), run)], link };
  }
  // The rules may now deal another number of cards, but this hand was played with these.
  if (hasAll(wanted, "tricks") && held.cards === undefined && total(wanted.tricks) !== (wanted.cards ?? deal.cards)) {
    return { ways: [way("", run, entryFor({ was, wanted: { ...wanted, cards: total(wanted.tricks) } }))] };
  }
  if (status === 422) {
    const ways = [way(phrase("Try again"), []), way(phrase("Discard mine"), run)];
    return {
      title: phrase("This hand no longer fits the rules"),
      ways,
      link: { words: phrase("Change the rules"), path: "rules/change/" },
    };
  }

  /** @type {(merged: Hand, otherwise: Hand) => Hand} */
  const ifItFits = (merged, otherwise) => (fits(deal, merged) ? merged : otherwise);
  const mine = ifItFits(overlay(held, was, wanted), { ...wanted, key: held.key });
  const theirs = ifItFits(overlay(held, was, wanted, { yielding: true }), held);
  /** @type {(label: string, hand: Hand) => Way} */
  const keeping = (label, hand) =>
    same(hand, held) ? way(label, run) : way(label, run, entryFor({ was: held, wanted: hand }));
  if (!contradicts(theirs, mine)) return { ways: [keeping("", mine)] };
  const ways = [keeping(phrase("Keep mine"), mine), keeping(phrase("Keep theirs"), theirs)];
  if (!isComplete(deal, was) && (isComplete(deal, wanted) || isComplete(deal, held))) {
    // They are two hands, and so this phone's later ones are not the other's either.
    const begun = changes.filter((change) => !isComplete(deal, change.was)).map((change) => change.wanted);
    const { earlier, later } = inOrderOfPlay(state, deal, begun, first.at ?? 0);
    const inserted = earlier.map((hand) => ({ ...entryFor({ was, wanted: hand }), was: null, before: held.key }));
    const settled = all.filter((entry) => begun.some((hand) => hand.key === keyOf(entry)));
    ways.push(way(phrase("Keep both"), settled, ...inserted, ...strays(deal, undoable), ...later.map(entryFor)));
  }
  return {
    title: phrase("Hand %(number)s: which is right?", { number: deal.number }),
    versions: { deal, mine: wanted, theirs: held },
    ways,
  };
}

/** @type {(entries: Entry[]) => NetChange[]} */
function netChanges(entries) {
  /** @type {Map<string, NetChange>} */
  const byKey = new Map();
  for (const { id, undo, was, hand } of entries) {
    if (!hand || undo || entries.some((entry) => entry.undo === id)) continue;
    const sofar = byKey.get(hand.key);
    byKey.set(
      hand.key,
      sofar
        ? { ...sofar, wanted: overlay(sofar.wanted, was ?? sofar.wanted, hand) }
        : { was: was ?? hand, wanted: hand },
    );
  }
  return [...byKey.values()];
}

/**
 * A blank says nothing, so it contradicts nothing.
 * @type {(theirs: Hand, mine: Hand) => boolean}
 */
function contradicts(theirs, mine) {
  const [theirCells, myCells] = [theirs, mine].map((hand) => [
    ...hand.bids,
    ...hand.tricks,
    ...FIELDS.map((field) => Reflect.get(hand, field)),
  ]);
  return theirCells.some((cell, index) => !equal(cell, null) && !equal(cell, myCells[index]));
}

/** @type {(state: State, hand: Hand) => string} */
function wordsFor(state, hand) {
  /** @type {Deal[]} */
  const deals = dealsOf(state, state.hands);
  const deal = deals.find((each) => each.hand.key === hand.key) ?? deals[deals.length - 1];
  return summaryOf(state, { ...deal, order: state.players.map((_, seat) => seat) }, hand);
}
