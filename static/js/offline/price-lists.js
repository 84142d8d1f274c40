// @ts-check
// The price lists that this phone holds. They are in storage, since plain http has no service worker.
import { ifUnreachable, request } from "../network.js";
import * as storage from "../storage.js";

const TIMEOUT_MS = 8000;
const MOST_KEPT = 20;
/** @type {Map<string, PriceList>} */
const parsed = new Map();

/** @type {(url: string) => PriceList | undefined} */
export function listAt(url) {
  const list = parsed.get(url) ?? storage.read(`prices:${url}`)?.list;
  if (list) parsed.set(url, list);
  return list;
}

/** @type {(list: PriceList) => string} */
export const titleOf = (list) => list.titles?.[document.documentElement.lang] ?? list.title;

/** @type {() => {url: string, list: PriceList, usedAt: number}[]} The latest first. */
export const keptLists = () =>
  storage
    .keys("prices:")
    .flatMap((key) => storage.read(key) ?? [])
    .sort((one, other) => other.usedAt - one.usedAt);

/** @type {(url: string, list: PriceList) => void} */
export function keepList(url, list) {
  parsed.set(url, list);
  storage.write(`prices:${url}`, { url, list, usedAt: Date.now() });
  const needed = storage.keys("begun:").map((key) => storage.read(key)?.prices);
  for (const old of keptLists().slice(MOST_KEPT)) {
    if (!needed.includes(old.url)) storage.remove(`prices:${old.url}`);
  }
}

/** @type {(url: string) => Promise<boolean>} Whether the phone now has it. */
export async function fetchList(url) {
  const answer = listAt(url) ? null : await request(url, TIMEOUT_MS).catch(ifUnreachable);
  const list = listAt(url) ?? (await new Response(answer?.text).json().catch(() => null));
  if (list?.endings) keepList(url, list);
  return Boolean(list?.endings);
}
