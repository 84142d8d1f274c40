// A scorer's page.
import { announce } from "./announcing.js";
import { behaveLikeAnApp, forgetOfflineCopy, reloadIfUpgraded } from "./app-shell.js";
import * as board from "./board.js";
import * as connection from "./connection.js";
import { button, byId, element } from "./dom.js";
import * as handPanel from "./hand-panel.js";
import { listenToKeyboard } from "./keypad/keyboard.js";
import * as keypad from "./keypad/keypad.js";
import { setUpMenu } from "./keypad/menu.js";
import { sendLeftovers } from "./leftovers.js";
import * as offline from "./offline/scoring.js";
import * as outbox from "./outbox.js";
import { drawOwnLine } from "./own-line.js";
import { whyPutOff } from "./queue.js";
import { showRatingMoves } from "./rating-moves.js";
import { showRefusal } from "./refusal.js";
import { keepDetailsFresh } from "./scorer-details.js";
import { GONE, showNote, showStatus, tellTrouble } from "./status.js";
import * as storage from "./storage.js";
import { counted, phrase, phrase_in } from "./words.js";

const SLOW_MS = 1200;
const NO_STORAGE = phrase("This browser blocks storage. Scoring works, but keep the page open until it says Saved.");
const NOT_SENT = phrase("Not sent yet. This phone keeps what you tap.");
const STAY = phrase("That needs the connection. Stay on this page, and keep tapping.");

let slowTimer = null;
let isSlow = false;
let wasKeptHere = false;

const isCutOff = () => connection.health === "stale" || Boolean(board.state.isLocal);
const isSaved = () => !board.state.isLocal && !outbox.entries().length && !keypad.hasDraft();

function showState() {
  const waiting = outbox.entries();
  const health = board.state.isLocal ? "stale" : connection.health;
  wasKeptHere &&= isCutOff();
  document.body.classList.toggle("has-ended", !byId("ending").hidden);
  document.body.classList.toggle("is-gone", health === "gone");
  if (health === "gone" && !waiting.length) showStatus(phrase_in("link", "Closed"), true);
  else if (outbox.refusal || keypad.hasDraft()) showStatus(phrase("Not saved"), true);
  else if (waiting.length) showStatus(isSlow || outbox.failures ? counted("%(count)s waiting", "%(count)s waiting", waiting.length) : phrase("Saving"), true);
  else if (board.state.isLocal) showStatus(phrase("On this phone"), true);
  else showStatus(isCutOff() ? phrase("Saved, offline") : phrase("Saved"), isCutOff());
  showNote(health === "gone" ? GONE : wasKeptHere ? STAY : storage.isVolatile() ? NO_STORAGE : waiting.length ? whyPutOff : "");
  showWaiting(waiting);
  tellTrouble(byId("waiting").hidden ? "" : NOT_SENT, isSaved() && phrase("Saved."));
  for (const follow of [announce, drawOwnLine]) follow(() => keypad.situation().deals);
  if (board.state.isOver) showRatingMoves();
  if (isSaved()) reloadIfUpgraded();
}

/** Not while the server keeps up, or the list would flash with every tap. */
function showWaiting(waiting) {
  if (waiting.length) {
    slowTimer ??= setTimeout(() => {
      isSlow = true;
      showState();
    }, SLOW_MS);
  } else {
    clearTimeout(slowTimer);
    [slowTimer, isSlow] = [null, false];
  }
  byId("waiting").hidden = !(board.state.isLocal || (waiting.length && (isSlow || outbox.failures || isCutOff())));
  document.body.classList.toggle("is-waiting", !byId("waiting").hidden);
  const hands = keypad.summaries(waiting).map(({ key, words }) => element("li", "", button("", () => keypad.actions.turnTo(key), words)));
  byId("waiting-hands").replaceChildren(...hands.reverse());
}

/** Leaving would swap the keypad for the browser's error page, from which plain http has no way back. */
function stayWhileCutOff(event) {
  const isLeaving = event.type === "submit" || event.target.closest("a[href]");
  const worksOffline = event.target.closest("[href='/'], [href*='?after=']") && navigator.serviceWorker?.controller;
  const stays = isLeaving && isCutOff() && !event.defaultPrevented && !worksOffline;
  if (!stays && !wasKeptHere) return;
  if (stays) {
    event.preventDefault();
    document.querySelector(".menu").open = false;
  }
  wasKeptHere = stays;
  showState();
}

outbox.start();
keypad.start(showState, handPanel.close);
handPanel.setUp(keypad.actions.turnTo);
outbox.onChange(showRefusal);
if (board.state.id) connection.connect(() => {
  if (connection.health === "live") outbox.send();
  if (connection.health === "gone") forgetOfflineCopy();
  showState();
});
listenToKeyboard();
behaveLikeAnApp();
sendLeftovers(() => !board.state.isLocal && board.state.id);
offline.start();
if (board.state.id) keepDetailsFresh();
setUpMenu(handPanel.open);
addEventListener("click", stayWhileCutOff);
addEventListener("submit", stayWhileCutOff);
addEventListener("beforeunload", (event) => storage.isVolatile() && !isSaved() && event.preventDefault());
