// The board on the page, and the state that came with it.
import { byId, say } from "./dom.js";

/** Whether classic/floor.js has taken the page over. */
export const isBasic = () => document.documentElement.hasAttribute("data-basic");
if (isBasic()) throw new Error("This browser is below the floor.");

const holder = byId("board");
const listeners = [];
let shownAt = -Infinity;

export let url = holder.dataset.url;
export const setUrl = (next) => (url = next);
export const news = holder.dataset.news;
export let state = stateIn(holder);
export let html = holder.innerHTML;
export const stamp = () => holder.firstElementChild.dataset.stamp;
export const onChange = (listener) => listeners.push(listener);

function stateIn(root) {
  const found = JSON.parse(root.querySelector("script")?.textContent ?? "null");
  const [, changedAt, build] = found?.stamp.split("-") ?? [];
  return found && { ...found, changedAt: Number(changedAt), build };
}

function parse(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

export const stateOf = (text) => stateIn(parse(text));

/**
 * Show a board that was asked for at `askedAt`. Returns false if it is in doubt: a lower version is
 * either a slow reply or a restored backup, and only a request made after the shown board can tell.
 */
export function offer(text, askedAt) {
  const content = parse(text);
  const offered = stateIn(content);
  const offeredStamp = content.firstElementChild?.dataset.stamp;
  if (!offeredStamp) return false;
  if (offeredStamp === stamp() || state?.isLocal) return true;
  const isNewer = offered?.id === state?.id && offered?.version > state?.version;
  if (!isNewer && askedAt < shownAt) return false;
  show(text, content, offered);
  return true;
}

/** A match that was begun here. The server's boards are then of another. */
export const showLocal = (text) => show(text, parse(text), stateOf(text));

/** As it came, without whatever has been laid over it. */
export const redraw = () => replaceBoard(parse(html));

function replaceBoard(content) {
  const { scrollTop = 0, scrollLeft = 0 } = holder.querySelector(".sheet") ?? {};
  const focused = holder.contains(document.activeElement) && document.activeElement.dataset.place;
  holder.replaceChildren(content);
  holder.querySelector(".sheet")?.scrollTo(scrollLeft, scrollTop);
  if (focused) holder.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true });
}

function show(text, content, next) {
  const before = state;
  replaceBoard(content);
  holder.classList.toggle("just-ended", Boolean(next?.isOver && !before?.isOver));
  [state, html, shownAt] = [next, text, performance.now()];
  say(byId("title"), state?.title ?? "");
  if (state?.isLocal) document.title = state.title;
  else if (state?.url === url) document.title = `${state.score} · ${state.title}`;
  listeners.forEach((listener) => listener(before));
}
