// Fails if a style sheet, script or template uses something that a browser of the floor lacks.
// `node tests/floor/check.mjs PATH...` checks those files, and the files in those folders.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ALLOWED } from "./allowed.mjs";
import { lacking } from "./data.mjs";
import { markupFeatures } from "./markup.mjs";
import { scriptFeatures } from "./scripts.mjs";
import { styleFeatures } from "./styles.mjs";

const READERS = { ".css": styleFeatures, ".js": scriptFeatures, ".html": markupFeatures };

// Each use in a file's text that is below the floor, and not allowed.
export function faults(file, text) {
  const allowed = Object.keys({ ...ALLOWED.anywhere, ...ALLOWED[basename(file)] });
  return READERS[extname(file)](text)
    .map(({ feature, line, prefixes }) => ({ feature, line, browsers: lacking(feature, prefixes) }))
    .filter(
      ({ feature, browsers }) => browsers.length && !allowed.some((each) => `${feature}.`.startsWith(`${each}.`)),
    );
}

const filesAt = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];

function check(file) {
  for (const { feature, line, browsers } of faults(file, readFileSync(file, "utf8"))) {
    console.error(`${file}:${line}: ${feature} is not whole in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = process.argv.slice(2).flatMap(filesAt);
  files.filter((file) => READERS[extname(file)]).forEach(check);
  if (process.exitCode) console.error("Use something older, or say in tests/floor/allowed.mjs why it is safe.");
}
