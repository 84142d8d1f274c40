// Keeps the board current: by a stream where one gets through, and otherwise by polling.
import * as board from "./board.js";
import { ifUnreachable, request } from "./network.js";

const TICK_MS = 2000;
const FIRST_EVENT_MS = 3000;
const SILENCE_MS = 25000; // The server sends a heartbeat every 10 seconds.
const STREAM_RETRY_MS = 10000;
const POLL_TIMEOUT_MS = 6000;
const GONE_RETRY_MS = 20000; // A deleted match can be brought back.

let stream = null;
let openedAt = -Infinity;
let streamHeardAt = null;
let isPolling = false;
// The stream has brought a board that is not on the screen. Only a poll made since can settle that.
let isInDoubt = false;
let doubtedAt = -Infinity;
let polledAt = -Infinity;
const healthListeners = [];
export let news = board.news;
const newsListeners = [];

/** "connecting", "live", "stale", or "gone" once the link opens nothing. */
export let health = "connecting";
export let heardAt = new Date();

/** Something has happened at the table that the board may not show. */
export const onNews = (listener) => newsListeners.push(listener);

function hear(latest) {
  if (news === undefined || !latest || latest === news) return;
  news = latest;
  newsListeners.forEach((listener) => listener());
}

/** The link has been replaced, and the server has led this scorer to the new one. */
function follow(boardUrl) {
  const url = new URL(".", boardUrl).pathname;
  if (url !== board.url) import("./moving.js").then(({ moveTo }) => moveTo(url)).then(restart, () => {});
}

export const onHealth = (listener) => healthListeners.push(listener);

export function connect(report) {
  onHealth(report);
  // Browsers allow six connections to a host, so a hidden tab gives its one back.
  document.addEventListener("visibilitychange", restart);
  addEventListener("pageshow", (event) => event.persisted && restart());
  addEventListener("pagehide", closeStream);
  addEventListener("online", restart);
  addEventListener("offline", dropStream);
  // An entry can start an expired match anew.
  board.onChange(() => health === "gone" && restart());
  setInterval(tick, TICK_MS);
  restart();
}

function setHealth(next) {
  if (board.isBasic()) return;
  if (next === "live") heardAt = new Date();
  if (next === health) return;
  health = next;
  healthListeners.forEach((listener) => listener());
}

export function restart() {
  closeStream();
  if (document.hidden || board.isBasic()) return;
  setHealth("connecting");
  openStream();
}

function openStream() {
  const askedAt = (openedAt = performance.now());
  const heard = () => {
    streamHeardAt = Date.now(); // The wall clock, which runs on while a phone sleeps.
    if (isInDoubt) poll();
    else setHealth("live");
  };
  stream = new EventSource(`${board.url}live?seen=${board.stamp()}${news === undefined ? "" : `&news=${news}`}`);
  stream.onmessage = (event) => {
    [isInDoubt, doubtedAt] = [true, performance.now()];
    isInDoubt = !board.offer(event.data, askedAt);
    heard();
  };
  stream.addEventListener("heartbeat", heard);
  stream.addEventListener("news", (event) => hear(event.data));
  // Left alone, an EventSource gives up for good after a proxy's 502.
  stream.onerror = dropStream;
}

function closeStream() {
  stream?.close();
  stream = streamHeardAt = null;
}

function dropStream() {
  closeStream();
  poll();
}

function tick() {
  if (board.isBasic()) return closeStream();
  if (document.hidden) return;
  const age = performance.now() - openedAt;
  const isSilent = streamHeardAt ? Date.now() - streamHeardAt > SILENCE_MS : age > FIRST_EVENT_MS;
  if (stream && isSilent) closeStream();
  if ((stream && !isInDoubt) || (health === "gone" && performance.now() - polledAt < GONE_RETRY_MS)) return;
  poll();
  if (!stream && health === "live" && age > STREAM_RETRY_MS) openStream();
}

async function poll() {
  if (isPolling) return;
  isPolling = true;
  const [askedAt, url, seen] = [(polledAt = performance.now()), board.url, board.stamp()];
  const answer = await request(`${board.url}board?seen=${seen}`, POLL_TIMEOUT_MS).catch(ifUnreachable);
  isPolling = false;
  if (url !== board.url) return;
  const { response, text } = answer ?? { response: {} };
  // A hotel's sign-in page is a 200 too, but is no board.
  const isCurrent = response.status === 204 || (response.ok && board.offer(text, askedAt));
  const isGone = response.status === 404 && seen === board.stamp();
  if (!isCurrent) return (streamHeardAt && !isInDoubt) || setHealth(isGone ? "gone" : "stale");
  if (askedAt >= doubtedAt) isInDoubt = false;
  if (response.redirected && !board.state?.isLocal) follow(response.url);
  hear(response.headers.get("Table-News"));
  if (!isInDoubt) setHealth("live");
}
