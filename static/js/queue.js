// @ts-check
// A match's waiting entries, in storage and on the wire. Any page can send them.
//
// Each entry is stored under a key of its own, so two tabs cannot overwrite each other's. Both may send
// the same entry; the server counts its id once. Later releases must go on reading what is stored here.
import { request, Unreachable } from "./network.js";
import * as storage from "./storage.js";

const TIMEOUT_MS = 8000;
const LONGEST_ID = 64;

/** The server's reason for not taking the last thing sent, such as a full disk or a spent allowance. */
export let whyPutOff = "";

/** @typedef {{status: number, ok: boolean, reply: any}} Answer */

/** @type {(handle: string) => Entry[]} */
export function entriesOf(handle) {
  return storage.keys(`outbox:${handle}:`).flatMap((slot) => {
    const entry = storage.read(slot);
    return entry ? [{ ...entry, slot }] : [];
  });
}

/** randomUUID is missing on plain http. */
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/** @type {(at?: number) => number} */
export const secondsSince = (at = Date.now()) => Math.floor((Date.now() - at) / 1000);

/** @type {(handle: string, id: string) => string} */
export function nextSlot(handle, id) {
  const last = Number(storage.keys(`outbox:${handle}:`).pop()?.split(":")[2] ?? 0);
  return `outbox:${handle}:${String(last + 1).padStart(8, "0")}:${id}`;
}

/** @type {(state: State, entry: NewEntry) => void} */
export function append({ id: handle, players, url: page }, entry) {
  const id = newId();
  storage.write(nextSlot(handle, id), { ...entry, id, players, page, at: Date.now() });
}

/**
 * The replacements take the first one's place, and ids made from its id, so two tabs make the same ones.
 * @type {(settled: Entry[], players: string[], replacements: NewEntry[]) => void}
 */
export function replace(settled, players, replacements) {
  replacements.forEach((entry, index) => {
    const mark = `-${String(index).padStart(3, "0")}`;
    storage.write(settled[0].slot + mark, { ...entry, id: (settled[0].id + mark).slice(-LONGEST_ID), players });
  });
  for (const entry of settled) storage.remove(entry.slot);
}

/**
 * Sends the first entry. It stays until the caller has kept the answer; `isDone` says that it can then go.
 * @type {(handle: string, details: {url: string, csrf: string}) => Promise<Answer & {entry: Entry, isDone: boolean}>}
 */
export async function sendFirst(handle, { url, csrf }) {
  const waiting = entriesOf(handle);
  const [entry] = waiting;
  const { id, undo, was, hand, players, before } = entry;
  const isUndone = () => entriesOf(handle).some((each) => each.undo === id);
  // Its undo still goes, in case an earlier try got through.
  if (isUndone()) return { entry, isDone: true, status: 0, ok: false, reply: {} };
  const repeat = waiting.every((each) => each.isRepeat) || undefined;
  const waited = secondsSince(entry.at) || undefined;
  const body = JSON.stringify(undo ? { id, undo } : { id, was, hand, players, before, repeat, waited });
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  const answer = await ask(`${url}entries`, "undoable", headers, body);
  return { ...answer, entry, isDone: answer.ok || isUndone() };
}

/** @type {(handle: string) => Promise<Answer>} */
export const askForDetails = (handle) => ask(`/scoring/${handle}`, "csrf");

/**
 * Throws Unreachable unless the server itself has said yes, with the `proof` field, or no.
 * @type {(url: string, proof: string, headers?: Record<string, string>, body?: string) => Promise<Answer>}
 */
export async function ask(url, proof, headers = {}, body = undefined) {
  const options = { method: body ? "POST" : "GET", headers: { Accept: "application/json", ...headers }, body };
  const { response, text } = await request(url, TIMEOUT_MS, options);
  const { status, ok } = response;
  // A hotel's sign-in page, or a proxy's error page, is no answer from the server.
  const reply = await new Response(text).json().catch(() => null);
  const isPutOff = status >= 500 || status === 429 || status === 408;
  if (body) whyPutOff = (isPutOff && reply?.error) || "";
  if (isPutOff || !reply?.[ok ? proof : "error"]) throw new Unreachable();
  return { status, ok, reply };
}
