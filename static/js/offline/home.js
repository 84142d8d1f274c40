// @ts-check
// The home page with no network: the evening's unsent matches, and a new one.
import { element, say } from "../dom.js";
import { entriesOf } from "../queue.js";
import * as storage from "../storage.js";
import { counted, phrase, timeOf } from "../words.js";
import { begin } from "./begun.js";
import { bare } from "./next-match.js";
import { keepList, keptLists, listAt, titleOf } from "./price-lists.js";

const LONGEST_NAME = 40;
const form = /** @type {HTMLFormElement} */ (document.getElementById("offline-start"));
const [rules, seats, dealer] = form.querySelectorAll("select");
const [names, error] = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("#offline-names, #offline-error")]);
/** @type {string[]} The evening's next match is most likely theirs too. */
const lastPlayers = unsentMatches()[0]?.players ?? [];
const fields = () => [...names.querySelectorAll("input")];
const typed = () =>
  fields()
    .slice(0, Number(seats.value))
    .map((field) => field.value.trim().replace(/\s+/g, " ") || field.placeholder);

/** The latest first. */
function unsentMatches() {
  /** @type {Begun[]} */
  const begun = storage.keys("begun:").map((key) => storage.read(key));
  const local = begun
    .filter((each) => !each.known)
    .map(({ id, at, prices, match }) => ({
      at,
      list: listAt(prices),
      players: match.players,
      href: `${form.action}#${id}`,
    }));
  const handles = new Set(storage.keys("outbox:").map((key) => key.split(":")[1]));
  const served = [...handles].flatMap((handle) => {
    const { page, players, at = 0 } = entriesOf(handle)[0];
    return page && !begun.some((each) => each.id === handle) ? [{ at, list: undefined, players, href: page }] : [];
  });
  return [...local, ...served].sort((one, other) => other.at - one.at);
}

async function listUnsent() {
  const items = unsentMatches().map(async ({ at, list, players, href }) => {
    const [title, time] = [list ? titleOf(list) : phrase("A match with unsent entries"), timeOf(new Date(at))];
    const words = [element("b", "", title), element("small", "", `${players.join(", ")} · ${time}`)];
    // Without a copy of its page, a link would only lead back here.
    const row = (await window.caches?.match(href, { ignoreVary: true }))
      ? Object.assign(element("a", "", ...words), { href })
      : element("div", "", ...words, element("small", "", phrase("It will open when the connection is back.")));
    return element("li", "", row);
  });
  document.getElementById("unsent-matches")?.replaceChildren(...(await Promise.all(items)));
}

/** @type {(select: HTMLSelectElement, choices: [string, string][], otherwise?: string) => void} */
function offer(select, choices, otherwise = "") {
  const before = [select.value, otherwise].find((value) => choices.some(([each]) => each === value));
  select.replaceChildren(...choices.map(([value, words]) => new Option(words, value, false, value === before)));
}

/** @type {(games: Map<string, {url: string, list: PriceList}[]>) => void} */
function redraw(games) {
  const counts = (games.get(rules.value) ?? []).map(({ list }) => String(list.seats));
  offer(
    seats,
    counts.map((count) => [count, count]),
    counts.includes(String(lastPlayers.length)) ? String(lastPlayers.length) : "4",
  );
  for (let seat = fields().length; seat < Number(seats.value); seat++) {
    const [id, placeholder] = [`offline-name-${seat}`, phrase("Player %(number)s", { number: seat + 1 })];
    const value = bare(lastPlayers[seat] ?? "");
    const label = Object.assign(element("label", "", placeholder), { htmlFor: id });
    names.append(
      element(
        "div",
        "field",
        label,
        Object.assign(element("input"), { id, placeholder, value, autocomplete: "off", dir: "auto" }),
      ),
    );
  }
  for (const [seat, field] of fields().entries())
    field.parentElement?.toggleAttribute("hidden", seat >= Number(seats.value));
  offer(
    dealer,
    typed().map((name, seat) => [String(seat), name]),
  );
}

/** @type {(players: string[]) => [number, string] | undefined} The server must be able to take them later. */
function faultIn(players) {
  const folded = players.map((name) =>
    name
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .toUpperCase()
      .toLowerCase(),
  );
  for (const [seat, name] of players.entries()) {
    if ([...name].length > LONGEST_NAME)
      return [
        seat,
        counted("Keep a name to %(count)s character.", "Keep a name to %(count)s characters.", LONGEST_NAME),
      ];
    if (!/[^\p{C}\p{Z}\p{M}]/u.test(name)) return [seat, phrase("Nothing in that name can be seen. Type it again.")];
    if (folded.indexOf(folded[seat]) < seat)
      return [seat, phrase("Two players are called %(name)s. Add an initial to one.", { name })];
  }
}

async function offerNewMatch() {
  /** @type {Record<string, PriceList>} */
  const presets = await fetch(String(form.dataset.presets))
    .then((response) => response.json())
    .catch(() => ({}));
  /** @type {Map<string, {url: string, list: PriceList}[]>} */
  const games = new Map();
  for (const [place, each] of keptLists()
    .filter(({ url }) => !presets[url])
    .entries()) {
    const title = phrase("Our %(game)s", { game: titleOf(each.list) });
    games.set(games.has(title) ? `${title} (${place + 1})` : title, [each]);
  }
  for (const [url, list] of Object.entries(presets))
    games.set(titleOf(list), [...(games.get(titleOf(list)) ?? []), { url, list }]);
  if (!games.size) return;
  offer(
    rules,
    [...games.keys()].map((title) => [title, title]),
  );
  redraw(games);
  form.hidden = false;
  form.onchange = () => redraw(games);
  form.onsubmit = (event) => {
    event.preventDefault();
    const chosen = games.get(rules.value)?.find(({ list }) => list.seats === Number(seats.value));
    const [seat, fault] = faultIn(typed()) ?? [0, ""];
    say(error, fault);
    error.hidden = !fault;
    if (fault || !chosen) return fields()[seat].focus();
    form.onsubmit = (again) => again.preventDefault();
    keepList(chosen.url, chosen.list);
    const { id } = begin(chosen.list, chosen.url, {
      players: typed(),
      first_dealer: Number(dealer.value),
      side_names: [],
    });
    location.assign(`${form.action}#${id}`);
  };
}

listUnsent();
offerNewMatch();
addEventListener("pageshow", (event) => event.persisted && location.reload());
