// `node bindings/js/pack.js [FOLDER]` makes the release's tarball from the built package, and prints its path.
//
// It packs a copy. The checkout's package.json needs `prepare`, the one script by which npm builds a git dependency,
// and its manual links to sources and pictures. A tarball has nothing to build, and holds neither.

import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** A block or a span of code, which is left as it is, or else a link or a picture. */
const CODE_OR_LINK = /^```[^]*?^```|`[^`\n]*`|(!?)\[([^\]]*)\]\(([^)#\s]*)[^)]*\)/gm;

/** @type {(folder: string, flags?: string) => { filename: string, files: { path: string }[] }} */
function npmPack(folder, flags = "") {
  return JSON.parse(execSync(`npm pack --json ${flags}`, { cwd: folder, encoding: "utf8" }))[0];
}

/**
 * Makes plain text of a page's links to files that are not shipped, and drops such pictures.
 * @type {(page: string, shipped: Set<string>) => void}
 */
function dropDeadLinks(page, shipped) {
  const text = readFileSync(page, "utf8").replace(CODE_OR_LINK, (whole, isPicture, label, target) => {
    if (!target || URL.canParse(target) || shipped.has(join(dirname(page), target))) return whole;
    return isPicture ? "" : label;
  });
  writeFileSync(page, text);
}

/** @type {(copy: string, destination: string) => string} */
function pack(copy, destination) {
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  if (!existsSync(join(ROOT, manifest.main))) throw new Error("the package is not built: run `cargo xtask js`");
  for (const key of ["scripts", "devDependencies", "prettier"]) delete manifest[key];
  writeFileSync(join(copy, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const entry of manifest.files) {
    // Of a pattern, the whole folder is copied, and npm chooses.
    const path = entry.replace(/\/\*.*/, "");
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  }

  const shipped = new Set(npmPack(copy, "--dry-run").files.map(({ path }) => join(copy, path)));
  for (const path of shipped) if (path.endsWith(".md")) dropDeadLinks(path, shipped);

  const { filename } = npmPack(copy);
  mkdirSync(destination, { recursive: true });
  cpSync(join(copy, filename), join(destination, filename));
  return join(destination, filename);
}

const copy = mkdtempSync(join(tmpdir(), "hitkit-"));
try {
  console.log(pack(copy, resolve(process.argv[2] ?? ".")));
} finally {
  rmSync(copy, { recursive: true });
}
