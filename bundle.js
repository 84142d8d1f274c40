// @ts-check
// Joins the keypad's modules into one file for each page: on a bad connection, every import is a round trip.
// The result is committed, so that installing needs no Node. A test compares sources.json with the modules.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["static/js/score.js", "static/js/events/score.js"],
  outdir: "static/bundles",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome92", "safari15.4"],
  banner: { js: "// Made from static/js/ by `npm run bundle`." },
  metafile: true,
});

/** @type {(path: string) => string} */
const digestOf = (path) => createHash("sha256").update(readFileSync(path, "utf8").replaceAll("\r", "")).digest("hex");
const sources = Object.keys(metafile.inputs).map((path) => [path, digestOf(path).slice(0, 12)]);
writeFileSync("static/bundles/sources.json", `${JSON.stringify(Object.fromEntries(sources.sort()), null, 2)}\n`);
