// The question above the keys, and the line beneath it.
import { spoken, total } from "./hands.js";
import { objection, tooMany, tricksLeft, valueOf } from "./keys.js";
import { cardsEach } from "./questions.js";

/** In two parts, so that an overlong name can be cut short without its verb. */
export function questionFor({ state, deal, field, unit, pick, surplus }) {
  if (pick.options) return [pick.options.title, ""];
  if (surplus && pick.seat === undefined) {
    return [`${Math.abs(surplus) === 1 ? "One" : Math.abs(surplus)} too ${surplus > 0 ? "many" : "few"}: whose?`, ""];
  }
  if (!unit) return [`Hand ${deal.number} ${field.replace("trick", state.trick)}`, ""];
  return [unit.name, field === "tricks" ? " took" : unit.seats.length > 1 ? " bid" : " bids"];
}

/** Returns the words, and whether they call for attention. */
export function hintFor(now) {
  const { state, deal, hand, field, units, unit, pick, surplus } = now;
  const tricks = (number) => `${number} ${state.trick}${number === 1 ? "" : "s"}`;
  const objectionTo = (number) => objection(state, deal, hand, unit, valueOf(state, field, number));
  if (now.notice) return [now.notice, true];
  if (pick.options) return ["", false];
  if (surplus) return [`${now.isPast ? `Hand ${deal.number}: that` : "That"} makes ${tricks(total(hand.tricks))}; ${deal.cards} ${deal.cards === 1 ? "was" : "were"} played.`, true];
  if (!unit) return ["Tap a name to change its number", false];
  const place = `Hand ${deal.number}${state.lastHand >= deal.number ? ` of ${state.lastHand}` : ""}`;
  if (now.mayStop) return [`${state.sideNames[hand.renege]} reneged. Did play stop? If not, tap the ${state.trick}s.`, true];
  if (now.isUnderbid) return [`The bids come to ${total(hand.bids)}, not ${state.keys.minTableBid}. Throw it in, or play on.`, true];
  if (!deal.hasBidding && hand.tricks.every((cell) => cell === null)) return [`${place} · ${state.players[deal.dealer]} deals ${cardsEach(deal)}`, false];
  if (field === "tricks") return [`${place} · ${tricks(tricksLeft(deal, units, unit).left)} left`, false];
  if (pick.overruling !== undefined) {
    return [`${objectionTo(pick.overruling)} Tap ${spoken(valueOf(state, field, pick.overruling))} again to overrule.`, true];
  }
  const reason = Array.from({ length: deal.cards + 1 }, (_, number) => objectionTo(number)).find((each) => each && each !== tooMany(deal));
  const isFresh = hand.bids.every((bid) => bid === null);
  // A pair's seat can show that one of them deals, but not which.
  const dealer = units.some((each) => each.seats.length > 1 && each.seats.includes(deal.dealer)) && state.players[deal.dealer];
  const dealing = dealer ? `${dealer} deals` : cardsEach(deal);
  const progress = isFresh ? dealing : `${total(hand.bids)} of ${deal.cards} bid`;
  return [`${place} · ${progress}${reason ? `. ${reason}` : ""}`, false];
}
