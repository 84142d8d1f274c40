// @ts-check
// What is left of a live page where its modules cannot run, or have failed: the board, by polling, and for
// a scorer the plain form. Scripts in this folder are ES5, which every television can read.
(function () {
  var POLL_MS = 2000;
  var TIMEOUT_MS = 6000;
  var AWAKE_MS = 3000;
  var root = document.documentElement;
  var holder = /** @type {HTMLElement} */ (document.getElementById("board"));
  var url = holder.getAttribute("data-url");
  var isScoring = Boolean(document.getElementById("pad"));

  /** @type {(id: string, words: string) => HTMLElement} */
  function say(id, words) {
    var target = /** @type {HTMLElement} */ (document.getElementById(id));
    if (target.textContent !== words) target.textContent = words;
    target.hidden = !words;
    return target;
  }

  /** @type {(id: string, name: string) => string} One of the things that the page has for it to say. */
  function wordsOf(id, name) {
    return /** @type {HTMLElement} */ (document.getElementById(id)).getAttribute("data-" + name) || "";
  }

  /** @param {string} health */
  function showHealth(health) {
    var note = wordsOf("stale", health);
    say("status", wordsOf("status", health)).className = note ? "is-behind" : "";
    say("stale", note);
  }

  /** @type {() => {stamp?: string, title?: string, url?: string, onward?: string}} */
  function state() {
    var script = holder.querySelector("script");
    return script ? JSON.parse(script.textContent) : { stamp: "none" };
  }

  /** @type {(html: string) => void} */
  function show(html) {
    var before = state();
    holder.innerHTML = html;
    var now = state();
    say("title", now.title || "");
    var isOnOwnMatch = now.url === url && !isScoring;
    if (isOnOwnMatch && now.onward === "begun" && before.onward !== "begun") location.replace(url + "next/?tv");
  }

  function poll() {
    var request = new XMLHttpRequest();
    request.open("GET", url + "board?seen=" + state().stamp + "&at=" + Date.now());
    request.timeout = TIMEOUT_MS;
    request.onloadend = function () {
      setTimeout(poll, request.status === 404 ? 10 * POLL_MS : POLL_MS);
      if (request.status === 404) return showHealth("gone");
      // A hotel's sign-in page is a 200 too, but has no such header.
      if (!request.getResponseHeader("Table-News")) return showHealth("stale");
      if (request.status === 200) show(request.responseText);
      showHealth(state().onward === "begun" && state().url === url ? "earlier" : "live");
    };
    request.send();
  }

  /** @param {string} reason For a scorer. A viewer loses nothing that needs explaining. */
  function fallBack(reason) {
    if (root.hasAttribute("data-basic")) return;
    root.setAttribute("data-basic", "");
    poll();
    if (!isScoring) return;
    say("fault", wordsOf("fault", reason) + " " + wordsOf("fault", "form"));
    Array.prototype.slice.call(document.getElementsByTagName("noscript")).forEach(function (each) {
      each.insertAdjacentHTML("afterend", each.textContent);
    });
  }

  function fail() {
    // A keypad that has started may be all that a table with no network has.
    if (document.querySelector("#numbers button")) {
      say("fault", wordsOf("fault", "fault"));
    } else {
      fallBack("failed");
    }
  }

  /** @param {string} attribute Of the board's holder, which has the script's address. */
  function load(attribute) {
    var script = document.createElement("script");
    script.src = String(holder.getAttribute(attribute));
    document.head.appendChild(script);
  }

  // After all that the keypad needs, and well before any screen turns off.
  setTimeout(load, AWAKE_MS, "data-awake");

  // Most matches have no clock, and never load its script.
  var watcher = new MutationObserver(loadClock);
  function loadClock() {
    if (!holder.querySelector(".clock")) return;
    watcher.disconnect();
    load("data-clock");
  }
  watcher.observe(holder, { childList: true });
  loadClock();

  addEventListener("unhandledrejection", fail);
  addEventListener(
    "error",
    function (event) {
      var isOurs =
        (event.target instanceof HTMLScriptElement && event.target.type === "module") ||
        (event.filename || "").indexOf(location.origin) === 0;
      if (isOurs && !root.hasAttribute("data-basic")) fail();
    },
    true
  );
  // The last features that the modules need: Chromium has had both since 92, and Safari since 15.4.
  if (!("at" in Array.prototype && "HTMLDialogElement" in window)) fallBack("old");
})();
