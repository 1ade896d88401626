// What the tests share.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const at = (x, y, angle) => (angle === undefined ? { x, y } : { x, y, angle });

/** Asserts that a call throws this kind of error, with a message that matches. */
export function refuses(call, Kind, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof Kind && error instanceof Error, `${error} is no ${Kind.name}`);
    assert.match(error.message, message);
    return true;
  });
}

/** Asserts that every number in `wanted` is near the same one of `found`. */
export function near(found, wanted, tolerance = 1e-6) {
  if (typeof wanted === "number") assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);
  else for (const key of Object.keys(wanted)) near(found[key], wanted[key], tolerance);
}

/** The options of a test that reads the corpus. */
export const withCorpus = { skip: !process.env.HITKIT_CORPUS && "HITKIT_CORPUS is not set" };

/** Installs a package into a project. On Windows only a shell can start npm, so the source goes in a variable. */
export function npmInstall(cwd, source, flags = "") {
  const quoted = process.platform === "win32" ? '"%SOURCE%"' : '"$SOURCE"';
  execSync(`npm install --no-audit --no-fund ${flags} ${quoted}`, { cwd, env: { ...process.env, SOURCE: source } });
}

/** The JavaScript examples of a page of the manual. A line `value; // → wanted` becomes a check. */
export function examplesIn(page) {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
  const examples = [...text.matchAll(/^```js\r?\n(.*?)^```/gms)].map((match) => match[1]);
  assert.ok(examples.length > 0);
  const check = (_, value, wanted) =>
    `if (JSON.stringify(${value}) !== JSON.stringify(${wanted})) ` +
    `throw new Error(${JSON.stringify(`${value} is `)} + JSON.stringify(${value}));`;
  return examples.map((example) => example.replace(/^ *(.+); \/\/ → (.+)$/gm, check));
}
