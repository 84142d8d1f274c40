// Draws the keypad. Buttons are changed in place: one that is replaced under a finger loses the tap.
import { button, byId, element, say } from "../dom.js";
import { phrase, phrase_in } from "../words.js";
import { PARTNER, hasAll, isBlindNumber, isNil, spoken, total } from "./hands.js";
import { objection, tricksLeft, valueOf } from "./keys.js";
import { hintFor, questionFor } from "./prompts.js";
import { inColumns, saysBooks } from "./questions.js";

const MOST_ACROSS = 4;
const FEW_OPTIONS = 8;
let actions, backKey, shownOptions;

export function setUpView(given) {
  actions = given;
  backKey = button("back", () => actions.back(), element("span"), element("small"));
  byId("numbers").append(backKey);
  byId("question").replaceChildren(element("span"), element("span"), element("span"));
  byId("undo-ending").onclick = () => actions.back();
  byId("blind").onclick = () => actions.offerBlind();
  byId("trump").onclick = () => actions.offerTrump();
  byId("throw-in").onclick = () => actions.throwIn();
  byId("stopped").onclick = () => actions.stopPlay();
  byId("other-field").onclick = () => actions.switchField();
}

export function draw(now) {
  const pad = byId("pad");
  pad.hidden = now.isEnded;
  document.body.classList.toggle("has-keypad", !now.isEnded);
  pad.className = now.isPast || now.draft ? "amending" : now.field === "tricks" ? "counting" : "";
  questionFor(now).forEach((words, part) => sayName(byId("question").children[part], words, now.state));
  const [hint, isUrgent] = hintFor(now);
  say(byId("hint"), hint);
  byId("hint").classList.toggle("is-urgent", isUrgent);
  drawSeats(now);
  drawNumbers(now);
  drawBackKey(now);
  drawOptions(now.pick.options);
  for (const choice of byId("options").children) choice.ariaDisabled = now.isHeld || null;
  drawExtras(now);
  drawEnding(now);
}

/** Only an overlong name is ever cut. It comes in parts, so that what tells it from another stays. */
function sayName(target, name, { partings }) {
  if (target.textContent === name) return;
  const parts = Array.isArray(partings[name]) && partings[name].map((part) => element("span", "", part));
  target.replaceChildren(parts ? element("span", "parted", ...parts) : name);
}

/** Make `parent` begin with exactly `count` buttons of its own, before `end`. */
function buttonsIn(parent, count, make, end = null) {
  const own = () => [...parent.children].filter((child) => child !== end);
  for (let index = own().length; index < count; index++) parent.insertBefore(make(index), end);
  own().slice(count).forEach((spare) => spare.remove());
  return own();
}

function bidOf({ hand }, unit) {
  const bids = unit.seats.map((seat) => hand.bids[seat]);
  if (bids.some(isBlindNumber)) return spoken(`blind_${total(bids)}`);
  return bids.every((bid) => bid === null) ? null : isNil(bids[0]) ? spoken(bids[0]) : total(bids);
}

/** As on the cards: a name may take two lines, but no word may. */
const lettersAcross = (names) => Math.max(...names.flatMap((name) => [name.length / 2, ...name.split(" ").map((word) => word.length)]));

/** Under its side's total. Two pairs sit side by side, and three sit one partner above the other. */
function areaOf({ sides }, { side, seats }) {
  const place = 1 + Math.min(...seats.map((seat) => sides[side].indexOf(seat)));
  if (sides[0].length === 1) {
    const across = sides.length <= MOST_ACROSS ? sides.length : Math.ceil(sides.length / 2);
    return `${1 + Math.floor(side / across)} / ${1 + (side % across)}`;
  }
  return sides.length === 2 ? `1 / ${2 * side + place} / auto / span ${seats.length}` : `${place} / ${side + 1} / span ${seats.length}`;
}

function drawSeats(now) {
  const { state, deal, field } = now;
  const units = inColumns(now.units);
  const make = () => button("", null, element("span", "who"), element("small"), element("b"), element("i", "", phrase_in("the dealer's initial", "D")));
  byId("seats").className = `sides-${state.sides.length} seats-${state.players.length}`;
  buttonsIn(byId("seats"), units.length, make).forEach((chip, index) => {
    const unit = units[index];
    const [who, against, value, dealer] = chip.children;
    const deals = field === "bids" && unit.seats.includes(deal.dealer);
    const bid = field === "tricks" && deal.hasBidding ? bidOf(now, unit) : null;
    const words = unit.value === null ? (unit === now.unit ? "?" : "·") : spoken(unit.value);
    sayName(who, unit.name, state);
    who.style.setProperty("--letters", lettersAcross(unit.seats.length > 1 ? state.sideNames : state.players));
    dealer.hidden = !deals;
    chip.style.gridArea = areaOf(state, unit);
    say(value, words === "·" && bid !== null ? "" : words);
    value.className = words.length > 3 ? "long" : "";
    const [bidWords, took] = [phrase("bid %(bid)s", { bid: bid ?? words }), phrase_in("before a count of tricks", "took")];
    say(against, bid === null ? "" : `${typeof bid === "number" ? bidWords : bid}${words === "·" ? "" : `, ${took} `}`);
    const said = unit.value === null ? phrase("nothing yet") : field === "bids" ? bidWords : phrase("took %(took)s", { took: words });
    const name = deals ? phrase("%(name)s, dealer", { name: unit.name }) : unit.name;
    chip.setAttribute("aria-label", `${name}: ${bid === null ? "" : `${bidWords}, `}${said}`);
    chip.setAttribute("aria-current", unit === now.unit);
    chip.className = `side-${unit.side}`;
    chip.onclick = () => actions.pickSeat(unit.seats[0]);
  });
}

function lookOf(now, number) {
  const { state, deal, hand, field, units, unit } = now;
  if (!unit) return "is-dim";
  if (field === "bids") {
    const value = valueOf(state, field, number);
    return objection(state, deal, hand, unit, value) ? "is-dim is-forbidden" : value === unit.value ? "is-hinted" : "";
  }
  const { left, isLast } = tricksLeft(deal, units, unit);
  if (hasAll(hand, "tricks") && !now.surplus) return number === unit.value ? "is-hinted" : "";
  if (isLast) return number === left ? "is-hinted" : "is-dim";
  return number > left ? "is-dim" : "";
}

function drawNumbers(now) {
  // As many keys as the match's largest hand needs, so that none ever moves.
  const count = 1 + Math.max(now.state.cards, ...now.state.schedule, now.deal.cards);
  const make = (number) => button("", () => actions.press(number));
  buttonsIn(byId("numbers"), count, make, backKey).forEach((key, number) => {
    const isNilKey = valueOf(now.state, now.field, number) === "nil";
    say(key, isNilKey ? phrase("Nil") : String(number));
    key.className = `${lookOf(now, number)}${isNilKey ? " word" : ""}`;
    key.disabled = number > now.deal.cards;
    key.ariaDisabled = now.isHeld || null;
    if (key.matches(".is-dim")) key.setAttribute("aria-describedby", "hint");
    else key.removeAttribute("aria-describedby");
  });
}

/** The one number that it gave, or else its hand. */
function inBrief({ before, after }, deals) {
  const given = ["bids", "tricks"].flatMap((field) => after?.[field].filter((cell, seat) => ![null, PARTNER, before?.[field][seat]].includes(cell)) ?? []);
  const number = deals.find((deal) => deal.hand.key === after?.key)?.number;
  return given.length === 1 ? spoken(given[0]) : number ? phrase("hand %(number)s", { number }) : "";
}

function drawBackKey({ deals, draft, isPast, lastChange, isHeld }) {
  const verb = draft ? phrase("Cancel") : isPast ? phrase("Done") : phrase("Undo");
  const isUndo = !draft && !isPast;
  const change = (isUndo && lastChange?.label) || "";
  say(backKey.firstChild, verb);
  backKey.style.setProperty("--letters", verb.length);
  const small = backKey.lastChild;
  say(small, change);
  // A name that does not fit is left out, and never cut.
  if (change && small.scrollWidth > small.clientWidth) say(small, inBrief(lastChange, deals));
  backKey.setAttribute("aria-label", change ? phrase("Undo %(change)s", { change }) : verb);
  backKey.ariaDisabled = (isUndo && (isHeld || !lastChange)) || null;
}

function drawOptions(options) {
  if (options === shownOptions) return;
  const list = byId("options");
  const hadFocus = byId("pad").contains(document.activeElement);
  shownOptions = options;
  list.hidden = !options;
  byId("numbers").classList.toggle("is-covered", Boolean(options));
  list.style.setProperty("--across", options?.choices.length === 4 ? 2 : 3);
  list.classList.toggle("few", options?.choices.length <= FEW_OPTIONS);
  const choices = options?.choices.map((choice) => button(/[♥♦]/.test(choice.words) ? "word red" : "word", () => actions.choose(choice), choice.words)) ?? [];
  list.replaceChildren(...choices, button("back", () => actions.back(), phrase("Cancel")));
  if (hadFocus) (choices[0] ?? byId("numbers").firstChild).focus({ preventScroll: true });
}

function drawExtras({ state, deal, deals, hand, field, blindBids, isPast, pick, surplus, mayStop, isUnderbid }) {
  const isFree = !pick.options && !surplus;
  const { trumps, trumpOrder } = state.keys;
  byId("blind").hidden = !(isFree && blindBids.length);
  say(byId("blind"), `${blindBids}` === "blind_nil" ? phrase("Blind nil") : phrase("Blind"));
  byId("throw-in").hidden = !(isFree && isUnderbid);
  byId("stopped").hidden = !(isFree && mayStop);
  byId("trump").hidden = !(isFree && trumps);
  const trump = hand.trump ?? trumpOrder?.[(deal.number - 1) % trumpOrder.length];
  say(byId("trump"), trump === "none" ? phrase("No trump") : trump ? phrase("%(suit)s trump", { suit: `${trumps[trump]}\uFE0E` }) : phrase("Trump"));
  byId("other-field").hidden = !(isFree && deal.hasBidding && (isPast || hasAll(hand, "bids")));
  say(byId("other-field"), field === "bids" ? (saysBooks(state) ? phrase("Books") : phrase("Tricks")) : phrase("Bids"));
  const isUntouched = deals.length === 1 && [...hand.bids, ...hand.tricks].every((cell) => cell === null);
  byId("swap")?.toggleAttribute("hidden", !isUntouched);
}

function drawEnding({ state, isEnded, lastChange }) {
  byId("ending").hidden = !isEnded;
  byId("take-up").hidden = !state.ended || (state.ended === "result" && Boolean(byId("correct-result")));
  byId("correct-result")?.toggleAttribute("hidden", state.ended !== "result");
  byId("undo-ending").hidden = Boolean(state.ended) || !lastChange;
  byId("undo-ending").setAttribute("aria-label", phrase("Undo %(change)s", { change: lastChange?.label ?? "" }));
  byId("correct-ending").hidden = Boolean(state.ended || lastChange);
}
