// @ts-check
// Joins the keypad's modules, and its styles, into one file for each page:
// on a bad connection, every import is a round trip.
// The result is committed, so that installing needs no Node. A test compares sources.json with the modules.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const common = { outdir: "static/bundles", bundle: true, charset: "utf8", metafile: true };
const scripts = await build({
  ...common,
  entryPoints: ["static/js/score.js", "static/js/events/score.js"],
  minify: true,
  format: "esm",
  target: ["chrome92", "safari15.4"],
  banner: { js: "// Made from static/js/ by `npm run bundle`." },
});
// Only the spaces go: the shorter forms of a full minifying would be lost on an old television.
const styles = await build({ ...common, entryPoints: ["static/js/score.css"], minifyWhitespace: true });

/** @type {(path: string) => string} */
const digestOf = (path) => createHash("sha256").update(readFileSync(path, "utf8").replaceAll("\r", "")).digest("hex");
const sources = Object.keys({ ...scripts.metafile.inputs, ...styles.metafile.inputs }).map((path) => [
  path,
  digestOf(path).slice(0, 12),
]);
writeFileSync("static/bundles/sources.json", `${JSON.stringify(Object.fromEntries(sources.sort()), null, 2)}\n`);
