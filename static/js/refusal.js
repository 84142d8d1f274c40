// When the server refuses an entry, the outbox stops and the scorer decides.
import * as board from "./board.js";
import { button, byId, element } from "./dom.js";
import { hold } from "./guard.js";
import { questionFor } from "./keypad/disagreements.js";
import { FIELDS, spoken } from "./keypad/hands.js";
import { trumpInWords, unitsOf } from "./keypad/questions.js";
import * as outbox from "./outbox.js";
import { phrase, phrase_in } from "./words.js";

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
    const again = choice({ label: phrase("Try again"), settled: [], replacements: [] });
    return show(phrase("These entries are not saved"), refusal.error, listOf(waiting), again, reload(phrase("Reload")), linkTo("/", phrase("Home")));
  }
  const { title, ways, versions, link } = questionFor(board.state, waiting, refusal.status, outbox.sentChanges());
  if (!title) return outbox.resolve(ways[0]);
  const content = versions ? compare(versions) : listOf(ways.at(-1).settled);
  const reason = ways.length > 2 ? `${refusal.error} ${phrase("If they are two different hands, keep both.")}` : refusal.error;
  show(title, reason, content, link && linkTo(board.url + link.path, link.words), ...ways.map(choice));
}

/** With null, the device has been let back in. */
export function showWithdrawal(reason) {
  if (!reason) return isWithdrawn && location.reload();
  isWithdrawn = true;
  const waiting = outbox.entries();
  const words = waiting.length ? `${reason} ${phrase("These entries are not saved:")}` : reason;
  show(phrase("This device cannot keep score"), words, listOf(waiting), reload(phrase("Watch the match")), linkTo("/", phrase("Home")));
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
      rows.set(label, Object.assign(rows.get(label) ?? ["–", theirs ? "–" : phrase("deleted")], { [column]: words }));
    }
  });
  const heading = element("tr", "", ...[phrase_in("a tap", "Entry"), phrase("Mine"), phrase("Theirs")].map((words) => element("th", "", words)));
  const differs = ([, cells]) => cells[0] !== cells[1] && !cells.includes("–");
  const lines = [...rows].sort((one, other) => differs(other) - differs(one)).map(([label, cells]) =>
    element("tr", differs([label, cells]) ? "differs" : "", element("th", "", label), ...cells.map((cell) => element("td", "", cell))),
  );
  return element("table", "", heading, ...lines);
}

function* linesOf(deal, hand) {
  for (const field of ["bids", "tricks"]) {
    for (const unit of unitsOf(board.state, { ...deal, order: [...new Set([...deal.order, ...board.state.players.keys()])] }, hand, field)) {
      const { name, value } = unit;
      if (value !== null) yield [field === "bids" ? phrase_in("heading of a row", "%(name)s bid", { name }) : phrase_in("heading of a row", "%(name)s took", { name }), spoken(value)];
    }
  }
  const names = (seats) => [seats].flat().map((seat) => board.state.players[seat]).join(", ");
  const wording = {
    dealer: names,
    trump: (trump) => trumpInWords(board.state, trump),
    out: names,
    plays_on: () => phrase("yes"),
    last: () => phrase("yes"),
    docked: (list) => list.map((tricks, side) => `${board.state.sideNames[side]} ${tricks}`).join(", "),
    renege: (side) => board.state.sideNames[side],
    adjustments: (list) => list.map((each) => `${board.state.sideNames[each.side]} ${each.points}`).join(", "),
  };
  const headings = {
    dealer: phrase("dealer"),
    cards: phrase("cards"),
    renege: phrase_in("mark", "renege"),
    trump: phrase("trump"),
    out: phrase_in("sat out", "out"),
    adjustments: phrase("adjustments"),
    plays_on: phrase("plays on"),
    docked: phrase("docked"),
    last: phrase_in("hand", "last"),
  };
  for (const field of FIELDS) {
    if (hand[field] != null) yield [headings[field], (wording[field] ?? String)(hand[field])];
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
