// @ts-check
// Turns the projector's pages. The server has cut them, and each part of the screen turns its own.
(function () {
  var TURN_MS = 10000;
  var SMALLEST_ON_ONE_LINE = 0.6;
  var holder = byId("board");
  // Django's catalogue, which an English page does not load.
  var gettext = /** @type {{gettext?: (code: string) => string}} */ (window).gettext || String;
  var phase = "";
  /** @type {Record<string, string>} The key of the page that each part is showing. */
  var places = {};
  var isHeld = false;
  var timer = 0;

  /** @param {string} id */
  function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  /** @type {(within: Element, selector: string) => HTMLElement[]} */
  function all(within, selector) {
    return Array.prototype.slice.call(within.querySelectorAll(selector));
  }

  /** @type {(element: Element, name: string) => string} */
  function data(element, name) {
    return element.getAttribute("data-" + name) || "";
  }

  /** @type {(part: HTMLElement, step: number) => void} */
  function turnPart(part, step) {
    var pages = all(part, "section");
    var keys = pages.map(function (page) {
      return data(page, "key");
    });
    var at = (Math.max(0, keys.indexOf(places[data(part, "part")])) + step + keys.length) % keys.length;
    places[data(part, "part")] = keys[at];
    pages.forEach(function (page, index) {
      page.hidden = index !== at;
    });
    // Set from here because the content security policy allows no style in the board.
    pages[at].style.fontSize = data(pages[at], "size") + "rem";
    pages[at].style.setProperty("--across", data(pages[at], "across"));
    pages[at].style.setProperty("--down", data(pages[at], "down"));
    pages[at].style.setProperty("--pitch", data(pages[at], "pitch") + "em");
    if (pages.length > 1) byId("hold").hidden = false;
    if (pages.length > 1 && data(part, "part") === "main") {
      byId("turner").hidden = false;
      byId("page-number").textContent = gettext("Page %(number)s of %(pages)s")
        .replace("%(number)s", String(at + 1))
        .replace("%(pages)s", String(pages.length));
    }
  }

  /** All are measured before any is changed, so that a slow television lays the page out only twice. */
  function fitLines() {
    var lines = all(holder, ".top .fit, section:not([hidden]) .fit");
    lines.forEach(function (line) {
      line.style.fontSize = "";
      line.className = "fit";
    });
    var range = document.createRange();
    var shares = lines.map(function (line) {
      range.selectNodeContents(line);
      var box = line.getBoundingClientRect();
      return box.width / Math.max(range.getBoundingClientRect().right - box.left, line.scrollWidth - 1);
    });
    lines.forEach(function (line, at) {
      if (shares[at] < SMALLEST_ON_ONE_LINE) line.className = "fit is-wrapped";
      else if (shares[at] < 0.9999) line.style.fontSize = 0.96 * shares[at] + "em";
    });
  }

  /** @param {number} step */
  function show(step) {
    byId("turner").hidden = byId("hold").hidden = true;
    all(holder, "[data-part]").forEach(function (part) {
      turnPart(part, step);
    });
    fitLines();
  }

  function wait() {
    clearTimeout(timer);
    if (!isHeld) timer = setTimeout(turn, TURN_MS, 1);
  }

  /** @param {number} step */
  function turn(step) {
    show(step);
    wait();
  }

  /** @param {boolean} is */
  function hold(is) {
    isHeld = is;
    byId("hold").textContent = isHeld ? gettext("Resume") : gettext("Hold");
    wait();
  }

  /** A new score leaves the pages as they are. A new draw, or its end, starts from the first. */
  function takeBoard() {
    var now = data(all(holder, ".screen")[0], "phase");
    if (now !== phase) {
      phase = now;
      places = {};
      hold(false);
    }
    show(0);
  }

  holder.onclick = byId("later").onclick = function () {
    turn(1);
  };
  byId("earlier").onclick = function () {
    turn(-1);
  };
  byId("hold").onclick = function () {
    hold(!isHeld);
  };
  // A presenter's clicker sends the last two.
  addEventListener("keydown", function (event) {
    var step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 }[event.key];
    if (step && !event.altKey && !event.ctrlKey && !event.metaKey) turn(step);
  });
  byId("fill-screen").hidden = !document.fullscreenEnabled;
  byId("fill-screen").onclick = function (event) {
    event.preventDefault();
    all(document.body, ".menu")[0].removeAttribute("open");
    document.documentElement.requestFullscreen().catch(function () {});
  };
  addEventListener("resize", fitLines);
  addEventListener("clock", fitLines);
  new MutationObserver(takeBoard).observe(holder, { childList: true });
  takeBoard();
})();
