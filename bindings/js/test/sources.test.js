// What must hold for the package's modules as a whole: imports run one way, and all that is public is documented.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ENTRIES = ["hitkit", "hitkit/canvas", "hitkit/levels", "hitkit/pixi"].map((name) =>
  fileURLToPath(import.meta.resolve(name)),
);

const samples = mkdtempSync(join(tmpdir(), "hitkit-"));
after(() => rmSync(samples, { recursive: true }));

/** @type {(name: string, text: string) => string} Writes a file, and gives its path. */
const sample = (name, text) => (writeFileSync(join(samples, name), text), join(samples, name));

/**
 * The circles among compiled modules, where an import of types alone has left no trace.
 * @type {(entries: string[]) => string[]}
 */
function circles(entries) {
  const [found, seen] = [[], new Set()];
  const visit = (file, importers) => {
    const path = [...importers, file];
    if (importers.includes(file)) found.push(path.slice(path.indexOf(file)));
    if (seen.has(file)) return;
    seen.add(file);
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      if (fileName.startsWith(".")) visit(join(dirname(file), fileName), path);
    }
  };
  for (const entry of entries) visit(entry, []);
  return found.map((files) => files.map((file) => basename(file)).join(" → "));
}

/**
 * The exports of these declaration files, and the members that we gave them, that have no documentation.
 * @type {(entries: string[]) => string[]}
 */
function undocumented(entries) {
  const program = ts.createProgram(entries, { noLib: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const isOurs = (node) => !node.getSourceFile().fileName.includes("/node_modules/");
  const isPublic = (node) => !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private);
  const isBare = ({ declarations = [] }) =>
    declarations.some((node) => isOurs(node) && isPublic(node)) &&
    declarations.every((node) => ts.getJSDocCommentsAndTags(node).length === 0);
  const modules = entries.map((entry) => checker.getSymbolAtLocation(program.getSourceFile(entry)));
  return modules
    .flatMap((module) => checker.getExportsOfModule(module))
    .flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const hasMembers = symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
      const types = hasMembers ? [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)] : [];
      // The language documents its protocols, and an error's name.
      const isKnown = ({ name }) => /^(#|__)/.test(name) || (name === "name" && symbol.name.endsWith("Error"));
      const members = types.flatMap((type) => type.getProperties()).filter((it) => !isKnown(it) && isBare(it));
      return [...(isBare(symbol) ? [symbol.name] : []), ...members.map(({ name }) => `${symbol.name}.${name}`)];
    });
}

test("no module imports one that imports it", () => assert.deepEqual(circles(ENTRIES), []));

test("a circle of imports is found", () => {
  sample("b.js", 'export * from "./c.js";');
  sample("c.js", 'import { b } from "./b.js";');
  assert.deepEqual(circles([sample("a.js", 'import "./b.js";')]), ["b.js → c.js → b.js"]);
});

test("every public name has documentation", () => {
  assert.deepEqual(undocumented(ENTRIES.map((entry) => entry.replace(/\.js$/, ".d.ts"))), []);
});

test("a name with none is found", () => {
  const source = `
    export {};
    export declare const BARE: number;
    interface Base { inherited: number }
    /** Told. */
    export interface Options extends Base {}
    /** Told. */
    export declare class Thing {
      /** Told. */
      size: number;
      act(): void;
      static make(): Thing;
    }`;
  const found = undocumented([sample("sample.d.ts", source)]);
  assert.deepEqual(found.sort(), ["BARE", "Options.inherited", "Thing.act", "Thing.make"]);
});
