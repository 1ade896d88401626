// A real Chromium, for the tests that need one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { createServer } from "vite";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** WebGL in software, on a busy machine, is slow. */
const PATIENCE = 120_000;

/** `cargo xtask test` finds a browser and names it. Without that it is `chromium` on Linux, and elsewhere Chrome. */
function whichBrowser() {
  if (process.env.CHROMIUM) return { executablePath: process.env.CHROMIUM };
  if (process.platform !== "linux") return { channel: "chrome" };
  return { executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() };
}

const browser = await chromium.launch({
  ...whichBrowser(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas"],
  timeout: PATIENCE,
});
after(() => browser.close());

/** Opens a page for `use`, and fails if anything in it throws. `prepare` is given the page before it loads. */
export async function withPage(url, use, { prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 960, height: 660 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  try {
    await prepare?.(page);
    await Promise.race([failure, page.goto(url).then(() => use(page))]);
  } finally {
    await page.close();
  }
}

/** Starts Vite's development server on this machine alone. */
export async function serve(config) {
  const server = await createServer({
    logLevel: "warn",
    ...config,
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  await server.listen();
  const [url] = server.resolvedUrls.local;
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  return { url, close: () => server.close() };
}
