// @ts-check
// The menu's hands to fix, its rulings, and a new fine or bonus. Unlike the hand's form, they need no server.
import { button, element, say } from "../dom.js";
import { counted, phrase } from "../words.js";
import * as keypad from "./keypad.js";
import * as rulings from "./rulings.js";

const MOST_POINTS = 100000;
const LONGEST_NOTE = 200;
const MOST_HANDS = 13;
const actions = /** @type {Record<string, (details?: object) => void>} */ (keypad.actions);

/** @type {(label: string, id: string, inputMode: string) => [HTMLElement, HTMLInputElement]} */
function field(label, id, inputMode) {
  const input = Object.assign(element("input"), { id, inputMode, autocomplete: "off", dir: "auto" });
  return [element("div", "field", Object.assign(element("label", "", label), { htmlFor: id }), input), input];
}

/** @type {(give: (given: {points: string, note: string}) => void) => void} */
function ask(give) {
  const [pointsField, points] = field(phrase("Points"), "new-points", "numeric");
  const [noteField, note] = field(phrase("What for"), "new-points-note", "text");
  const error = element("p", "bad");
  error.setAttribute("role", "alert");
  const withSign = (/** @type {string} */ sign) => () => {
    const digits = points.value.trim().replace(/^[-−+]/, "");
    const words = note.value.normalize().trim().replace(/\s+/g, " ");
    if (!/^\d+$/.test(digits) || !Number(digits) || Number(digits) > MOST_POINTS) {
      say(error, phrase("Enter the points as a whole number, such as 50."));
      return points.focus();
    }
    if ([...words].length > LONGEST_NOTE) {
      say(
        error,
        counted("Keep the reason to %(count)s character.", "Keep the reason to %(count)s characters.", LONGEST_NOTE),
      );
      return note.focus();
    }
    dialog.close();
    give({ points: sign + digits, note: words });
  };
  const answers = element(
    "div",
    "actions",
    button("primary", withSign("-"), phrase("Fine")),
    button("", withSign(""), phrase("Bonus")),
    button("", () => dialog.close(), phrase("Cancel")),
  );
  const dialog = element(
    "dialog",
    "",
    element("h2", "", phrase("Fine or bonus")),
    pointsField,
    noteField,
    error,
    answers,
  );
  dialog.setAttribute("aria-label", phrase("Fine or bonus"));
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (/** @type {Event} */ event) => event.stopPropagation(); // Digits are no bids here.
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {(openHand: (key: string) => void) => void} The latest few. The sheet's rows open any. */
function listHands(openHand) {
  /** @type {Situation} */
  const { deals, isEnded } = keypad.situation();
  const played = deals.slice(0, -1).slice(-MOST_HANDS);
  const hands = played.map(({ number, hand }) =>
    Object.assign(
      button("", () => openHand(hand.key), String(number)),
      { ariaLabel: phrase("Hand %(number)s", { number }) },
    ),
  );
  const current = button("this-hand", () => actions.askWhose(), phrase("This hand"));
  const choices = isEnded ? hands : [...hands, current];
  document
    .getElementById("hands-to-fix")
    ?.replaceChildren(...(choices.length ? [element("p", "muted", phrase("Which hand?")), ...choices] : []));
}

/** @type {(openHand: (key: string) => void) => void} */
export function setUpMenu(openHand) {
  keypad.addMoves(rulings);
  keypad.redraw();
  const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".menu"));
  menu.addEventListener("toggle", () => listHands(openHand));
  menu.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || target.form) return;
    menu.open = false;
    if (target.id === "new-points-button") ask(actions.offerPoints);
    else if (target.dataset.ruling) actions[target.dataset.ruling](target.dataset);
  });
  const askIfTimeIsUp = () => document.documentElement.dataset.clock === "up" && actions.timeIsUp();
  addEventListener("clock", askIfTimeIsUp);
  askIfTimeIsUp();
}
