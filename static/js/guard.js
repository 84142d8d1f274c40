// @ts-check
// A screen that changes under the thumb must not take the tap that was on its way to the old one.
// A keyboard is not held, since its keys do not move. An answer from another phone is keypad/other-phones.js's affair.

const HOLD_MS = 500;
const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 20;
// Set-up and a match's own pages, whose buttons lie where the keys will be.
const FROM_THE_FOOT = /\/m\/|\/new\/|\/(\?.*)?$/;
let timer = 0;
/** @type {MouseEvent | undefined} */
let lastTap;
let isCovered = false;

/** @type {(isHeld: boolean) => void} The styles fade these, and let no tap through. */
function setHeld(isHeld) {
  document.body.classList.toggle("is-held", isHeld);
  for (const each of document.querySelectorAll(".keys, #extras, #ending, #refusal .actions")) {
    each.ariaDisabled = isHeld ? "true" : null;
  }
}

export function hold(milliseconds = HOLD_MS) {
  setHeld(milliseconds > 0);
  clearTimeout(timer);
  timer = setTimeout(setHeld, milliseconds, false);
}

/** @type {(now: Situation) => string} It stays the same through a hand, where quick taps are meant. */
const screenOf = ({ isEnded, deal }) => String(isEnded || [deal.hand.key, deal.dealer]);

/** @type {(drawn: Situation | undefined, now: Situation) => void} */
export function guard(drawn, now) {
  // A page's own clock starts at the tap that asked for it.
  if (!drawn) hold(FROM_THE_FOOT.test(document.referrer) ? HOLD_MS - performance.now() : 0);
  else if (screenOf(drawn) !== screenOf(now)) hold();
  else if (now.pick.seat !== undefined && now.pick !== drawn.pick) hold(0);
  // Choices come and go within a hand, so only a second tap on the same spot is dropped.
  isCovered ||= drawn?.pick.options !== now.pick.options;
}

addEventListener(
  "click",
  (tap) => {
    if (!tap.detail) return;
    const isSoon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    if (isCovered && lastTap && isSoon && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_SPOT_PX) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      lastTap = tap;
      isCovered = Boolean(/** @type {Element} */ (tap.target).closest(".menu nav button, dialog"));
    }
  },
  true,
);
