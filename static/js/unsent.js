// @ts-check
// Sends the entries of matches whose keypad is not on this page, and says how that goes.
import { button, byId, element } from "./dom.js";
import { ifUnreachable } from "./network.js";
import { begunAs, forgetOld, makeKnown } from "./offline/begun.js";
import { differenceFromShown } from "./offline/shown.js";
import * as queue from "./queue.js";
import * as storage from "./storage.js";
import { counted, phrase } from "./words.js";

const RETRY_MS = 4000;
const notes = Object.assign(element("div"), { id: "unsent" });
/** @type {Map<string, HTMLElement>} */
const noteFor = new Map();
const wayBack = button("primary wide", () => history.forward(), phrase("Back to the match"));
const refused = new Set();
let isSending = false;

/**
 * One match after another, in the order in which they were played.
 * @type {(own: () => string | false) => Promise<void>}
 */
export async function sendUnsent(own) {
  if (isSending) return;
  isSending = true;
  refused.clear();
  notes.setAttribute("role", "status");
  (document.querySelector(".notes") ?? document.querySelector("main"))?.prepend(notes);
  storage.keys("differs:").forEach(tellDifference);
  for (let [next] = unsent(own); next; [next] = unsent(own)) {
    // A keypad tells of a lost connection in its own way, and has no room to spare.
    const why = queue.whyPutOff || phrase("Sending as soon as there is a connection.");
    if (!byId("pad") || queue.whyPutOff) tell("", "note", `${inWords(unsent(own))} ${why}`);
    const isDone = await send(next).then(() => true, ifUnreachable);
    if (!isDone) offerTheWayBack();
    if (!isDone) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  noteFor.get("")?.remove();
  wayBack.remove();
  isSending = false;
  forgetOld();
  dispatchEvent(new Event("matchknown"));
}

/** After a slip onto Back on plain http, any link here would end on an error page and lose the keypad. */
function offerTheWayBack() {
  const isStranded = !byId("pad") && !navigator.serviceWorker?.controller;
  const hasComeBack = document.body.hasAttribute("data-restored");
  if (isStranded && hasComeBack && !wayBack.isConnected) notes.after(wayBack);
}

/** @typedef {{handle: string, at: number, players: string[], count: number}} Unsent */

/** @type {(own: () => string | false) => Unsent[]} */
function unsent(own) {
  const handles = new Set([...storage.keys("outbox:"), ...storage.keys("begun:")].map((key) => key.split(":")[1]));
  return [...handles]
    .flatMap((handle) => {
      const [begun, entries] = [begunAs(handle), queue.entriesOf(handle)];
      const first = begun && !begun.known ? { at: begun.at, players: begun.match.players } : entries[0];
      const isLeft = first && handle !== own() && !refused.has(handle);
      return isLeft ? [{ handle, at: first.at ?? 0, players: first.players, count: entries.length }] : [];
    })
    .sort((one, other) => one.at - other.at);
}

/** @type {(matches: Unsent[]) => string} */
function inWords(matches) {
  const count = matches.reduce((sum, each) => sum + each.count, 0);
  const entries = counted("%(count)s entry", "%(count)s entries", count);
  if (matches.length === 1)
    return phrase("Not sent yet: %(entries)s for %(names)s.", { entries, names: matches[0].players.join(", ") });
  return counted(
    "Not sent yet: %(entries)s in %(count)s match.",
    "Not sent yet: %(entries)s in %(count)s matches.",
    matches.length,
    { entries },
  );
}

/** @type {(match: Unsent) => Promise<void>} */
async function send({ handle }) {
  const begun = begunAs(handle);
  const reason = await (begun ? makeKnown(begun) : trySending(handle));
  if (reason) offerToDiscard(handle, reason);
  if (reason || (!begun && queue.entriesOf(handle).length)) refused.add(handle);
}

/** @type {(handle: string) => Promise<string | undefined>} Returns why it never can be. */
async function trySending(handle) {
  const { ok, reply: details } = await queue.askForDetails(handle);
  if (!ok) return details.error;
  const link = Object.assign(element("a", "", phrase("Open %(title)s", { title: details.title })), {
    href: details.url,
  });
  let board = "";
  while (queue.entriesOf(handle).length) {
    const { entry, isDone, ok, reply } = await queue.sendFirst(handle, details);
    if (!isDone)
      return void tell(
        handle,
        "note",
        phrase("An entry from this phone is not saved, and needs your decision."),
        " ",
        link,
      );
    // A keypad in another tab, or one opened with no network, starts from this.
    if (ok && reply.board && storage.read("last-board")?.url === details.url) {
      storage.write("last-board", { url: details.url, html: reply.board, undoable: reply.undoable });
    }
    storage.remove(entry.slot);
    board = reply.board ?? board;
  }
  if (board) compare(board, details.url);
  if (details.redrawn)
    tell("saved", "note", phrase("The draw had changed. What was waiting on this phone has been handed in."));
  else if (!byId("pad"))
    tell("saved", "note good", phrase("The entries that were waiting on this phone are saved."), " ", link);
}

/** @type {(board: string, url: string) => void} It is kept until it has been read, since the page may not last. */
function compare(board, url) {
  const script = new DOMParser().parseFromString(board, "text/html").querySelector("script");
  const state = JSON.parse(script?.textContent ?? "");
  const difference = differenceFromShown(state);
  if (!difference) return;
  const { score, verdict } = state;
  const words = `${phrase("An earlier match now stands at %(score)s: %(verdict)s.", { score, verdict })} ${difference} `;
  storage.write(`differs:${state.id}`, { words, url });
  tellDifference(`differs:${state.id}`);
}

/** @type {(slot: string) => void} */
function tellDifference(slot) {
  const { words, url } = storage.read(slot);
  const link = Object.assign(element("a", "", phrase("Open it")), { href: url, onclick: () => storage.remove(slot) });
  const dismiss = () => {
    storage.remove(slot);
    noteFor.get(slot)?.remove();
  };
  tell(slot, "note", words, link, " ", button("quiet", dismiss, phrase("OK")));
}

/** @type {(handle: string, reason: string) => void} */
function offerToDiscard(handle, reason) {
  const entries = queue.entriesOf(handle);
  const discard = () => {
    if (!confirm(phrase("Discard these entries for good? Nobody else has them."))) return;
    queue.replace(entries, [], []);
    storage.remove(`begun:${handle}`);
    noteFor.get(handle)?.remove();
  };
  const list = element("ul", "", ...entries.map((entry) => element("li", "", entry.words)));
  const summary = element("summary", "", phrase("Entries on this device cannot be sent"));
  const fold = element("details", "", summary, reason, list, button("", discard, phrase("Discard them")));
  tell(handle, "note", Object.assign(fold, { open: !byId("pad") }));
}

/** @type {(handle: string, look: string, ...content: (string | Node)[]) => void} */
function tell(handle, look, ...content) {
  const [old, note] = [noteFor.get(handle), element("div", look, ...content)];
  if (old?.isConnected && old.textContent === note.textContent) return;
  noteFor.set(handle, note);
  old?.remove();
  notes.append(note);
}
