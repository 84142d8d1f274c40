// @ts-check
// Lays the phone's own scores over the board, in the markup of templates/play/board/.
import { element, say } from "../dom.js";
import { saysBooks } from "../keypad/questions.js";
import { counted, phrase } from "../words.js";
import { dockedFrom } from "./look-up.js";
import { figure } from "./reckoning.js";

const MOST_PIPS = 12;

/** @type {(number: number) => string} */
const signed = (number) => (number < 0 ? figure(number) : `+${number}`);

/** @type {(state: State) => string} The board of a match that the server has never drawn. */
export function blankBoard(state) {
  const script = Object.assign(element("script"), { type: "application/json" });
  script.textContent = JSON.stringify({ ...state, stamp: `0-0-${state.build}`, score: "" }).replaceAll("<", "\\u003c");
  const cards = state.sideNames.map((name, side) => element("li", `side-${side}`, element("span", "name", name)));
  const totals = element("ul", "totals", ...cards);
  totals.setAttribute("aria-label", phrase("Totals"));
  const board = element(
    "div",
    `board sides-${cards.length}`,
    script,
    totals,
    element("div", "story", element("div", "sheet")),
  );
  board.dataset.stamp = state.id;
  return board.outerHTML;
}

/** @type {(board: Element, state: State, list: PriceList, reckoning: Reckoning, open: Hand) => void} */
export function drawOver(board, state, list, reckoning, open) {
  const { outcome, totals } = reckoning;
  for (const stale of board.querySelectorAll(".result, .stakes, .chart, .onward")) stale.remove();
  board.classList.toggle("is-over", Boolean(outcome));
  if (outcome)
    board.prepend(element("div", "result", element("h2", "", outcome.verdict), element("p", "", outcome.reason)));
  const digits = Math.min(7, Math.max(...totals.map((points) => String(points).length)));
  board.querySelector(".totals")?.setAttribute("class", `totals digits-${digits}`);
  for (const [side, card] of [...board.querySelectorAll(".totals > li")].entries()) {
    const pending = outcome ? [] : (open.adjustments ?? []).filter((each) => each.side === side);
    drawCard(
      card,
      list,
      reckoning,
      side,
      pending.reduce((sum, each) => sum + each.points, 0),
      outcome ? "" : rulingsOn(state, open, side),
    );
  }
  if (reckoning.rows.length || state.hands.length) drawSheet(board, state, reckoning);
  else board.querySelector(".sheet table")?.remove();
}

/** @type {(state: State, hand: Hand, side: number) => string} */
function rulingsOn(state, hand, side) {
  const docked = dockedFrom(state.keys, hand, side);
  const docking = saysBooks(state)
    ? counted("docked %(count)s book", "docked %(count)s books", docked)
    : counted("docked %(count)s trick", "docked %(count)s tricks", docked);
  const rulings = [hand.renege === side && phrase("reneged"), docked && docking];
  return rulings.filter(Boolean).join(", ");
}

/** @type {(card: Element, list: PriceList, reckoning: Reckoning, side: number, pending: number, rulings: string) => void} */
function drawCard(card, { endings, bagLimit }, { totals, bags, rows, outcome }, side, pending, rulings) {
  const name = card.querySelector(".name");
  name?.querySelector("[role=img]")?.remove();
  card.classList.toggle("winner", outcome?.winner === side);
  const last = rows.filter((row) => row.scores.length).pop()?.scores[side];
  const progress = Object.assign(element("progress"), { max: endings.target ?? 1, value: Math.max(0, totals[side]) });
  const pips = element("span", "pips");
  if (bagLimit && bagLimit <= MOST_PIPS) say(pips, "●".repeat(bags[side]).padEnd(bagLimit, "○"));
  for (const each of [progress, pips]) each.setAttribute("aria-hidden", "true");
  const parts = [
    name,
    element("b", "total", figure(totals[side])),
    last && element("span", "last", signed(last.points)),
    pending && element("span", "pending", `${signed(pending)} `, element("span", "", phrase("to come"))),
    rulings && element("span", "ruled", rulings),
    endings.target && progress,
    bagLimit && element("span", "bags", pips, " ", counted("%(count)s bag", "%(count)s bags", bags[side])),
  ];
  card.replaceChildren(...parts.filter(Boolean));
}

/** @type {(board: Element, state: State, reckoning: Reckoning) => void} */
function drawSheet(board, state, { rows }) {
  if (!board.querySelector(".sheet table")) {
    const names = state.sideNames.map((name, side) => element("th", `side-${side}`, name));
    const heading = element("tr", "", element("th", "", element("span", "unseen", phrase("Hand"))), ...names);
    board
      .querySelector(".sheet")
      ?.replaceChildren(element("table", "", element("thead", "", heading), element("tbody")));
  }
  const drawn = [...board.querySelectorAll("[data-place]")].map((link) => link.closest("tr"));
  // The server's own rows have more to say, and stand up to the first hand that has changed.
  const changed = rows.findIndex(({ deal }, index) => !drawn[index] || deal.hand !== state.hands[index]);
  const kept = changed < 0 ? rows.length : changed;
  for (const row of drawn.slice(kept)) row?.remove();
  board.querySelector("tbody")?.append(...rows.slice(kept).map((row) => rowOf(state, row)));
}

/** @type {(mark: Mark) => HTMLElement} */
function markOf({ words, isGood, spoken }) {
  const drawn = element("em", isGood ? "good" : "bad", words);
  if (spoken) drawn.dataset.spoken = spoken;
  return drawn;
}

/** @type {(state: State, row: Reckoning["rows"][number]) => HTMLElement} */
function rowOf(state, { deal, scores, totals }) {
  const link = Object.assign(element("a", "", element("span", "unseen", phrase("Hand")), ` ${deal.number}`), {
    href: "#",
  });
  link.dataset.key = deal.hand.key;
  const cells = scores.map(({ summary, marks, points }, side) => {
    const given = (deal.hand.adjustments ?? []).filter((each) => each.side === side);
    const adjusted = given.map((each) => ({
      words: phrase("with %(points)s", { points: signed(each.points) }),
      isGood: false,
    }));
    const story = element("span", "", summary, ...[...marks, ...adjusted].flatMap((mark) => [" ", markOf(mark)]));
    const sums = [element("small", points < 0 ? "bad" : "", signed(points)), element("b", "", figure(totals[side]))];
    return element("td", "", element("div", "", story, ...sums));
  });
  const uncounted = Object.assign(element("td", "uncounted", phrase("After the end: not counted")), {
    colSpan: state.sides.length,
  });
  return element("tr", "", element("th", "", link), ...(cells.length ? cells : [uncounted]));
}
