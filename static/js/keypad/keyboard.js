// The keypad from a laptop: digits, N for nil, B for blind, arrows for seats, Backspace to undo.
import { actions, situation } from "./keypad.js";
import { inColumns } from "./questions.js";

const SECOND_DIGIT_MS = 600;
let pending = null;
let timer;

/** Enter the digit that was waiting to see whether another would follow it. */
function flush() {
  const digit = pending;
  clearTimeout(timer);
  pending = null;
  if (digit !== null) actions.press(digit);
}

function type(digit) {
  const { cards } = situation().deal;
  if (pending !== null && pending * 10 + digit <= cards) {
    pending = pending * 10 + digit;
    return flush();
  }
  flush();
  if (digit === 0 || digit * 10 > cards) return actions.press(digit);
  pending = digit;
  timer = setTimeout(flush, SECOND_DIGIT_MS);
}

function moveSeat(step) {
  const now = situation();
  const [units, unit] = [inColumns(now.units), now.unit];
  actions.pickSeat(units.at((units.indexOf(unit) + step) % units.length).seats[0]);
}

const COMMANDS = {
  n: () => actions.press(0),
  b: () => actions.offerBlind(),
  Backspace: () => actions.back(),
  ArrowLeft: () => moveSeat(-1),
  ArrowRight: () => moveSeat(1),
};

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
    const command = COMMANDS[event.key] ?? COMMANDS[event.key.toLowerCase()];
    if (/^\d$/.test(event.key)) type(Number(event.key));
    else if (command || (pending !== null && ["Enter", " "].includes(event.key))) {
      flush();
      command?.();
    } else return;
    event.preventDefault();
  });
}
