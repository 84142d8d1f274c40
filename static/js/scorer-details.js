// @ts-check
// What a scorer must hear that no board can say: a newer match, or that this device has been withdrawn.
import * as board from "./board.js";
import * as connection from "./connection.js";
import { say } from "./dom.js";
import { ifUnreachable } from "./network.js";
import * as outbox from "./outbox.js";
import { askForDetails } from "./queue.js";
import { showWithdrawal } from "./refusal.js";

const RETRY_MS = 4000;
let retryTimer = 0;
let asked = 0;

export async function refreshDetails() {
  clearTimeout(retryTimer);
  if (board.state.isLocal) return;
  const [turn, adoptUndoable] = [++asked, outbox.expectUndoable()];
  const answer = await askForDetails(board.state.id).catch(ifUnreachable);
  if (turn !== asked || board.state.isLocal) return;
  if (!answer) retryTimer = setTimeout(refreshDetails, RETRY_MS);
  else if (answer.status === 403) showWithdrawal(answer.reply.error);
  else if (answer.ok) {
    showWithdrawal(null);
    adoptUndoable(answer.reply.undoable);
    offer(answer.reply.newer);
  }
}

/** @type {(newer: ScorerDetails["newer"]) => void} */
function offer(newer) {
  for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#join-next, #newer"))) {
    const link = holder.querySelector("a") ?? holder;
    holder.hidden = !newer;
    link.setAttribute("href", newer?.url ?? "");
    say(link.lastElementChild, newer?.title ?? "");
  }
}

export function keepDetailsFresh() {
  // In an event, news is some other table's result, and every phone in the hall would ask at once.
  if (!document.getElementById("whereabouts")) connection.onNews(refreshDetails);
  // Back shows the page as it was, and what this device can undo may have changed since.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (connection.news !== board.news || visit?.type === "back_forward") refreshDetails();
  addEventListener("pageshow", (event) => event.persisted && refreshDetails());
}
