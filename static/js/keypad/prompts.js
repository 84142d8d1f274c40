// The question above the keys, and the line beneath it.
import { counted, phrase, phrase_in } from "../words.js";
import { spoken, total } from "./hands.js";
import { objection, tooMany, tricksLeft, valueOf } from "./keys.js";
import { dealing, saysBooks } from "./questions.js";

/** In three parts, so that an overlong name can be cut short without the words around it. */
export function questionFor({ state, deal: { number }, field, unit, pick, surplus }) {
  if (pick.options) return [pick.options.title, "", ""];
  if (surplus && pick.seat === undefined) {
    const count = Math.abs(surplus);
    return [surplus > 0 ? counted("One too many: whose?", "%(count)s too many: whose?", count) : counted("One too few: whose?", "%(count)s too few: whose?", count), "", ""];
  }
  if (!unit) {
    const tricks = saysBooks(state) ? phrase("Hand %(number)s books", { number }) : phrase("Hand %(number)s tricks", { number });
    return [field === "bids" ? phrase("Hand %(number)s bids", { number }) : tricks, "", ""];
  }
  const [before, after] = askedOf(field, unit.seats.length > 1, "\n").split("\n");
  return [before, unit.name, after];
}

function askedOf(field, isPair, name) {
  if (field === "bids") return isPair ? phrase_in("a pair is asked", "%(name)s bid", { name }) : phrase("%(name)s bids", { name });
  return isPair ? phrase_in("a pair", "%(name)s took", { name }) : phrase("%(name)s took", { name });
}

function miscount({ state, deal: { number, cards }, hand, isPast }) {
  const count = total(hand.tricks);
  const values = { number, tricks: saysBooks(state) ? counted("%(count)s book", "%(count)s books", count) : counted("%(count)s trick", "%(count)s tricks", count) };
  if (isPast) return counted("Hand %(number)s: that makes %(tricks)s; %(count)s was played.", "Hand %(number)s: that makes %(tricks)s; %(count)s were played.", cards, values);
  return counted("That makes %(tricks)s; %(count)s was played.", "That makes %(tricks)s; %(count)s were played.", cards, values);
}

/** Returns the words, and whether they call for attention. */
export function hintFor(now) {
  const { state, deal, hand, field, units, unit, pick, surplus } = now;
  const [{ number, cards }, bid] = [deal, total(hand.bids)];
  const objectionTo = (number) => objection(state, deal, hand, unit, valueOf(state, field, number));
  if (now.notice) return [now.notice, true];
  if (pick.options) return ["", false];
  if (surplus) return [miscount(now), true];
  if (!unit) return [phrase("Tap a name to change its number"), false];
  const place = state.lastHand >= number ? phrase("Hand %(number)s of %(last)s", { number, last: state.lastHand }) : phrase("Hand %(number)s", { number });
  if (now.mayStop) {
    const name = state.sideNames[hand.renege];
    return [saysBooks(state) ? phrase("%(name)s reneged. Did play stop? If not, tap the books.", { name }) : phrase("%(name)s reneged. Did play stop? If not, tap the tricks.", { name }), true];
  }
  if (now.isUnderbid) return [phrase("The bids come to %(bid)s, not %(number)s. Throw it in, or play on.", { bid, number: state.keys.minTableBid }), true];
  if (!deal.hasBidding && hand.tricks.every((cell) => cell === null)) return [`${place} · ${dealing(state, deal)}`, false];
  if (field === "tricks") {
    const { left } = tricksLeft(deal, units, unit);
    const words = saysBooks(state) ? counted("%(count)s book left", "%(count)s books left", left) : counted("%(count)s trick left", "%(count)s tricks left", left);
    return [`${place} · ${words}`, false];
  }
  if (pick.overruling !== undefined) {
    const again = phrase("Tap %(bid)s again to overrule.", { bid: spoken(valueOf(state, field, pick.overruling)) });
    return [`${objectionTo(pick.overruling)} ${again}`, true];
  }
  const reason = Array.from({ length: cards + 1 }, (_, number) => objectionTo(number)).find((each) => each && each !== tooMany(deal));
  const isFresh = hand.bids.every((bid) => bid === null);
  // A pair's seat can show that one of them deals, but not which.
  const name = units.some((each) => each.seats.length > 1 && each.seats.includes(deal.dealer)) && state.players[deal.dealer];
  const dealt = name ? phrase("%(name)s deals", { name }) : counted("%(count)s card each", "%(count)s cards each", cards);
  const progress = isFresh ? dealt : phrase("%(bid)s of %(cards)s bid", { bid, cards });
  return [`${place} · ${progress}${reason ? `. ${reason}` : ""}`, false];
}
