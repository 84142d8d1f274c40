// Entries wait here, in order, until the server has them. Nothing leaves unsent unless a person says so.
import * as board from "./board.js";
import { byId } from "./dom.js";
import { ifUnreachable } from "./network.js";
import * as queue from "./queue.js";
import * as storage from "./storage.js";

const SNAPSHOT = "last-board";
const RETRY_MS = [300, 1000, 2000, 4000];

const listeners = [];
let saved = JSON.parse(byId("undoable").textContent);
let isSending = false;
let retryTimer;

export let failures = 0;
/** Set while the first entry stands refused: {id, status, error}. */
export let refusal = null;
export const onChange = (listener) => listeners.push(listener);
const notify = () => listeners.forEach((listener) => listener());

export const entries = () => queue.entriesOf(board.state.id);

export function add(entry) {
  queue.append(board.state, entry);
  if (!failures) send();
}

/** Settle a refusal: `settled` go, and the replacements take the first one's place. */
export function resolve({ settled, replacements }) {
  queue.replace(settled, board.state.players, replacements);
  refusal = null;
  send();
  notify();
}

/** Returns a function that takes the server's list, unless a later one has come meanwhile. */
export function expectUndoable() {
  const before = saved;
  return (changes) => {
    if (saved !== before || entries().length || board.state.isLocal) return;
    saved = changes;
    keepSnapshot();
    notify();
  };
}

export const sentChanges = () => saved;
export const forgetChanges = () => ([saved, refusal] = [[], null]);

/** This device's changes that can be taken back, oldest first, whether or not they have been sent. */
export function undoable() {
  let changes = saved;
  for (const { id, undo, label, was, hand } of entries()) {
    changes = changes.filter((change) => change.id !== (undo ?? id));
    if (!undo) changes.push({ id, label, before: was, after: hand });
  }
  return changes;
}

export async function send() {
  if (isSending || refusal) return;
  clearTimeout(retryTimer);
  isSending = true;
  try {
    for (; !refusal && entries().length && !board.state.isLocal; notify()) await deliver();
  } catch (error) {
    retryTimer = setTimeout(send, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    ifUnreachable(error);
    failures++;
    notify();
  } finally {
    isSending = false;
  }
}

async function deliver() {
  const [askedAt, { id }] = [performance.now(), board.state];
  const { entry, isDone, status, ok, reply } = await queue.sendFirst(id, { url: board.url, csrf: byId("pad").dataset.csrf });
  if (status) failures = 0;
  if (board.state.id !== id) return; // The page has moved on to the next match, and unsent.js sends this one.
  if (reply.board) board.offer(reply.board, askedAt);
  if (ok) saved = reply.undoable;
  else if (status === 409) saved = saved.filter((change) => change.id !== entry.undo);
  keepSnapshot(); // Before the entry goes, so that there is no moment when storage has neither.
  if (storage.read(entry.slot)?.id !== entry.id) return; // Another tab has dealt with it.
  if (isDone) storage.remove(entry.slot);
  else refusal = { id: entry.id, status, error: reply.error };
}

function keepSnapshot() {
  if (board.state.isLocal || !board.state.id) return;
  storage.write(SNAPSHOT, { url: board.url, html: board.html, undoable: saved });
}

/** A page from the browser's cache, or an idle tab, can be older than what this device has already saved. */
function adoptSnapshot() {
  const snapshot = storage.read(SNAPSHOT);
  const kept = snapshot?.url === board.url && !board.state.isLocal && board.stateOf(snapshot.html);
  if (!kept || kept.build !== board.state.build || kept.changedAt < board.state.changedAt) return null;
  if (kept.stamp === board.state.stamp) return snapshot;
  saved = snapshot.undoable;
  board.offer(snapshot.html, -Infinity);
  return snapshot;
}

export function start() {
  adoptSnapshot();
  keepSnapshot();
  board.onChange(keepSnapshot);
  addEventListener("online", send);
  addEventListener("storage", () => {
    saved = adoptSnapshot()?.undoable ?? saved;
    if (refusal && refusal.id !== entries()[0]?.id) refusal = null;
    // The tab that took an entry sends it. This one steps in only if that tab has gone.
    clearTimeout(retryTimer);
    retryTimer = setTimeout(send, RETRY_MS.at(-1));
    notify();
  });
  send();
}
