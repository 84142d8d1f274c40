// @ts-check
// The import page: small comforts, without which it still works.
import { byId, say } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("import"));
const file = /** @type {HTMLInputElement} */ (byId("id_file"));
const zone = /** @type {HTMLInputElement} */ (byId("time-zone"));
const changed = /** @type {HTMLElement} */ (byId("file-changed"));
const outcome = /** @type {HTMLElement} */ (byId("outcome"));

zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

// A chosen file is read before pasted rows, so whoever pastes has put the file aside.
byId("id_pasted")?.addEventListener("input", () => {
  file.value = "";
});

// The preview is drawn again at each choice. Its folds are opened before the swap, or focus could not
// return to a field inside one.
form.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent<{serverResponse: string}>} */ (event);
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  for (const fold of form.querySelectorAll("#preview details[id][open]")) {
    fresh.getElementById(fold.id)?.setAttribute("open", "");
  }
  detail.serverResponse = fresh.documentElement.outerHTML;
});

// A browser will not send a file that has changed since it was chosen, and that looks like a lost connection.
form.addEventListener("htmx:sendError", async () => {
  try {
    await file.files?.[0]?.slice(0, 1).arrayBuffer();
  } catch {
    file.value = "";
    byId("failure")?.remove();
    changed.hidden = false;
    file.focus();
  }
});
form.addEventListener("htmx:beforeRequest", () => {
  changed.hidden = true;
});

// The preview is too long to be read out after every choice, so only its first heading is.
form.addEventListener("htmx:afterSwap", () => say(outcome, form.querySelector("#preview h2")?.textContent ?? ""));
