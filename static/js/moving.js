// @ts-check
// Gives the page another link without loading it again. On plain http, a load that loses the signal ends on the
// browser's error page, from which there is no way back to the keypad.
import * as board from "./board.js";

/** @type {(url: string) => void} The caller restarts the connection. */
export function moveTo(url) {
  const oldUrl = String(board.url);
  const [oldLink, newLink] = [oldUrl, url].map((each) => each.split("/")[2]);
  const moved = (/** @type {string} */ address) => address.replace(oldUrl, url).replace(`=${oldLink}`, `=${newLink}`);
  for (const name of ["href", "action", "src", "data-url"]) {
    for (const each of document.querySelectorAll(`[${name}*="${oldLink}"]`)) {
      const address = each.getAttribute(name) ?? "";
      if (moved(address) !== address) each.setAttribute(name, moved(address));
    }
  }
  const here = location.pathname.startsWith(oldUrl) ? moved(location.pathname) + location.search : url;
  history.replaceState(history.state, "", here);
  board.setUrl(url);
  if (document.getElementById("pad")) navigator.serviceWorker?.controller?.postMessage(url);
}
