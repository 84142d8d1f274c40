// @ts-check
// Shows how a long request is going. It follows the forms and downloads within `data-progress`.
import { ifUnreachable, request } from "./network.js";
import { phrase } from "./words.js";

const PAUSE_MS = 500;
const PATIENCE_MS = 5000;
// A download never says that it has ended, and behind a balancer only one machine knows of it.
const SILENCES_AT_THE_END = 6;

const panel = /** @type {HTMLElement} */ (document.getElementById("progress"));
const words = /** @type {HTMLElement} */ (panel.querySelector("span"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
let turn = 0;

/** @type {(path: string) => Promise<{doing?: string, done?: number, total?: number}>} */
async function ask(path) {
  const address = `${panel.dataset.url}?of=${encodeURIComponent(path)}`;
  const reply = await request(address, PATIENCE_MS).catch(ifUnreachable);
  return reply?.response.ok ? JSON.parse(reply.text) : {};
}

/** @type {(doing: string, done?: number, total?: number) => void} */
function show(doing, done = 0, total = 0) {
  if (words.textContent !== `${doing}…`) words.textContent = `${doing}…`;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  panel.hidden = false;
}

function stop() {
  turn += 1;
  panel.hidden = true;
}

/** @type {(address: string, isDownload: boolean) => Promise<void>} */
async function follow(address, isDownload) {
  const path = new URL(address, location.href).pathname;
  stop();
  const own = turn;
  let silences = 0;
  while (!isDownload || silences < SILENCES_AT_THE_END) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { doing, done, total } = own === turn ? await ask(path) : {};
    if (own !== turn) return;
    silences = doing ? 0 : silences + 1;
    if (doing) show(doing, done, total);
    else if (isDownload) panel.hidden = true;
    else if (panel.hidden) show(phrase("Sending"));
  }
}

/** @type {(event: Event, selector: string) => Element | null} */
function marked({ target }, selector) {
  return target instanceof Element && target.closest("[data-progress]") ? target.closest(selector) : null;
}

addEventListener("click", (event) => {
  const link = marked(event, "a[href*='export.']");
  if (link) follow(link.getAttribute("href") ?? "", true);
});
for (const name of ["submit", "htmx:beforeSend"]) {
  addEventListener(name, (event) => {
    const form = marked(event, "form");
    if (form && !event.defaultPrevented) follow(form.getAttribute("action") ?? "", false);
  });
}
for (const name of ["htmx:afterRequest", "pagehide"]) addEventListener(name, stop);
