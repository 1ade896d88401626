// hitkit/canvas, by itself and in Phaser.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, serve, withPage } from "./browser.js";

const root = join(ROOT, "bindings/js/test/page");
const site = await serve({ root, cacheDir: join(ROOT, "node_modules/.vite-tests") });
after(site.close);

test("a Phaser hero lands, stops at a wall, and shows under the overlay", () =>
  withPage(`${site.url}phaser.html`, async (page) => {
    const isAt = (x, y) => `(({ x, y }) => x === ${x} && y === ${y})(globalThis.game?.scene.scenes[0]?.sprite ?? {})`;
    await page.waitForFunction(isAt(100, 188));
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(isAt(248, 188));
    const wall = "game.context.getImageData(270, 150, 1, 1).data.join()";
    assert.equal(await page.evaluate(wall), "77,122,58,255");
    await page.keyboard.press("o");
    await page.waitForFunction(`${wall} !== "77,122,58,255"`);
    await page.screenshot({ path: join(ROOT, "target/screenshots/phaser.png") });
  }));

test("an atlas's frame is turned upright, and gets its margin back", () =>
  withPage(`${site.url}phaser.html`, async (page) => {
    await page.waitForFunction("globalThis.game");
    const found = await page.evaluate(
      async (path) => {
        const { maskFromImage } = await import(path);
        // An L of 2 by 3 pixels, and from x = 4 the same turned clockwise.
        const context = new OffscreenCanvas(8, 4).getContext("2d");
        for (const box of [
          [0, 0, 1, 3],
          [1, 2, 1, 1],
          [4, 1, 3, 1],
          [4, 2, 1, 1],
        ])
          context.fillRect(...box);
        const rows = (frame) => {
          try {
            const mask = maskFromImage(context.canvas, { frame });
            const row = (_, y) => Array.from({ length: mask.width }, (_, x) => (mask.get(x, y) ? "#" : ".")).join("");
            return Array.from({ length: mask.height }, row).join(" ");
          } catch (error) {
            return error.name;
          }
        };
        const margin = { spriteSourceSize: { x: 1, y: 0 }, sourceSize: { w: 4, h: 4 } };
        return [
          rows({ x: 0, y: 0, width: 2, height: 3 }),
          rows({ frame: { x: 4, y: 1, w: 2, h: 3 }, rotated: true, ...margin }),
          rows({ x: 7, y: 0, width: 2, height: 3 }),
        ];
      },
      `/@fs${new URL("../dist/canvas/index.js", import.meta.url).pathname}`,
    );
    assert.deepEqual(found, ["#. #. ##", ".#.. .#.. .##. ....", "InvalidError"]);
  }));
