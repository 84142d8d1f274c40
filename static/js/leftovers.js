// @ts-check
// Sending what was left on this phone. Most pages never need that code, and fetch it only when they do.
import * as storage from "./storage.js";

const RETRY_MS = 3000;

/** @type {() => string | false} */
let sendsForItself = () => false;

/**
 * `own` gives the match whose keypad is on this page.
 * @type {(own?: () => string | false) => void}
 */
export function sendLeftovers(own = sendsForItself) {
  sendsForItself = own;
  const isWaiting = storage.keys("outbox:").some((key) => key.split(":")[1] !== own());
  if (!isWaiting && !storage.keys("begun:").length) return;
  import("./unsent.js").then(
    (unsent) => unsent.sendUnsent(own),
    () => setTimeout(sendLeftovers, RETRY_MS),
  );
}

addEventListener("pageshow", (event) => event.persisted && sendLeftovers());
