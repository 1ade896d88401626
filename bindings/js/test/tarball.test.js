// What the release's tarball holds, and how it fares beside an old Pixi or none.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { npmInstall } from "./kit.js";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "hitkit-"));
after(() => rmSync(scratch, { recursive: true }));

const tarball = execFileSync(process.execPath, [join(ROOT, "bindings/js/pack.js"), scratch], {
  encoding: "utf8",
}).trim();

/** Installs the tarball into a new project, after these other packages. */
function project(name, ...others) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  for (const source of [...others, tarball]) npmInstall(cwd, source, "--offline --ignore-scripts");
  return cwd;
}

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
const evaluate = (cwd, script) => node(cwd, "--input-type=module", "--eval", script);

const alone = project("alone");
const besidePixi7 = project("old", `pixi.js@file:${join(ROOT, "node_modules/pixi-7")}`);
const installed = join(alone, "node_modules/hitkit");
const filesLike = (pattern) => readdirSync(installed, { recursive: true }).filter((name) => pattern.test(name));
const read = (name) => readFileSync(join(installed, name), "utf8");

test("it has no scripts, and brings no other package", () => {
  assert.equal(JSON.parse(read("package.json")).scripts, undefined);
  assert.deepEqual(readdirSync(join(alone, "node_modules")), [".package-lock.json", "hitkit"]);
});

test("every link of its manual, and of its code's comments, leads to a file that it holds", () => {
  const links = [
    ...filesLike(/\.md$/).map((name) => [name, read(name).replace(/^```[^]*?^```/gm, "")]),
    ...filesLike(/\.[jt]s$/).map((name) => [
      name,
      read(name)
        .match(/\/\*[^]*?\*\/|\/\/.*/g)
        ?.join("\n") ?? "",
    ]),
  ].flatMap(([name, text]) =>
    [...text.matchAll(/(?:\]\(|sourceMappingURL=)(?!https?:)([^)#\s]+)/g)].map(([, target]) => [name, target]),
  );
  assert.ok(links.some(([name, target]) => name === "README.md" && target === "docs/javascript.md"));
  assert.deepEqual(
    links.filter(([name, target]) => !existsSync(join(installed, dirname(name), target))),
    [],
  );
});

for (const [name, tool, ...flags] of [
  ["publint", "publint/src/cli.js", "--strict"],
  // The package is ES modules alone, which Node can `require` but TypeScript's node16 does not know that it can.
  [
    "arethetypeswrong",
    "@arethetypeswrong/cli/dist/index.js",
    ...["--no-definitely-typed", "--ignore-rules", "cjs-resolves-to-esm"],
    ...["--exclude-entrypoints", "core.wasm", "levels.wasm"],
  ],
]) {
  test(`${name} finds no fault`, () => {
    const { status, stdout, stderr } = node(scratch, join(ROOT, "node_modules", tool), tarball, ...flags);
    assert.equal(status, 0, stdout + stderr);
  });
}

const CORE = `import { init, Shape, World } from "hitkit";
  import "hitkit/canvas";
  import "hitkit/levels";
  await init();
  const world = new World();
  world.add(Shape.rect(9, 9), { x: 0, y: 20 }, { static: true });
  console.log(world.move(world.add(Shape.rect(4, 4), { x: 0, y: 0 }), { x: 0, y: 99 }).position.y);`;

test("the core runs with no Pixi, and hitkit/pixi names the package that it lacks", () => {
  assert.equal(evaluate(alone, CORE).stdout, "16\n");
  assert.match(evaluate(alone, 'import "hitkit/pixi"').stderr, /Cannot find package 'pixi\.js'/);
});

test("the core runs beside Pixi 7", () => {
  const script = `import { VERSION } from "pixi.js"; console.log(VERSION); ${CORE}`;
  assert.match(evaluate(besidePixi7, script).stdout, /^7\.\d+\.\d+\n16\n$/);
});

test("beside Pixi 7 hitkit/pixi says what to do, bundled or not", () => {
  writeFileSync(join(besidePixi7, "game.js"), 'import { hitAreaFrom } from "hitkit/pixi"; console.log(hitAreaFrom);');
  const options = { bundle: true, platform: "node", logLevel: "error", outfile: "bundle.cjs" };
  buildSync({ ...options, absWorkingDir: besidePixi7, entryPoints: ["game.js"] });
  for (const file of ["game.js", "bundle.cjs"]) {
    const advice = /Error: hitkit\/pixi needs Pixi 8\.7 or later, and found 7\.\d+\.\d+\. Run `npm install pixi\.js@8`/;
    assert.match(node(besidePixi7, file).stderr, advice);
  }
});
