// Joins the keypad's logic to the page, the outbox and the clock. It moves on at once, and never waits.
import * as board from "../board.js";
import { byId } from "../dom.js";
import { guard } from "../guard.js";
import * as outbox from "../outbox.js";
import * as storage from "../storage.js";
import { hasAll, isComplete } from "./hands.js";
import * as moves from "./moves.js";
import { afterChange } from "./other-phones.js";
import { summaryOf } from "./questions.js";
import { FRESH, situationOf } from "./situation.js";
import { draw, setUpView } from "./view.js";

const draftSlot = () => `draft:${board.state.id}`;

let session = FRESH;
let drawn, timer, onDrawn, leavePast, reckon, drawScores;

/** Until this is called, the keypad knows only the server's scores. */
export function reckonWith(...given) {
  [reckon, drawScores] = given;
  redraw();
}

export const hasDraft = () => Boolean(situation().draft);

export function situation() {
  return situationOf({
    state: board.state,
    waiting: outbox.entries(),
    undoable: outbox.undoable(),
    isOffline: outbox.failures > 0,
    draft: storage.read(draftSlot()),
    reckon,
    session,
    at: Date.now(),
  });
}

export function redraw() {
  const before = drawn;
  drawn = situation();
  guard(before, drawn);
  if (drawn.isDraftSettled) storage.remove(draftSlot());
  draw(drawn);
  drawScores?.(drawn);
  onDrawn();
  clearTimeout(timer);
  const ends = [session.heldUntil, session.notice?.until].filter((end) => end > drawn.at);
  if (ends.length) timer = setTimeout(redraw, Math.min(...ends) - drawn.at + 1);
}

function take({ session: changes, entry, draft, concedes }) {
  session = { ...session, ...changes };
  if (entry) outbox.add(entry);
  if (draft) storage.write(draftSlot(), draft);
  if (draft && hasAll(draft.hand, "tricks")) navigator.vibrate?.(80);
  if (draft === null) {
    storage.remove(draftSlot());
    leavePast();
  }
  redraw();
  if (concedes !== undefined) Object.assign(byId("concede"), { value: concedes }).click();
}

/** Each move, as something that the scorer does. */
export const actions = {};

export function addMoves(more) {
  for (const [name, move] of Object.entries(more)) {
    actions[name] = (...details) => {
      const step = move(situation(), ...details);
      take({ ...step, session: { notice: null, ...step.session } });
    };
  }
}

/** The hands that these entries touch, in words. */
export function summaries(entries) {
  const touched = situation().deals.filter((deal) => entries.some((entry) => entry.hand?.key === deal.hand.key));
  return touched.map((deal) => ({ key: isComplete(deal, deal.hand) ? deal.hand.key : null, words: summaryOf(board.state, deal, deal.hand) }));
}

export function start(afterDrawing, closePastHand) {
  [onDrawn, leavePast] = [afterDrawing, closePastHand];
  addMoves(moves);
  setUpView(actions);
  redraw();
  const heardFromElsewhere = () => take(drawn.state.id === board.state.id || !board.state.isLocal ? afterChange(drawn, situation()) : { session: FRESH });
  board.onChange(heardFromElsewhere);
  outbox.onChange(heardFromElsewhere);
}
