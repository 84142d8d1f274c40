// @ts-check
// Counts the board's clock down by the server's time, since no two phones agree on their own.
(function () {
  var TICK_MS = 250;
  var RESET_MS = 60000;
  var STORED_AS = "scorekeeper:server-ahead";
  var holder = /** @type {HTMLElement} */ (document.getElementById("board"));
  // Django's catalogue, which an English page does not load.
  var gettext = /** @type {{gettext?: (code: string) => string}} */ (window).gettext || String;
  var root = document.documentElement;
  var serverAhead = Number.NaN;
  var lastTick = Date.now();

  function askTheTime() {
    var request = new XMLHttpRequest();
    var askedAt = Date.now();
    request.open("HEAD", holder.getAttribute("data-url") + "board?at=" + askedAt);
    request.timeout = 4000;
    request.onloadend = function () {
      var told = Number(request.getResponseHeader("Server-Time"));
      try {
        // With no network, the last answer is the best there is.
        if (told) serverAhead = told - (askedAt + Date.now()) / 2;
        if (told) localStorage.setItem(STORED_AS, String(serverAhead));
        else if (!isKnown()) serverAhead = Number(localStorage.getItem(STORED_AS) || Number.NaN);
      } catch (_blocked) {
        // It is then known only for as long as this page is open.
      }
      if (!isKnown()) setTimeout(askTheTime, 2000);
    };
    request.send();
  }

  function isKnown() {
    return Math.abs(serverAhead) >= 0;
  }

  function tick() {
    // The device has slept, or its time has been set.
    if (!document.hidden && Math.abs(Date.now() - lastTick) > 3000) askTheTime();
    if (!document.hidden) lastTick = Date.now();
    var clock = holder.querySelector(".clock");
    var ends = Number(clock && clock.getAttribute("data-ends"));
    if (ends && !isKnown()) return;
    var left = ends ? ends - Date.now() - serverAhead : Number(clock ? clock.getAttribute("data-left") : 1);
    var seconds = Math.ceil(left / 1000);
    var words =
      left > 0 ? Math.floor(seconds / 60) + ":" + String(100 + (seconds % 60)).slice(1) : gettext("Time is up");
    var face = clock && clock.firstElementChild;
    if (face && face.textContent !== words) face.textContent = words;
    var state = !clock ? "" : left <= 0 ? "up" : ends ? "running" : "stopped";
    if (root.getAttribute("data-clock") !== state) {
      root.setAttribute("data-clock", state);
      dispatchEvent(new Event("clock"));
      // Open play closes when its server is next asked anything, and a projector may be all that is open.
      if (state === "up" && holder.querySelector(".event")) setTimeout(askTheTime, 1000);
    }
  }

  askTheTime();
  setInterval(askTheTime, RESET_MS);
  setInterval(tick, TICK_MS);
  // A new board has the clock as it was first set, which must never be seen.
  new MutationObserver(tick).observe(holder, { childList: true });
})();
