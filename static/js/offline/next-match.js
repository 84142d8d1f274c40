// @ts-check
// A match as it begins, with no server to begin it. No DOM, storage or clock.
import { dealsOf } from "../keypad/hands.js";

/** @type {(players: string[], sides: number[][], given?: string[]) => string[]} */
const namesOfSides = (players, sides, given = []) =>
  sides.map((seats, side) => given[side] || seats.map((seat) => players[seat]).join(" & "));

/** Names on a board are wrapped in direction marks, which are no part of them. */
export const bare = (/** @type {string} */ name) => name.replace(/[\u2068\u2069]/g, "");

/**
 * `counted` are the hands that the finished match counted.
 * @type {(state: State, counted: Hand[], swap: boolean) => Begun["match"]}
 */
export function rematchOf(state, counted, swap) {
  const [players, sideNames] = [state.players.map(bare), state.sideNames.map(bare)];
  const { dealer } = dealsOf(state, counted).pop() ?? { dealer: 0 };
  const plain = namesOfSides(players, state.sides);
  const given = sideNames.map((name, side) => (name === plain[side] ? "" : name));
  if (!swap) return { players, first_dealer: dealer, side_names: given.some(Boolean) ? given : [] };
  const ring = seatsThatMove(players);
  const moved = players.map((name, seat) =>
    ring.includes(seat) ? players[ring[(ring.indexOf(seat) + 1) % ring.length]] : name,
  );
  return { players: moved, first_dealer: moved.indexOf(players[dealer]), side_names: [] };
}

/** @type {(players: string[]) => number[]} */
function seatsThatMove(players) {
  if (players.length > 4) return [3, 1, 2, 5, 4];
  const others = [1, 2, 3].sort((one, other) => (players[one] < players[other] ? -1 : 1));
  return [2, others[(others.indexOf(2) + 1) % 3]];
}

/** @type {(begun: Begun, list: PriceList, title: string) => State} */
export function stateOf({ id, prices, match }, list, title) {
  const zeros = list.state.sides.map(() => 0);
  const fresh = { hands: [], deletedKeys: [], firstNumber: 1, partings: {}, isOver: false, ended: null, version: 0 };
  return {
    ...{
      ...list.state,
      ...fresh,
      id,
      prices,
      title,
      nextPrices: null,
      url: "",
      changedAt: 0,
      build: "",
      isLocal: true,
    },
    players: match.players,
    sideNames: namesOfSides(match.players, list.state.sides, match.side_names),
    firstDealer: match.first_dealer,
    opening: { totals: zeros, bags: zeros },
    totals: zeros,
  };
}
