// What makes a live page behave like an app, where the browser allows it. Plain http allows little.
import * as board from "./board.js";
import * as connection from "./connection.js";
import { byId } from "./dom.js";
import * as storage from "./storage.js";

const loadedBuild = board.state?.build;
let lock;

export function behaveLikeAnApp() {
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);
  addEventListener("click", keepAwake); // Safari grants the lock only after a tap.
  closeMenuWhenLeft(document.querySelector(".menu"));
  workOffline();
  followOtherTabsLanguage();
}

/** A stream keeps the language that it was opened in. A new one brings another build's board, and so a reload. */
function followOtherTabsLanguage() {
  storage.write("language", document.documentElement.lang);
  addEventListener("storage", ({ key }) => key?.endsWith(":language") && connection.restart());
}

/** Once for each build, or servers that are part-way through an upgrade would reload the page in turns. */
export function reloadIfUpgraded() {
  const build = board.state?.build;
  if (!loadedBuild || !build || build === loadedBuild || history.state?.reloadedFor === build) return;
  history.replaceState({ reloadedFor: build }, "");
  location.reload();
}

/** The worker asks for the page again, and drops its copy when that is refused. */
export const forgetOfflineCopy = () => navigator.serviceWorker?.controller?.postMessage(board.url);

/** Without the lock, classic/awake.js does what it can. No browser says whether that has worked. */
async function keepAwake() {
  if (document.hidden || (lock && !lock.released)) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  byId("awake-hint").hidden = document.documentElement.toggleAttribute("data-locked", Boolean(lock));
}

function closeMenuWhenLeft(menu) {
  const close = () => (menu.open = false);
  addEventListener("click", (event) => menu.contains(event.target) || close());
  addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("pagehide", close);
  menu.addEventListener("toggle", () => menu.open || menu.querySelectorAll("details").forEach((task) => (task.open = false)));
}

function workOffline() {
  const workers = navigator.serviceWorker;
  if (!workers || !byId("pad")) return;
  workers.addEventListener("controllerchange", () => workers.controller.postMessage(board.url));
  workers.register(byId("board").dataset.worker).catch(() => {});
  // A worker may have taken over while this page was on its way, and so have seen neither it nor that event.
  const where = { cacheName: `scorekeeper-${loadedBuild}`, ignoreVary: true };
  workers.ready.then(async ({ active }) => board.url && !(await caches.match(board.url, where)) && active.postMessage(board.url));
}
