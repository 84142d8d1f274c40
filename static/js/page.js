// Small comforts on the ordinary pages. Each page works without them.
import { byId, element } from "./dom.js";
import { sendLeftovers } from "./leftovers.js";
import * as storage from "./storage.js";
import { holdFormsForTheServer } from "./waiting-forms.js";
import { phrase } from "./words.js";
// Now, since Back can bring this page up again with no network.
import "./unsent.js";

const CONFIRMATION_MS = 2000;

async function copy(field) {
  field.select();
  // The clipboard API is missing on plain http, where the old command still works.
  const isWritten = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  return isWritten || document.execCommand("copy");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    button.textContent = (await copy(byId(button.dataset.copy))) ? phrase("Copied") : phrase("Hold the text to copy it");
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  };
}

for (const button of document.querySelectorAll("[data-send]")) {
  const { value, tagName } = byId(button.dataset.send);
  button.hidden = !navigator.share;
  button.onclick = () => navigator.share(tagName === "INPUT" ? { url: value } : { text: value }).catch(() => {});
}

addEventListener("change", ({ target }) => target.closest("[data-submits-itself]")?.submit());
// Back restores the choice that led away from the page, over the list that it did not filter.
addEventListener("pageshow", () => document.querySelector("[data-submits-itself]")?.reset());
// Back must not bring back a link that has been replaced.
addEventListener("pageshow", (event) => event.persisted && document.querySelector(".link") && location.reload());
document.querySelector("[aria-invalid=true]")?.focus();

if (byId("back") && document.referrer.startsWith(location.origin)) byId("back").href = document.referrer;
if (byId("print")) Object.assign(byId("print"), { hidden: false, onclick: () => print() });

const lastMatch = storage.read("last-board")?.url;
if (byId("last-match") && lastMatch) {
  window.caches?.match(lastMatch, { ignoreVary: true }).then((copy) => Object.assign(byId("last-match"), { hidden: !copy || storage.keys("begun:").length > 0, href: lastMatch }));
}
sendLeftovers();
// For unsent.js, which offers the way back only on these pages.
addEventListener("pageshow", (event) => document.body.toggleAttribute("data-restored", event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward"));

// htmx says nothing when a request fails.
function showFailure(words) {
  byId("failure")?.remove();
  const note = Object.assign(element("p", "note", words), { id: "failure", role: "alert", onclick: () => note.remove() });
  document.querySelector("main").append(note);
}
addEventListener("htmx:configRequest", (event) => (event.detail.headers.Accept = "application/json"));
addEventListener("htmx:afterSwap", () => byId("failure")?.remove());
addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && byId("failure")?.remove());
const showNoAnswer = () => showFailure(phrase("The server is not answering. Check the Wi-Fi, and try again."));
addEventListener("htmx:sendError", showNoAnswer);
holdFormsForTheServer((isAway) => (isAway ? showNoAnswer() : byId("failure")?.remove()));
addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isOurs = xhr.getResponseHeader("Content-Type") === "application/json";
  showFailure(isOurs ? JSON.parse(xhr.responseText).error : phrase("The server could not do that. Try again."));
});

// So that a phone which has only seen the home page can start a match with no network.
const worker = document.querySelector("main[data-worker]")?.dataset.worker;
if (worker) navigator.serviceWorker?.register(worker).catch(() => {});
