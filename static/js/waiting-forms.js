// @ts-check
// A form that is sent with no network ends on the browser's error page. So it waits until the server has answered.
import { ifUnreachable, request } from "./network.js";

// A page this young has just heard from the server, which saves a quick form the round trip.
const FRESH_MS = 10_000;
const PATIENCE_MS = 8000;

/** @type {(showWhetherAway: (isAway: boolean) => void) => void} */
export function holdFormsForTheServer(showWhetherAway) {
  let isAsking = false;
  let isLettingThrough = false;
  addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    const isFresh = navigator.onLine && performance.now() < FRESH_MS;
    const canSendAgain = form instanceof HTMLFormElement && "requestSubmit" in form && submitter !== undefined;
    if (event.defaultPrevented || isLettingThrough || isFresh || !canSendAgain) return;
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    form.setAttribute("aria-busy", "true");
    const answer = await request("/healthz", PATIENCE_MS).catch(ifUnreachable);
    form.removeAttribute("aria-busy");
    isAsking = false;
    const isAway = !answer || answer.response.status >= 500;
    showWhetherAway(isAway);
    if (isAway) return;
    // htmx may have redrawn the form or its button meanwhile, and a form that has left the page cannot be sent.
    if (!form.isConnected) {
      form.style.display = "none";
      document.body.append(form);
    }
    const button = submitter && (form.contains(submitter) ? submitter : document.getElementById(submitter.id));
    isLettingThrough = true;
    try {
      form.requestSubmit(button);
    } finally {
      isLettingThrough = false;
    }
  });
}
