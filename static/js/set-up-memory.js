// @ts-check
// What was typed into a match's set-up is kept in its history entry, so Back and a reload find it again.
import { byId } from "./dom.js";

const PAUSE_MS = 400; // Safari limits how often a page may write to its history.
const form = /** @type {HTMLFormElement} */ (byId("set-up"));
const OF_THIS_DRAWING = ["csrfmiddlewaretoken", "write_id", "time_zone"];
/** @type {[string, string][] | undefined} */
let toRestore = history.state?.setUp;
let isTouched = false;
let timer = 0;

/** @type {() => [string, string][]} */
function typed() {
  /** @type {[string, string][]} */
  const entries = [];
  new FormData(form).forEach((value, name) => {
    if (!OF_THIS_DRAWING.includes(name)) entries.push([name, String(value)]);
  });
  return entries;
}

function remember() {
  clearTimeout(timer);
  if (isTouched && !toRestore) history.replaceState({ setUp: typed() }, "");
}

form.addEventListener("input", () => {
  isTouched = true;
  clearTimeout(timer);
  timer = window.setTimeout(remember, PAUSE_MS);
});
form.addEventListener("submit", remember);
form.addEventListener("htmx:afterSettle", remember);
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  isTouched ||= target.matches("[data-player], #reset-rules");
  remember();
  if (!(target instanceof HTMLAnchorElement) || target.id !== "how-to-play") return;
  // A number typed a moment ago is not yet in the address that the server drew.
  const rules = typed().filter(([name]) => /^(preset|players|rule_.*)$/.test(name));
  target.search = String(new URLSearchParams([...rules, ["set-up", ""]]));
  target.target = "";
});

// Only the server can draw the seats and rules of another game.
form.addEventListener("htmx:configRequest", (event) => {
  if (!toRestore) return;
  /** @type {FormData} */
  const sent = /** @type {CustomEvent} */ (event).detail.formData;
  for (const [name] of typed()) sent.delete(name);
  for (const [name, value] of toRestore) sent.append(name, value);
  toRestore = undefined;
});
addEventListener("pageshow", () => toRestore && form.dispatchEvent(new Event("redraw")));
