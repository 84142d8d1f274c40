// The set-up screen. The server redraws it when the game changes; nothing typed meanwhile is lost.
import { byId } from "./dom.js";

const RETRY_MS = 2000;
const form = byId("set-up");
const seats = () => [...form.querySelectorAll(".seat input")];
const editedSinceAsked = new Map();
let openFolds = [];
let retry;

form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

function showNames() {
  const names = seats().map((seat) => seat.value.trim() || seat.placeholder);
  [...(form.elements.first_dealer?.options ?? [])].forEach((option, seat) => (option.text = names[seat]));
  seats().forEach((seat, index) => (seat.enterKeyHint = index < names.length - 1 ? "next" : "done"));
  for (const known of form.querySelectorAll("[data-player]")) {
    known.setAttribute("aria-pressed", names.includes(known.dataset.player));
  }
}

const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");

function edited(field) {
  editedSinceAsked.set(field.id, field[stateOf(field)]);
  showNames();
}

form.addEventListener("input", ({ target }) => {
  if (target.id && target.type !== "radio") edited(target);
  if ((target.type === "text" && target.name.startsWith("rule_")) || target.closest("[data-annotates]")) form.dispatchEvent(new Event("annotate"));
});

form.addEventListener("change", ({ target }) => {
  if (["text", "textarea", "date"].includes(target.type) || ["first_dealer", "usual_table"].includes(target.name) || target.name.includes("__")) return;
  editedSinceAsked.clear();
  form.dispatchEvent(new Event("redraw"));
});

form.addEventListener("click", ({ target, detail }) => {
  // Arrow keys also "click" a radio button, and their user is still choosing.
  if (target.name === "preset" && detail) byId("presets").open = false;
  if (target.name === "preset") byId("presets").querySelector("summary b").textContent = target.labels[0].querySelector("b").textContent;
  if (target.id === "reset-rules") editedSinceAsked.clear();
  if (!target.dataset.player) return;
  const taken = seats().find((seat) => seat.value.trim() === target.dataset.player);
  const seat = taken ?? seats().find((each) => !each.value.trim());
  if (!seat) return;
  seat.value = taken ? "" : target.dataset.player;
  edited(seat);
});

form.addEventListener("keydown", (event) => {
  const index = seats().indexOf(event.target);
  if (event.key !== "Enter" || index < 0 || event.isComposing) return;
  event.preventDefault();
  (seats()[index + 1] ?? byId("start")).focus();
});

// The pairs' fields are labelled with their players' names, which may have been typed since.
form.addEventListener("click", ({ target }) => {
  if (target.closest("#extras:not([open]) > summary")) form.dispatchEvent(new Event("redraw"));
});

// Or the rows would go on showing other rules than those that Start would send.
form.addEventListener("htmx:sendError", () => {
  clearTimeout(retry);
  retry = setTimeout(() => form.dispatchEvent(new Event("redraw")), RETRY_MS);
});

form.addEventListener("htmx:beforeSwap", () => {
  openFolds = [...form.querySelectorAll("details[open]")].map((fold) => fold.id);
});

// A number that is typed redraws nothing, but can give another rule its meaning, or take it away.
form.addEventListener("htmx:oobAfterSwap", () => {
  const idle = byId("idle-rules").dataset.names.split(" ");
  for (const field of form.querySelectorAll("#house-rules [id^=id_rule_]:is(input, select, textarea)")) field.closest(".field").hidden = idle.includes(field.name);
  for (const fold of form.querySelectorAll(".fold")) fold.hidden = !fold.querySelector(".field:not([hidden])");
});

form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "choices") return;
  openFolds.forEach((id) => (byId(id).open = true));
  const undone = [...editedSinceAsked].map(([id, state]) => [byId(id), state]).filter(([field, state]) => field && field[stateOf(field)] !== state);
  for (const [field, state] of undone) field[stateOf(field)] = state;
  showNames();
  // Notes that are on their way are about the screen that has gone, and those just drawn lack what was typed since.
  htmx.trigger("#annotator", "htmx:abort");
  if (undone.length) form.dispatchEvent(new Event("annotate"));
});

showNames();
