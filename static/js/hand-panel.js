// Tapping a hand on the sheet opens its arithmetic. Back closes it.
import * as board from "./board.js";
import { byId, element } from "./dom.js";
import { phrase } from "./words.js";

const panel = byId("hand-panel");
const details = byId("hand-details");
let key = null;
let report = () => {};

export function setUp(onToggle = report) {
  report = onToggle;
  byId("board").addEventListener("click", (event) => {
    const link = event.target.closest("tr")?.querySelector("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.dataset.key) return close(), report(link.dataset.key); // The server has not seen it as it is now.
    open(board.state.hands[link.dataset.place - 1].key);
  });
  panel.querySelector("button").onclick = close;
  byId("correct-ending")?.addEventListener("click", () => open(board.state.hands.at(-1)?.key));
  addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("popstate", () => show(history.state?.hand ?? null));
  board.onChange(() => key && load());
  if (history.state?.hand) show(history.state.hand);
}

export function open(next) {
  if (!placeOf(next)) return close(), report(next);
  history[key ? "replaceState" : "pushState"]({ hand: next }, "");
  show(next);
  panel.focus({ preventScroll: true });
}

export function close() {
  if (!key) return;
  const row = rowOf(key);
  show(null);
  history.back();
  if (matchMedia("(hover: hover)").matches) row?.focus({ preventScroll: true });
}

const placeOf = (handKey) => 1 + (board.state?.hands ?? []).findIndex((hand) => hand.key === handKey);
const rowOf = (handKey) => document.querySelector(`[data-place="${placeOf(handKey)}"]`);

function show(next) {
  if (next === key) return;
  key = next;
  panel.hidden = !key;
  details.replaceChildren(element("p", "muted", phrase("Fetching the arithmetic…")));
  report(key);
  if (key) load();
}

async function load() {
  const [asked, place] = [key, placeOf(key)];
  if (!place) return close();
  const response = await fetch(`${board.state.url}hands/${place}/arithmetic`).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => null));
  if (asked !== key) return;
  if (text) details.innerHTML = text;
  else details.replaceChildren(element("p", "muted", phrase("The arithmetic needs a connection.")));
}
