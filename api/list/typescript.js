// Prints the public names of the npm package, one a line, from the declarations that its sources compile to.
// With --undocumented it prints those that have no documentation instead.

import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import ts from "typescript";

const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
const PROJECT = join(ROOT, "bindings/js");

/** A program of the package's `.d.ts` files, made in memory. It needs no wasm, and never looks at any. */
function declarations() {
  const { config } = ts.readConfigFile(join(PROJECT, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, PROJECT);
  const emitted = new Map();
  const hostOf = (fileExists, readFile) => {
    const host = ts.createCompilerHost(options);
    return Object.assign(host, { fileExists, readFile, directoryExists: () => true, realpath: (path) => path });
  };
  const isSource = (path) => !resolve(path).startsWith(join(PROJECT, "generated")) && ts.sys.fileExists(path);
  const sources = { ...options, noCheck: true, noEmitOnError: false, emitDeclarationOnly: true };
  ts.createProgram(fileNames, sources, hostOf(isSource, ts.sys.readFile)).emit(undefined, (path, text) =>
    emitted.set(path, text),
  );
  const isOurs = (path) => emitted.has(path) || resolve(path) === join(ROOT, "package.json");
  const host = hostOf(isOurs, (path) => emitted.get(path) ?? ts.sys.readFile(path));
  return ts.createProgram([...emitted.keys()], { ...options, noLib: true }, host);
}

const program = declarations();
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });
const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ");
const has = (node, kind) => node.modifiers?.some((modifier) => modifier.kind === kind);
const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const isDocumented = (node) => ts.getJSDocCommentsAndTags(node).length > 0;

const lines = new Set();
const undocumented = new Set();
const unexported = new Set();

function add(path, node, text) {
  lines.add(`${path}: ${text.replace(/^(export |declare )+/, "").replace(/;$/, "")}`);
  const visit = (inner) => {
    const symbol = ts.isIdentifier(inner) && ts.isTypeReferenceNode(inner.parent) && checker.getSymbolAtLocation(inner);
    if (symbol && target(symbol).flags & (ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Interface)) {
      unexported.add(target(symbol));
    }
    ts.forEachChild(inner, visit);
  };
  visit(node);
}

function describe(path, symbol, needsDocumentation) {
  const nodes = symbol.declarations ?? [];
  if (needsDocumentation && !nodes.some(isDocumented)) undocumented.add(path);
  for (const node of nodes) {
    if (!ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node)) {
      add(path, node, (ts.isVariableDeclaration(node) ? "const " : "") + print(node));
      continue;
    }
    const generics = node.typeParameters ? `<${node.typeParameters.map(print).join(", ")}>` : "";
    const heritage = (node.heritageClauses ?? []).map((clause) => ` ${print(clause).trim()}`).join("");
    add(path, node, `${ts.isClassDeclaration(node) ? "class" : "interface"}${generics}${heritage}`);
    const nameOf = (member) => member.name?.getText() ?? (ts.isConstructorDeclaration(member) ? "constructor" : "[]");
    for (const member of node.members) {
      const name = nameOf(member);
      if (name.startsWith("#") || has(member, ts.SyntaxKind.PrivateKeyword)) continue;
      add(`${path}.${name}`, member, print(member));
      // A class's text covers its constructor, and the language's covers its protocols and an error's name.
      const isKnown = name === "constructor" || name.startsWith("[") || (name === "name" && path.endsWith("Error"));
      const namesakes = node.members.filter((other) => nameOf(other) === name);
      if (needsDocumentation && !isKnown && !namesakes.some(isDocumented)) undocumented.add(`${path}.${name}`);
    }
  }
}

const exported = new Set();
const { name: packageName, exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
for (const [entry, file] of Object.entries(exports)) {
  const module = packageName + entry.slice(1);
  if (!file.endsWith(".js")) {
    lines.add(`${module}: file`);
    continue;
  }
  const source = program.getSourceFile(join(ROOT, file.replace(/\.js$/, ".d.ts")));
  for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(source))) {
    exported.add(target(symbol));
    describe(`${module} ${symbol.name}`, target(symbol), true);
  }
}
// A type that has no public name still decides what a call takes.
for (const symbol of unexported) {
  if (!exported.has(symbol)) describe(`(type) ${symbol.name}`, symbol, false);
}

const key = (line) => line.replace(":", "\0");
const wanted = process.argv[2] === "--undocumented" ? undocumented : lines;
for (const line of [...wanted].sort((a, b) => (key(a) < key(b) ? -1 : 1))) console.log(line);
