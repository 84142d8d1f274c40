// When the server refuses an entry, the outbox stops and the scorer decides.
import * as board from "./board.js";
import { button, byId, element } from "./dom.js";
import { hold } from "./guard.js";
import { questionFor } from "./keypad/disagreements.js";
import { FIELDS, spoken } from "./keypad/hands.js";
import { unitsOf } from "./keypad/questions.js";
import * as outbox from "./outbox.js";

const dialog = byId("refusal");
let shownId = null;
let isWithdrawn = false;

// It stays until it is answered: nothing more can be saved meanwhile.
dialog.addEventListener("close", () => (outbox.refusal || isWithdrawn) && !dialog.open && dialog.showModal());

export function showRefusal() {
  const { refusal } = outbox;
  if (refusal?.id === shownId || isWithdrawn) return;
  shownId = refusal?.id;
  if (!refusal && dialog.open) hold();
  if (!refusal) return dialog.close();
  const waiting = outbox.entries();
  if (![409, 422].includes(refusal.status)) {
    const again = choice({ label: "Try again", settled: [], replacements: [] });
    return show("These entries are not saved", refusal.error, listOf(waiting), again, reload("Reload"), linkTo("/", "Home"));
  }
  const { title, ways, versions, link } = questionFor(board.state, waiting, refusal.status, outbox.sentChanges());
  if (!title) return outbox.resolve(ways[0]);
  const content = versions ? compare(versions) : listOf(ways.at(-1).settled);
  const reason = ways.length > 2 ? `${refusal.error} If they are two different hands, keep both.` : refusal.error;
  show(title, reason, content, link && linkTo(board.url + link.path, link.words), ...ways.map(choice));
}

/** With null, the device has been let back in. */
export function showWithdrawal(reason) {
  if (!reason) return isWithdrawn && location.reload();
  isWithdrawn = true;
  const waiting = outbox.entries();
  const words = waiting.length ? `${reason} These entries are not saved:` : reason;
  show("No longer keeping score", words, listOf(waiting), reload("Watch the match"), linkTo("/", "Home"));
}

function choice(way) {
  return button("", () => ((shownId = null), outbox.resolve(way)), way.label);
}

const reload = (words) => button("", () => location.reload(), words);
const linkTo = (href, words) => Object.assign(element("a", "button", words), { href });

function compare({ deal, mine, theirs }) {
  const rows = new Map();
  [mine, theirs].forEach((hand, column) => {
    for (const [label, words] of hand ? linesOf(deal, hand) : []) {
      rows.set(label, Object.assign(rows.get(label) ?? ["–", theirs ? "–" : "deleted"], { [column]: words }));
    }
  });
  const heading = element("tr", "", ...["Entry", "Mine", "Theirs"].map((words) => element("th", "", words)));
  const differs = ([, cells]) => cells[0] !== cells[1] && !cells.includes("–");
  const lines = [...rows].sort((one, other) => differs(other) - differs(one)).map(([label, cells]) =>
    element("tr", differs([label, cells]) ? "differs" : "", element("th", "", label), ...cells.map((cell) => element("td", "", cell))),
  );
  return element("table", "", heading, ...lines);
}

function* linesOf(deal, hand) {
  for (const [field, verb] of [["bids", "bid"], ["tricks", "took"]]) {
    for (const unit of unitsOf(board.state, { ...deal, order: [...new Set([...deal.order, ...board.state.players.keys()])] }, hand, field)) {
      if (unit.value !== null) yield [`${unit.name} ${verb}`, spoken(unit.value)];
    }
  }
  const names = (seats) => [seats].flat().map((seat) => board.state.players[seat]).join(", ");
  const wording = {
    dealer: names,
    out: names,
    plays_on: () => "yes",
    last: () => "yes",
    docked: (list) => list.map((tricks, side) => `${board.state.sideNames[side]} ${tricks}`).join(", "),
    renege: (side) => board.state.sideNames[side],
    adjustments: (list) => list.map((each) => `${board.state.sideNames[each.side]} ${each.points}`).join(", "),
  };
  for (const field of FIELDS) {
    if (hand[field] != null) yield [field.replace("_", " "), (wording[field] ?? String)(hand[field])];
  }
}

function listOf(entries) {
  return element("ul", "", ...entries.map((entry) => element("li", "", entry.words)));
}

function show(title, reason, content, ...buttons) {
  const [heading, paragraph, versions, actions] = dialog.children;
  heading.textContent = title;
  paragraph.textContent = reason;
  versions.replaceChildren(content);
  versions.hidden = !content.textContent;
  actions.replaceChildren(...buttons.filter(Boolean));
  hold();
  if (!dialog.open) dialog.showModal();
  versions.scrollTop = 0;
}
