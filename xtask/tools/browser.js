// Runs bindings/parity/play.js in a browser, and prints what it does: node browser.js BROWSER [ARGS] SENT RECEIVED
// The browser is given a page of a server on this machine. The page fetches the saves, and posts back all that it made.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";

const [program, ...args] = process.argv.slice(2, -2);
const [sent, received] = process.argv.slice(-2);

const CHECKOUT = new URL("../../", import.meta.url);
const SERVED = /^\/(bindings\/(js|parity)|crates\/hitkit\/tests\/saving|xtask\/tools\/page)\/[\w/-]+\.\w+$/;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const PATIENCE_MINUTES = 10;

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

const server = createServer(async (request, response) => {
  const [{ url }, body] = [request, await buffer(request)];
  const [, kind, number] = /^\/(sent|received)(\d+)$/.exec(url) ?? [];
  if (url === "/failed") fail(body.toString());
  if (url === "/printed") return process.stdout.write(body, () => process.exit());
  if (kind === "sent") return response.end(writeFileSync(sent + number, body));
  const file = kind ? received + number : SERVED.test(url) && new URL(`.${url}`, CHECKOUT);
  if (!file || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(url)] ?? "application/octet-stream" });
  response.end(readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const page = `http://127.0.0.1:${server.address().port}/xtask/tools/page/index.html`;
// In a process group of its own, so that its helpers and its display end with it.
const browser = spawn(program, [...args, page], { detached: true, stdio: ["ignore", "ignore", "pipe"] });
let complaints = "";
browser.stderr.on("data", (text) => (complaints += text));
browser.on("exit", (code) => fail(`${complaints}${program} ended early (${code})`));
process.on("exit", () => browser.exitCode === null && process.kill(-browser.pid));
process.on("SIGINT", () => fail("interrupted"));
setTimeout(() => fail(`${complaints}no answer in ${PATIENCE_MINUTES} minutes`), PATIENCE_MINUTES * 60_000);
