// The package as a user gets it: installed into an empty project outside the checkout.
// HITKIT_FROM_GIT=1 installs the last commit by its git URL, which builds the wasm afresh, in place of a tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { build } from "vite";
import { ROOT, serve, withPage } from "./browser.js";
import { examplesIn, npmInstall } from "./kit.js";

const project = mkdtempSync(join(tmpdir(), "hitkit-"));
after(() => rmSync(project, { recursive: true }));

const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();

write("package.json", '{ "type": "module" }');
const source = process.env.HITKIT_FROM_GIT
  ? `git+${pathToFileURL(ROOT)}`
  : run(process.execPath, join(ROOT, "bindings/js/pack.js"));
npmInstall(project, source);
cpSync(join(ROOT, "bindings/js/test/maps"), join(project, "maps"), { recursive: true });

write(
  "main.js",
  `import { init, Shape, World } from "hitkit";
  import { loadLevel } from "hitkit/levels";
  await init();
  const world = new World();
  (await loadLevel("maps/cave.tmx")).addTo(world);
  const { y } = world.move(world.add(Shape.rect(4, 4), { x: 2, y: 0 }), { x: 0, y: 99 }).position;
  console.log((globalThis.answer = "lands at " + y));`,
);
const SCRIPT = '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>';
write("index.html", SCRIPT);

const lands = (url) =>
  withPage(url, async (page) =>
    assert.equal(await (await page.waitForFunction("window.answer")).jsonValue(), "lands at 12"),
  );

/** Serves a folder as it is, and opens a page of it. */
async function landsFrom(folder, page) {
  const types = { ".js": "text/javascript", ".html": "text/html" };
  const server = createServer(({ url }, response) => {
    const body = readFileSync(join(folder, decodeURIComponent(url)));
    response.writeHead(200, { "content-type": types[extname(url)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  await lands(`http://127.0.0.1:${server.address().port}/${page}`).finally(() => server.close());
}

test("it works in Node", () => assert.equal(run(process.execPath, "main.js"), "lands at 12"));

for (const page of ["README.md", "docs/javascript.md", "docs/saving.md"]) {
  test(`the examples of ${page} run`, () => {
    write("manual.js", examplesIn(page).join("\n"));
    run(process.execPath, "manual.js");
  });
}

for (const page of ["docs/world.md", "docs/moving.md"]) {
  test(`each example of ${page} runs by itself`, () => {
    for (const example of examplesIn(page)) run(process.execPath, "--input-type=module", "--eval", example);
  });
}

test("its types pass strict tsc, and catch a mistake", () => {
  const mistakes = ['world.add(Shape.circle(1), { x: 0, y: 0 }, { role: "ghost" });', "world.restore(42);"];
  const mistake = mistakes.map((line) => `// @ts-expect-error\n${line}`).join("\n");
  write("typed.ts", `${readFileSync(join(project, "main.js"), "utf8").replace(/console.log.*/, "")}\n${mistake}`);
  for (const modules of [
    "nodenext",
    "esnext --moduleResolution bundler",
    "esnext --moduleResolution node10 --ignoreDeprecations 6.0",
  ]) {
    const flags = `--strict --noEmit --target es2022 --module ${modules} typed.ts`.split(" ");
    run(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...flags);
  }
});

test("esbuild's CommonJS and IIFE work when given the wasm, and say so when not", () => {
  write(
    "bundled.js",
    `import { init, initSync, Shape } from "hitkit";
    import bytes from "hitkit/core.wasm";
    const starts = { bare: () => init(), module: () => init(new WebAssembly.Module(bytes)), sync: async () => initSync(bytes) };
    starts[process.argv[2]]().then(() => console.log(Shape.rect(3, 4).bounds().height), (error) => console.log(error.message));`,
  );
  for (const format of ["cjs", "iife"]) {
    const options = { bundle: true, format, loader: { ".wasm": "binary" }, logLevel: "error", target: "es2022" };
    buildSync({ ...options, entryPoints: [join(project, "bundled.js")], outfile: join(project, "bundle.cjs") });
    const [bare, ...given] = ["bare", "module", "sync"].map((way) => run(process.execPath, "bundle.cjs", way));
    assert.match(bare, /give `init` the URL or the bytes of hitkit\/core\.wasm/);
    assert.deepEqual(given, ["4", "4"]);
  }
});

test("it can be required", { skip: !process.features.require_module }, () => {
  write(
    "required.cjs",
    'const hk = require("hitkit"); hk.init().then(() => console.log(new hk.World().step(1).length));',
  );
  assert.equal(run(process.execPath, "required.cjs"), "0");
});

test("it works from a plain module script", () => {
  const dist = "./node_modules/hitkit/bindings/js/dist";
  const imports = { hitkit: `${dist}/index.js`, "hitkit/levels": `${dist}/levels/index.js` };
  write("plain.html", `<script type="importmap">${JSON.stringify({ imports })}</script>${SCRIPT}`);
  return landsFrom(project, "plain.html");
});

test("it works under Vite's development server, with no configuration", async () => {
  const site = await serve({ root: project });
  await lands(site.url).finally(site.close);
});

test("it works in Vite's build, with the levels in a file of their own", async () => {
  await build({ root: project, logLevel: "warn" });
  const modules = readdirSync(join(project, "dist/assets")).filter((name) => name.endsWith(".wasm"));
  assert.deepEqual(modules.map((name) => name.split("_")[0]).sort(), ["core", "levels"]);
  cpSync(join(project, "maps"), join(project, "dist/maps"), { recursive: true });
  await landsFrom(join(project, "dist"), "index.html");
});
