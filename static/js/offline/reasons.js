// @ts-check
// Why a side has won or is beaten, in the server's own sentences. A verb agrees with a side by its size.
import { spoken } from "../keypad/hands.js";
import { saysBooks } from "../keypad/questions.js";
import { counted, phrase, phrase_in } from "../words.js";

/** @type {(state: State) => number} */
const sizeOf = (state) => state.sides[0].length;

/** @type {(items: string[]) => string} */
function listed(items) {
  const [others, last] = [items.slice(0, -1).join(", "), items[items.length - 1]];
  if (!others) return last;
  const beginnings = phrase_in("beginnings of the words that change “and”", "-").split(" ");
  const word = last.replace(/^[^\p{L}\p{N}]+/u, "").toLowerCase();
  return beginnings.some((each) => word.startsWith(each))
    ? phrase_in("before a word that changes it", "%(others)s and %(last)s", { others, last })
    : phrase("%(others)s and %(last)s", { others, last });
}

/** @type {(state: State, name: string, margin: number) => string} */
export function verdict(state, name, margin) {
  const values = { name, margin };
  if (sizeOf(state) > 1)
    return margin > 0 ? phrase("%(name)s win by %(margin)s", values) : phrase("%(name)s win", values);
  return margin > 0 ? phrase("%(name)s wins by %(margin)s", values) : phrase("%(name)s wins", values);
}

/** @type {(state: State, name: string, wins: Cell) => string} */
export function wonOutright(state, name, wins) {
  const [size, values] = [sizeOf(state), { name, bid: spoken(wins) }];
  if (wins !== "boston")
    return counted(
      "%(name)s made a bid of %(bid)s, which wins.",
      "%(name)s made a bid of %(bid)s, which wins.",
      size,
      values,
    );
  return saysBooks(state)
    ? counted("%(name)s took every book: a Boston wins.", "%(name)s took every book: a Boston wins.", size, values)
    : counted("%(name)s took every trick: a Boston wins.", "%(name)s took every trick: a Boston wins.", size, values);
}

/**
 * `beaten` has a clause for each side that is.
 * @type {(state: State, name: string, target: number | null, facts: {wasDue: boolean, isThere: boolean, isAlone: boolean, isBeaten: boolean, beaten: string[], isTime?: boolean}) => string}
 */
export function whyWon(state, name, target, { wasDue, isThere, isAlone, isBeaten, beaten, isTime }) {
  const [size, values] = [sizeOf(state), { name, target, reasons: listed(beaten) }];
  if (wasDue) return counted("%(name)s led after the tie-break.", "%(name)s led after the tie-break.", size, values);
  if (isThere && isAlone) return counted("%(name)s reached %(target)s.", "%(name)s reached %(target)s.", size, values);
  if (isBeaten) return phrase("%(reasons)s, so the highest total wins.", values);
  if (beaten.length) return phrase("%(reasons)s.", values);
  if (isThere)
    return counted(
      "More than one side reached %(target)s, and %(name)s had the most.",
      "More than one side reached %(target)s, and %(name)s had the most.",
      size,
      values,
    );
  return isTime
    ? counted("%(name)s led when time was called.", "%(name)s led when time was called.", size, values)
    : counted("%(name)s led after the last hand.", "%(name)s led after the last hand.", size, values);
}

/** @type {(leavers: string[]) => string} */
export function walkedOut(leavers) {
  const names = listed(leavers);
  return counted("%(names)s walked out.", "%(names)s walked out.", leavers.length, { names });
}

/** @type {(state: State, name: string, took: number, least: number) => string} */
export function shortInTheFirstHand(state, name, took, least) {
  const values = { name, pair: name, least };
  if (sizeOf(state) > 1) {
    return saysBooks(state)
      ? counted(
          "%(pair)s took %(count)s book in the first hand, and needed %(least)s",
          "%(pair)s took %(count)s books in the first hand, and needed %(least)s",
          took,
          values,
        )
      : counted(
          "%(pair)s took %(count)s trick in the first hand, and needed %(least)s",
          "%(pair)s took %(count)s tricks in the first hand, and needed %(least)s",
          took,
          values,
        );
  }
  return saysBooks(state)
    ? counted(
        "%(name)s took %(count)s book in the first hand, and needed %(least)s",
        "%(name)s took %(count)s books in the first hand, and needed %(least)s",
        took,
        values,
      )
    : counted(
        "%(name)s took %(count)s trick in the first hand, and needed %(least)s",
        "%(name)s took %(count)s tricks in the first hand, and needed %(least)s",
        took,
        values,
      );
}

/** @type {(state: State, name: string, floor: string) => string} */
export const fell = (state, name, floor) =>
  counted("%(name)s fell to the floor of %(floor)s", "%(name)s fell to the floor of %(floor)s", sizeOf(state), {
    name,
    floor,
  });

/** @type {(state: State, name: string, hands: number) => string} */
export const setRunning = (state, name, hands) =>
  sizeOf(state) > 1
    ? counted("%(pair)s were set", "%(pair)s were set %(count)s hands running", hands, { pair: name })
    : counted("%(name)s was set", "%(name)s was set %(count)s hands running", hands, { name });

/** @type {(state: State, name: string, times: number) => string} */
export function setInAll(state, name, times) {
  if (times === 2) return counted("%(name)s was set twice", "%(name)s were set twice", sizeOf(state), { name });
  return sizeOf(state) > 1
    ? counted("%(pair)s were set once", "%(pair)s were set %(count)s times", times, { pair: name })
    : counted("%(name)s was set once", "%(name)s was set %(count)s times", times, { name });
}

/** @type {(state: State, name: string, times: number) => string} */
export function reneged(state, name, times) {
  if (times === 2) return counted("%(name)s reneged twice", "%(name)s reneged twice", sizeOf(state), { name });
  return sizeOf(state) > 1
    ? counted("%(pair)s reneged once", "%(pair)s reneged %(count)s times", times, { pair: name })
    : counted("%(name)s reneged once", "%(name)s reneged %(count)s times", times, { name });
}
