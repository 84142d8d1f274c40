// @ts-check
// Once an event's match has ended, its page says where each side goes next.
import * as board from "../board.js";
import * as connection from "../connection.js";
import { ifUnreachable, request } from "../network.js";
import * as outbox from "../outbox.js";

const TIMEOUT_MS = 6000;
// Every table's result is news to every phone, so they must not all ask at once, nor often.
const SPREAD_MS = 1500;
const holder = /** @type {HTMLElement} */ (document.getElementById("whereabouts"));
// Only a league's page has this. Closing a league can stop a match that has not ended.
const leftOut = document.getElementById("left-out");
let isBehind = false;
let isAsking = false;
let dueTimer = 0;

/** @type {(answer: {response: Response, text: string}) => void} */
function show({ response, text }) {
  holder.innerHTML = text;
  if (leftOut) leftOut.hidden = !holder.querySelector("#closed");
  // In open play, time alone can seat a pair or end the session, and the server acts when it is next asked.
  const dueIn = Number(response.headers.get("Whereabouts"));
  clearTimeout(dueTimer);
  if (dueIn) dueTimer = setTimeout(fallBehind, dueIn + Math.random() * SPREAD_MS);
}

async function catchUp() {
  if (isAsking || !isBehind || !(board.state.isOver || leftOut)) return;
  [isBehind, isAsking] = [false, true];
  const answer = await request(`${board.url}whereabouts`, TIMEOUT_MS).catch(ifUnreachable);
  if (answer?.response.ok && answer.response.headers.has("Whereabouts")) show(answer);
  else isBehind ||= !answer || answer.response.status >= 500;
  await new Promise((resolve) => setTimeout(resolve, SPREAD_MS));
  isAsking = false;
  catchUp();
}

function fallBehind() {
  isBehind = true;
  catchUp();
}

board.onChange(() => board.state.isOver || holder.replaceChildren());
board.onChange(() => board.state.isOver && fallBehind());
outbox.onChange(() => board.state.isOver && fallBehind());
connection.onNews(() => setTimeout(fallBehind, Math.random() * SPREAD_MS));
fallBehind();
