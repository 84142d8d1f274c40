// @ts-check
// When the draw changes, a phone that had scanned a card says so, and takes no more taps.
import * as board from "../board.js";
import * as connection from "../connection.js";
import { say } from "../dom.js";
import { hold } from "../guard.js";
import { ifUnreachable } from "../network.js";
import * as outbox from "../outbox.js";
import { askForDetails } from "../queue.js";

const RETRY_MS = 3000;
// Until the server has said whether the new names are a correction or other people.
const LONGEST_HOLD_MS = 4000;
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("redrawn"));
let retryTimer = 0;
let hasBeenLive = false;

async function ask() {
  clearTimeout(retryTimer);
  const answer = await askForDetails(board.state.id).catch(ifUnreachable);
  if (!answer) retryTimer = setTimeout(ask, RETRY_MS);
  else if (answer.reply.redrawn) show(answer.reply.redrawn.entries);
  else if (dialog.open && answer.ok) location.reload();
  return answer;
}

/** @type {(entries: string) => void} */
function show(entries) {
  say(document.getElementById("redrawn-entries"), entries);
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
dialog.addEventListener("close", () => dialog.showModal());
connection.onHealth(() => {
  // While it was not listening, the draw may have changed and changed back.
  if (connection.health === "gone" || (connection.health === "live" && hasBeenLive)) ask();
  hasBeenLive ||= connection.health === "live";
});
outbox.onChange(() => dialog.open && !outbox.entries().length && ask());
board.onChange(async (/** @type {State} */ before) => {
  if (before.players.join("\n") === board.state.players.join("\n")) return;
  hold(LONGEST_HOLD_MS);
  if (await ask()) hold();
});
// The title names the card table, which a match can be given or lose. So does the heading, which is in no board.
board.onChange((/** @type {State} */ before) => {
  const isSameMatch = before.players.join("\n") === board.state.players.join("\n");
  if (isSameMatch && before.title !== board.state.title) location.reload();
});
