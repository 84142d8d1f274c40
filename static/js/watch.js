// A viewer's page.
import { announce } from "./announcing.js";
import { behaveLikeAnApp, reloadIfUpgraded } from "./app-shell.js";
import * as board from "./board.js";
import * as connection from "./connection.js";
import { byId } from "./dom.js";
import * as handPanel from "./hand-panel.js";
import { dealsOf } from "./keypad/hands.js";
import { sendLeftovers } from "./leftovers.js";
import { drawOwnLine } from "./own-line.js";
import { GONE, showNote, showStatus, staleNote } from "./status.js";
import { phrase, phrase_in } from "./words.js";

const STATUS = { connecting: phrase("Connecting"), live: phrase("Live"), stale: phrase("Not live"), gone: phrase_in("link", "Closed") };

const isLeftBehind = () => board.state?.url === board.url && board.state.onward === "begun";

function showHealth() {
  const { health } = connection;
  showStatus(health === "live" && isLeftBehind() ? phrase("Earlier match") : STATUS[health], health !== "live");
  showNote({ stale: staleNote(), gone: GONE }[health] ?? "");
}

/** Only a page that sees the next match begin. Whoever opens the link later has come for this result. */
function followTable(before) {
  if (isLeftBehind() && before.onward !== "begun") location.replace(`${board.url}next/${location.pathname.endsWith("/tv/") ? "?tv" : ""}`);
}

function followPlay() {
  for (const follow of [announce, drawOwnLine]) follow(() => dealsOf(board.state, board.state.hands));
}

// Back restores the page as it was left, with the name that was said before. Only the server can read the new one.
let hasLeftToSayName = false;
addEventListener("click", ({ target }) => (hasLeftToSayName ||= Boolean(target.closest("a[href$='/me/']"))));
addEventListener("pageshow", () => hasLeftToSayName && connection.onHealth(() => connection.health === "live" && location.reload()));

followPlay();
board.onChange(followPlay);
board.onChange(followTable);
board.onChange(() => board.state && byId("current-match")?.setAttribute("href", board.state.url));
connection.connect(showHealth);
handPanel.setUp();
behaveLikeAnApp();
board.onChange(reloadIfUpgraded);
showHealth();
sendLeftovers();
// Only on opening: at the last hand, a whole audience would ask at once.
if (board.state?.isOver) import("./rating-moves.js").then((moves) => moves.showRatingMoves(), () => {});
