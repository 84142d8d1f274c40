// @ts-check
// Scoring ahead of the server: totals at the tap, the end of the match, and the rematch.

import * as board from "../board.js";
import * as connection from "../connection.js";
import { element, say } from "../dom.js";
import { dealsOf, projected } from "../keypad/hands.js";
import * as keypad from "../keypad/keypad.js";
import { sendLeftovers } from "../leftovers.js";
import { moveTo } from "../moving.js";
import { ifUnreachable, request } from "../network.js";
import * as outbox from "../outbox.js";
import { showWithdrawal } from "../refusal.js";
import { refreshDetails } from "../scorer-details.js";
import * as storage from "../storage.js";
import { phrase } from "../words.js";
import { begin, begunAs } from "./begun.js";
import { blankBoard, drawOver } from "./drawing.js";
import { rematchOf, stateOf } from "./next-match.js";
import { fetchList, listAt, titleOf } from "./price-lists.js";
import { reckon } from "./reckoning.js";
import { differenceFromShown, hasShown, keepShown } from "./shown.js";

const RETRY_MS = 3000;
const PROBE_MS = 2500;
const SHELL_RETRY_MS = 1000;
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const differing = element("p", "note");
let drawnAs = "";
let wasAhead = false;

/** @type {(state: State, deals: Deal[]) => Reckoning | null} A match that was stopped early is the server's to score. */
function reckoningOf(state, deals) {
  const list = listAt(state.prices);
  return list && !state.ended ? reckon(state, list, deals) : null;
}

/** @type {(now: Situation) => void} */
function draw(now) {
  const { state } = board;
  const [list, lookedUp] = [listAt(state.prices), reckoningOf(state, now.deals)];
  const reckoning = now.isPlacingHand ? null : lookedUp;
  const isAhead = Boolean(!state.version || outbox.entries().length);
  const open = now.deals[now.deals.length - 1].hand;
  /** @type {(rows?: Reckoning["rows"], hand?: Hand) => string} */
  const lookOf = (rows, hand) =>
    JSON.stringify([state.id, state.version, rows, hand?.adjustments, hand?.renege, hand?.docked]);
  const wanted = isAhead && list && reckoning ? lookOf(reckoning.rows, open) : "";
  const asServed =
    reckoning && lookOf(reckoningOf(state, dealsOf(state, state.hands))?.rows, state.hands[now.deals.length - 1]);
  // A bid changes no score, and the server's board then stands as it is.
  const overlay = wanted === asServed && state.version ? "" : wanted;
  if (overlay !== drawnAs) {
    drawnAs = overlay;
    board.redraw();
    const root = byId("board").firstElementChild;
    if (overlay && list && reckoning && root) drawOver(root, state, list, reckoning, open);
  }
  explain(reckoning);
  compareWithServer(state, lookedUp, isAhead);
}

/** @type {(reckoning: Reckoning | null) => void} */
function explain(reckoning) {
  const unpriced =
    reckoning?.unpriced &&
    phrase("The total from hand %(number)s waits for the server.", { number: reckoning.unpriced });
  const title = reckoning?.outcome ? phrase("This result is not yet confirmed.") : phrase("Totals not yet confirmed.");
  say(byId("waiting-title"), unpriced || (reckoning ? title : phrase("Totals not yet updated.")));
  const mayReload = navigator.serviceWorker?.controller && !storage.isVolatile();
  say(
    byId("waiting-words"),
    mayReload
      ? phrase("Carry on: this phone keeps everything.")
      : phrase("Carry on, but do not reload or close this page."),
  );
  document.body.classList.toggle("is-reckoned", Boolean(reckoning && !unpriced));
}

/** @type {(state: State, reckoning: Reckoning | null, isAhead: boolean) => void} */
function compareWithServer(state, reckoning, isAhead) {
  const isCutOff = state.isLocal || outbox.failures > 0 || hasShown(state.id);
  if (isAhead && isCutOff && reckoning) keepShown(state, reckoning, outbox.entries());
  if (isAhead && !wasAhead) differing.remove();
  wasAhead = isAhead;
  const difference = isAhead ? "" : differenceFromShown(state);
  if (!difference) return;
  differing.setAttribute("role", "status");
  say(differing, difference);
  document.querySelector(".notes")?.append(differing);
}

/** @type {(begun: Begun) => void} */
function turnTo(begun) {
  const list = listAt(begun.prices);
  if (begun.known || !list) return location.replace(begun.known?.url ?? "/");
  history.replaceState(null, "", `#${begun.id}`);
  outbox.forgetChanges();
  board.showLocal(blankBoard({ ...stateOf(begun, list, titleOf(list)), build: board.state.build }));
  document.body.classList.add("is-local");
  document.body.classList.toggle("has-no-pairs", list.state.sides[0].length < 2);
  document.body.classList.toggle("is-nines", !list.spades);
  sendLeftovers();
}

/** @type {(event: SubmitEvent) => Promise<void>} */
async function startNext(event) {
  const { state } = board;
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const prices = state.nextPrices ?? state.prices;
  const list = listAt(prices);
  if (!list || form.dataset.isInReach) return;
  event.preventDefault();
  if (form.hasAttribute("inert")) return;
  const swap = button?.getAttribute("name") === "swap";
  // A form that is sent to a server that has gone would take the keypad with it.
  const isInDoubt = !(state.isLocal || outbox.entries().length || connection.health === "stale");
  form.setAttribute("inert", "");
  const answer = isInDoubt
    ? await request(`${board.url}board?seen=${board.stamp()}`, PROBE_MS).catch(ifUnreachable)
    : null;
  form.removeAttribute("inert");
  if (answer?.response.headers.has("Table-News")) {
    form.dataset.isInReach = "yes";
    button?.click();
    delete form.dataset.isInReach;
    return;
  }
  /** @type {Deal[]} */
  const deals = dealsOf(state, projected(state, outbox.entries()));
  const reckoning = reckoningOf(state, deals);
  if (reckoning) keepShown(state, reckoning, outbox.entries());
  const rows = reckoning?.rows.filter((row) => row.scores.length);
  const counted = (rows?.map((row) => row.deal) ?? deals.slice(0, -1)).map((deal) => deal.hand);
  turnTo(begin(list, prices, rematchOf(state, counted, swap), state.id));
}

/** @type {(event: Event) => void} The server now has the match, and its entries wait under the handle that it gave. */
function followToTheServer({ type }) {
  const known = board.state.isLocal && begunAs(board.state.id)?.known;
  if (!known) return;
  moveTo(known.url);
  board.showLocal(blankBoard({ ...board.state, id: known.handle, url: known.url, isLocal: false }));
  // Another tab may have sent some already, and without the server's board this one would ask for them again.
  if (type === "storage") byId("pad").style.visibility = "hidden";
  connection.restart();
  outbox.send();
  refreshDetails();
  if (document.body.classList.contains("is-shell")) leaveTheShell(known.url);
  else document.body.classList.remove("is-local");
}

/** @type {(url: string) => Promise<void>} For the match's own page and menu, once that will open with no signal. */
async function leaveTheShell(url) {
  const worker = navigator.serviceWorker?.controller;
  while (worker && !(await caches.match(url, { ignoreVary: true }))) {
    worker.postMessage(url);
    await new Promise((resolve) => setTimeout(resolve, SHELL_RETRY_MS));
  }
  // Without storage, leaving would lose whatever has yet to be sent.
  if (storage.isVolatile() && storage.keys("outbox:").length) setTimeout(leaveTheShell, SHELL_RETRY_MS, url);
  else location.replace(url);
}

/** @type {(event: Event) => void} */
function stopIfWithdrawn(event) {
  const [id, reason] = /** @type {CustomEvent<[string, string]>} */ (event).detail;
  if (id === board.state.id) showWithdrawal(reason);
}

async function fetchLists() {
  const { prices, nextPrices, isLocal } = board.state;
  if (isLocal) return;
  const missing = [prices, nextPrices].filter((url) => url && !listAt(url));
  const found = await Promise.all(missing.map(fetchList));
  if (found.includes(true)) keypad.redraw();
  if (found.includes(false)) setTimeout(fetchLists, RETRY_MS);
}

export function start() {
  board.onChange(() => {
    drawnAs = "";
    byId("pad").style.visibility = "";
    keypad.redraw();
    fetchLists();
  });
  byId("rematch")?.addEventListener("submit", startNext);
  for (const event of ["matchknown", "storage"]) addEventListener(event, followToTheServer);
  addEventListener("withdrawn", stopIfWithdrawn);
  const begun = begunAs(location.hash.slice(1));
  if (begun) turnTo(begun);
  else if (document.body.classList.contains("is-shell")) return location.replace("/");
  keypad.reckonWith(reckoningOf, draw);
  if (!begun && listAt(board.state.prices)) fetchList(board.state.prices); // Marks it as the latest used.
  fetchLists();
}
