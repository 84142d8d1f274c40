// @ts-check
// Matches that were begun with no server: keeping them, and making them known once there is one.
import { projected } from "../keypad/hands.js";
import * as queue from "../queue.js";
import * as storage from "../storage.js";

/** @type {(id: string) => Begun | null} */
export const begunAs = (id) => storage.read(`begun:${id}`);

/** @type {(list: PriceList, prices: string, seating: Begun["match"], after?: string) => Begun} */
export function begin(list, prices, seating, after) {
  const id = queue.newId();
  const begun = { id, prices, match: { ...list.match, ...seating }, after, at: Date.now() };
  storage.write(`begun:${id}`, begun);
  return begun;
}

/**
 * Tells the server of it, once, and moves its entries to the handle that it is given. Returns a refusal's words.
 * @type {(begun: Begun) => Promise<string | undefined>}
 */
export async function makeKnown(begun) {
  if (!begun.known) {
    const { reply: page } = await queue.ask("/scoring/", "csrf");
    const headers = { "Content-Type": "application/json", "X-CSRFToken": page.csrf };
    /** @type {(after?: string) => Promise<import("../queue.js").Answer>} */
    const start = (after) => queue.ask("/scoring/", "handle", headers, JSON.stringify(startOf(begun, after)));
    let answer = await start(handleOf(begun.after));
    // The match that it followed may have been deleted, which must not cost this one.
    if (answer.status === 404) answer = await start();
    if (answer.status === 403) dispatchEvent(new CustomEvent("withdrawn", { detail: [begun.id, answer.reply.error] }));
    if (!answer.ok) return answer.reply.error;
    begun.known = answer.reply;
    storage.write(`begun:${begun.id}`, begun);
  }
  const handle = String(begun.known?.handle);
  for (const { slot, ...entry } of queue.entriesOf(begun.id)) {
    storage.write(queue.nextSlot(handle, entry.id), { ...entry, page: begun.known?.url });
    storage.remove(slot);
  }
  for (const kind of ["draft", "shown"]) {
    const kept = storage.read(`${kind}:${begun.id}`);
    if (kept) storage.write(`${kind}:${handle}`, kept);
    storage.remove(`${kind}:${begun.id}`);
  }
  dispatchEvent(new Event("matchknown"));
}

/** @type {(id?: string) => string | undefined} Of that match or, if it was refused, the last before it that is known. */
function handleOf(id) {
  const begun = id ? begunAs(id) : null;
  return begun ? (begun.known?.handle ?? handleOf(begun.after)) : id;
}

/** @type {(begun: Begun, after?: string) => object} */
function startOf({ id, match, at }, after) {
  const [first] = projected({ hands: [], deletedKeys: [], players: match.players }, queue.entriesOf(id));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    id,
    match,
    after,
    zone,
    first: first && { bids: first.bids, tricks: first.tricks },
    waited: queue.secondsSince(at),
  };
}

/** Those that the server has had for a day. Until then, a page that is still open may ask where one went. */
export function forgetOld() {
  for (const begun of storage.keys("begun:").map((key) => storage.read(key))) {
    const isNeeded = queue.entriesOf(begun.id).length || storage.keys("begun:").some((key) => !storage.read(key).known);
    if (!isNeeded && queue.secondsSince(begun.at) > 24 * 3600) storage.remove(`begun:${begun.id}`);
  }
}
