// @ts-check
// Lays a recap out as a picture. Each step takes the height at which it begins, and returns where it ended.
// It is drawn here, and not by the server, because a browser has the fonts and can shape any script.
import { counted, phrase } from "../../words.js";
import { Pen } from "./pen.js";

/**
 * As scorekeeper/statistics/pages/recap.py gives them.
 * @typedef {{players: string[], total: string, fate: "won" | "drawn" | "lost"}} Side
 * @typedef {Record<"place" | "name" | "played" | "won" | "share" | "difference" | "rating" | "change", string>} Row
 * @typedef {{game: string, results: Side[][], moreResults: string, heading: string, rows: Row[], note: string}} Part
 * @typedef {{title: string, date: string, parts: Part[], headings: Headings}} Recap
 * @typedef {"played" | "won" | "share" | "difference"} Figure
 * @typedef {Record<Figure | "rating", string>} Headings
 */

const WIDTH = 1080;
const EDGE = 48;
const [LEFT, RIGHT] = [EDGE + 32, WIDTH - EDGE - 32];
const ROW = 68;
const FELT = { ground: "#123f2e", card: "#1b5540", ink: "#f4f0e4", muted: "#b4cbbd", gold: "#f2c257" };
const PAPER = { ground: "#f7f3ea", line: "#e4dece", ink: "#15211b", muted: "#55635b", up: "#14703f", down: "#b3261e" };
/** @type {[Figure, number][]} Each figure, and its right edge. */
const COLUMNS = [
  ["played", 500],
  ["won", 585],
  ["share", 685],
  ["difference", 805],
];
const RATING_EDGE = 920;

/** @param {Recap} recap */
export function pictureOf(recap) {
  const canvas = document.createElement("canvas");
  const pen = new Pen(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
  // The first drawing only finds the height.
  Object.assign(canvas, { width: WIDTH, height: draw(pen, recap) });
  pen.box(0, 0, WIDTH, canvas.height, FELT.ground);
  draw(pen, recap);
  return canvas;
}

/** @param {Pen} pen @param {Recap} recap */
function draw(pen, { title, date, parts, headings }) {
  pen.spade(RIGHT - 70, 62, 100, FELT.gold);
  pen.write(title, EDGE, 92, { size: 64, weight: 700, colour: FELT.ink, width: RIGHT - EDGE - 100 });
  pen.write(date, EDGE, 156, { size: 34, colour: FELT.muted });
  const bottom = parts.reduce((top, part) => drawTable(pen, part, headings, drawResults(pen, part, top)), 210);
  pen.write("Scorekeeper", WIDTH / 2, bottom + 14, { size: 24, weight: 600, colour: FELT.muted, align: "center" });
  return bottom + 60;
}

/** @param {Pen} pen @param {Part} part @param {number} top */
function drawResults(pen, { game, results, moreResults }, top) {
  pen.write(game.toUpperCase(), EDGE, top + 26, { size: 30, weight: 700, colour: FELT.gold });
  pen.write(moreResults, WIDTH - EDGE, top + 26, { size: 26, colour: FELT.muted, align: "right" });
  return results.reduce((y, sides) => (sides.length === 2 ? drawDuel : drawField)(pen, sides, y) + 12, top + 62) + 12;
}

/** @param {Side} side */
const lookOf = ({ fate }) => (fate === "lost" ? { colour: FELT.ink } : { colour: FELT.gold, weight: 700 });

/**
 * A pair that is too long for one line gets two, so that neither name is lost.
 * @param {Pen} pen @param {Side} side @param {number} x @param {number} y @param {import("./pen.js").Style} style
 */
function drawNames(pen, { players }, x, y, style) {
  const together = players.join(" & ");
  const fits = players.length === 1 || pen.measure(together, style) <= (style.width ?? WIDTH);
  if (fits) return pen.write(together, x, y, style);
  const size = 0.75 * style.size;
  for (const [line, name] of players.entries()) pen.write(name, x, y + (line - 0.5) * 1.1 * size, { ...style, size });
}

/** @param {Pen} pen @param {Side[]} sides @param {number} top */
function drawDuel(pen, [first, second], top) {
  const [middle, y] = [WIDTH / 2, top + 44];
  const isDraw = first.fate === "drawn";
  const gap = isDraw ? 48 : 22;
  pen.box(EDGE, top, WIDTH - 2 * EDGE, 88, FELT.card, 20);
  drawNames(pen, first, LEFT, y, { size: 36, width: 310, ...lookOf(first) });
  drawNames(pen, second, RIGHT, y, { size: 36, width: 310, align: "right", ...lookOf(second) });
  const between = isDraw ? phrase("drew") : first.total ? "–" : counted("beat", "beat", first.players.length);
  pen.write(between, middle, y, {
    size: 28,
    colour: FELT.muted,
    align: "center",
    width: first.total ? 2 * gap - 8 : 260,
  });
  pen.write(first.total, middle - gap, y, { size: 42, width: 140 - gap, align: "right", ...lookOf(first) });
  pen.write(second.total, middle + gap, y, { size: 42, width: 140 - gap, ...lookOf(second) });
  return top + 88;
}

/** Three sides or more, three to a line. @param {Pen} pen @param {Side[]} sides @param {number} top */
function drawField(pen, sides, top) {
  const [line, gap] = [56, 56];
  const width = (RIGHT - LEFT - 2 * gap) / 3;
  const height = 32 + line * Math.ceil(sides.length / 3);
  pen.box(EDGE, top, WIDTH - 2 * EDGE, height, FELT.card, 20);
  sides.forEach((side, place) => {
    const [x, y] = [LEFT + (place % 3) * (width + gap), top + 44 + line * Math.floor(place / 3)];
    const style = { size: 34, ...lookOf(side) };
    const total = side.total || { won: phrase("won"), drawn: phrase("drawn"), lost: "" }[side.fate];
    drawNames(pen, side, x, y, { ...style, width: width - pen.measure(total, style) - 12 });
    pen.write(total, x + width, y, { ...style, align: "right" });
  });
  return top + height;
}

/** @param {Pen} pen @param {Part} part @param {Headings} headings @param {number} top */
function drawTable(pen, { heading, rows, note }, headings, top) {
  if (!rows.length) return top;
  const [first, small] = [top + 132, { size: 24, colour: PAPER.muted }];
  const last = first + ROW * rows.length;
  pen.box(EDGE, top, WIDTH - 2 * EDGE, last + 68 - top, PAPER.ground, 24);
  pen.write(heading, LEFT, top + 52, { size: 38, weight: 700, colour: PAPER.ink, width: RIGHT - LEFT });
  for (const [figure, x] of COLUMNS)
    pen.write(headings[figure], x, first - 24, { ...small, align: "right", width: 80 });
  if (rows[0].rating) pen.write(headings.rating, RATING_EDGE, first - 24, { ...small, align: "right", width: 104 });
  for (const [place, row] of rows.entries()) drawRow(pen, row, first + ROW * place);
  pen.box(LEFT, last, RIGHT - LEFT, 2, PAPER.line);
  pen.write(note, LEFT, last + 34, { ...small, width: RIGHT - LEFT });
  return last + 68 + 32;
}

/** @param {Pen} pen @param {Row} row @param {number} top */
function drawRow(pen, row, top) {
  const [y, colour] = [top + ROW / 2, row.place ? PAPER.ink : PAPER.muted];
  pen.box(LEFT, top, RIGHT - LEFT, 2, PAPER.line);
  if (row.place === "1") pen.box(LEFT, y - 22, 44, 44, FELT.gold, 22);
  pen.write(row.place || "–", LEFT + 22, y, { size: 28, weight: 700, colour, align: "center" });
  pen.write(row.name, LEFT + 62, y, { size: 34, weight: 700, colour, width: 280 });
  for (const [figure, x] of COLUMNS) {
    pen.write(row[figure], x, y, { size: 30, colour, align: "right", width: figure === "difference" ? 110 : 80 });
  }
  pen.write(row.rating, RATING_EDGE, y, { size: 34, weight: 700, colour, align: "right", width: 104 });
  const moved = row.change.startsWith("+") ? PAPER.up : PAPER.down;
  pen.write(row.change, RIGHT, y, { size: 26, weight: 700, colour: moved, align: "right", width: 72 });
}
