// @ts-check
// Each phone's page turns when the other has done its part.
import { ifUnreachable, request } from "./network.js";
import * as storage from "./storage.js";

const POLL_MS = 1500;
const TIMEOUT_MS = 6000;
const form = /** @type {HTMLFormElement} */ (document.getElementById("move"));

/** @type {(connection: {isCutOff: boolean}) => void} */
function showWhetherReady({ isCutOff }) {
  // Once the rights have gone, this phone could never send them.
  const isUnsent = storage.keys("outbox:").length > 0 || storage.keys("begun:").some((key) => !storage.read(key).known);
  const approve = form.querySelector("[name=approve]");
  approve?.toggleAttribute("disabled", isUnsent || isCutOff);
  approve?.removeAttribute("hidden");
  form.querySelector("#unsent-first")?.toggleAttribute("hidden", !isUnsent);
  form.querySelector("#cut-off")?.toggleAttribute("hidden", !isCutOff);
}

async function poll() {
  const answer = await request(`${location.pathname}?step`, TIMEOUT_MS).catch(ifUnreachable);
  // A reload would cut short this page's own answer.
  if (form.dataset.isSent) return;
  showWhetherReady({ isCutOff: !answer });
  if (answer && answer.response.status < 500 && answer.text !== form.dataset.step) location.reload();
  else setTimeout(poll, POLL_MS);
}

// After page.js, which holds a form back while the server is away.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) form.dataset.isSent = "yes";
});
showWhetherReady({ isCutOff: false });
poll();
