// Plays the demo site, a frame at a time. Screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, visit } from "./visitor.js";

const source = (path) => readFileSync(new URL(`../demo/${path}.ts`, import.meta.url), "utf8");
const last = async (visitor, frames) => (await visitor.frames(frames)).at(-1);

/** Runs in the page: the boxes of a 3 by 3 grid in which the overlay has drawn, leaving out its HUD. */
function overlaidBoxes() {
  const { texture, visible } = app.stage.getChildByLabel("overlay", true) ?? app.stage.children.at(-1);
  if (!visible) return [];
  const context = new OffscreenCanvas(300, 300).getContext("2d");
  context.drawImage(texture.source.resource, 0, 0, 300, 300);
  context.clearRect(0, 0, 150, 75);
  const inked = (box) => context.getImageData(100 * (box % 3) + 4, 100 * Math.floor(box / 3) + 4, 92, 92).data;
  return [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((box) => inked(box).some(Boolean));
}

/** For each page: how fingers play it, and in how many boxes its overlay must then draw. */
const PAGES = {
  horde: {
    boxes: 9,
    async play(visitor) {
      await visitor.touch(0, "#stick", 50, 0);
      await visitor.touch(1, "#action");
      const { x, y, slain } = await last(visitor, 30);
      assert.ok(Math.abs(x - (550 + 95)) < 5 && Math.abs(y - 400) < 5 && slain > 5, `${x}, ${y}: ${slain} slain`);
      await visitor.release();
      assert.equal((await last(visitor, 2)).x, x);
    },
  },
  platformer: {
    boxes: 5,
    async play(visitor) {
      await visitor.touch(0, "#stick", 0, 0);
      await visitor.touch(0, "#stick", 90, 0);
      await visitor.until((it) => it.x > 235);
      await visitor.release();
      await visitor.tap("#action");
      assert.equal((await last(visitor, 60)).y, 315);
      await visitor.touch(0, "#stick", 0, 50);
      assert.equal((await last(visitor, 40)).y, 450);
      await visitor.release();
    },
  },
  shooter: {
    boxes: 9,
    async play(visitor) {
      await visitor.touch(0, "#stick", -50, 0);
      const { x, hits, bullets } = await last(visitor, 6);
      assert.deepEqual([Math.round(x), hits > 1000, bullets], [240 - 32, true, 20_000]);
      await visitor.release();
    },
  },
  terrain: {
    boxes: 6,
    async play(visitor) {
      const crater = Math.PI * 28 ** 2;
      await visitor.touch(0, "canvas", 0, 180);
      assert.ok(Math.abs((await last(visitor, 1))["pixels dug"] - crater) < 30);
      await visitor.touch(0, "canvas", 100, 180);
      assert.ok(Math.abs((await last(visitor, 1))["pixels dug"] - (crater + 100 * 56)) < 130);
      await visitor.release();
      await visitor.tap("#action");
      await visitor.frames(1);
      await visitor.tap("canvas", 150, -150);
      assert.ok(Math.abs((await last(visitor, 30)).built - crater) < 30);
    },
  },
  picking: {
    boxes: 9,
    async play(visitor) {
      const picked = [];
      for (const y of [0, 50, 92]) {
        await visitor.tap("canvas", 0, y);
        picked.push((await last(visitor, 1)).picked);
      }
      // Through the ring's hole, between the star's legs, and on the ring.
      assert.deepEqual(picked, ["star", "nothing", "ring"]);
      await visitor.touch(0, "canvas", 0, 0);
      assert.equal((await last(visitor, 1)).overlaps, 0);
      await visitor.touch(0, "canvas", 50, 0);
      assert.equal((await last(visitor, 1)).overlaps, 1);
      await visitor.release();
    },
  },
  worker: {
    boxes: 6,
    async play(visitor) {
      const lowest = () => visitor.page.evaluate('app.stage.getChildByLabel("balls", true).particleChildren[20].y');
      const { balls, steps } = await last(visitor, 10);
      assert.ok(balls === 693 && steps >= 8, `${balls} balls, ${steps} steps`);
      const falling = await lowest();
      await visitor.tap("canvas", -225, 50);
      await visitor.frames(2);
      assert.ok(falling > 292 && (await lowest()) < falling);
    },
  },
};

for (const [name, { play, boxes }] of Object.entries(PAGES)) {
  test(`the ${name} page explains itself, and is played by touch at 375 px`, () =>
    visit(`${name}&x=1`, PHONE, async (visitor) => {
      const { page } = visitor;
      assert.equal((await page.textContent("nav [aria-current]")).toLowerCase(), name);
      assert.equal(await page.textContent("code"), source(`games/${name}`));
      for (const words of ["h1", "#about", "#help", "#key li"])
        assert.ok(await page.locator(words).first().isVisible());

      await visitor.frames(1);
      await visitor.draw();
      await play(visitor);
      assert.deepEqual(await page.evaluate("[document.documentElement.scrollWidth, scrollY]"), [375, 0]);
      await visitor.screenshot(name);

      assert.deepEqual(await page.evaluate(overlaidBoxes), []);
      await page.tap("#overlay");
      await visitor.frames(1);
      await visitor.screenshot(`${name}-overlay`);
      const inked = await page.evaluate(overlaidBoxes);
      assert.ok(inked.length >= boxes, `the overlay is only in boxes ${inked}`);
    }));
}

for (const [name, surface] of Object.entries({ picking: "canvas", platformer: "#stick" })) {
  test(`on the ${name} page a tap counts straight after a flick`, () =>
    visit(name, PHONE, async (visitor) => {
      for (let flick = 0; flick < 6; flick++) {
        for (const x of [0, 30, 60, 90]) await visitor.touch(0, surface, x, 0);
        await visitor.release();
        await visitor.page.tap("#overlay");
        await visitor.frames(1);
        assert.equal(await visitor.page.getAttribute("#overlay", "aria-pressed"), String(flick % 2 === 0));
      }
    }));
}

test("on a desktop the source is beside the game, and the browser keeps its shortcuts", () =>
  visit("platformer", DESKTOP, async (visitor) => {
    const { page, keys } = visitor;
    const [game, code] = [await page.locator("canvas").boundingBox(), await page.locator("pre").boundingBox()];
    assert.ok(code.x > game.x + game.width && code.y < game.y);
    await page.click("text=stage.ts");
    assert.equal(await page.textContent("code"), source("stage"));

    await page.evaluate(() => addEventListener("keydown", (event) => (window.taken = event.defaultPrevented)));
    const outcomes = [];
    for (const key of ["Alt+ArrowLeft", "Control+KeyA", "Meta+ArrowLeft", "ArrowLeft"]) {
      await keys.press(key);
      outcomes.push([await page.evaluate("taken"), (await last(visitor, 1)).x < 112.5]);
    }
    assert.deepEqual(outcomes, [...Array(3).fill([false, false]), [true, true]]);

    await keys.press("F3");
    await visitor.frames(1);
    assert.equal(await page.getAttribute("#overlay", "aria-pressed"), "true");
    await visitor.screenshot("desktop");
  }));

/** Jumps, perhaps steering until a test passes, and gives the state on landing. */
async function jump(visitor, key, isAcross) {
  await visitor.keys.press("Space");
  await visitor.frames(1);
  if (key) await visitor.hold(key, isAcross);
  return visitor.until((it) => it["standing on"] !== "air");
}

for (const rate of [20, 60, 144]) {
  test(`at ${rate} frames a second the hero lands on every plank, drops through one, and gathers every coin`, () =>
    visit("platformer", DESKTOP, async (visitor) => {
      visitor.rate = rate;
      const planks = [...source("games/platformer").matchAll(/^ {2}"(#.*#)",$/gm)].flatMap(([, row], y) =>
        [...row.matchAll(/=+/g)].map((plank) => ({ y: 45 * y, left: 45 * plank.index, width: 45 * plank[0].length })),
      );
      assert.equal(planks.length, 3);
      const plankUnder = ({ x, y }) => planks.findIndex((it) => y === it.y && x > it.left && x < it.left + it.width);
      const [HIGH, MIDDLE, LOW] = [0, 1, 2];

      // Up through the lowest from the floor, and down through it again.
      await visitor.hold("ArrowRight", (it) => it.x > 240);
      assert.equal(plankUnder(await jump(visitor)), LOW);
      await visitor.keys.press("ArrowDown");
      assert.equal((await last(visitor, rate)).y, 450);
      await visitor.hold("ArrowRight", (it) => it.x > 295);
      assert.equal(plankUnder(await jump(visitor)), LOW);

      // To the middle one from the lowest, and then from the hill.
      assert.equal(plankUnder(await jump(visitor, "ArrowRight", (it) => it.x > 425)), MIDDLE);
      await visitor.hold("ArrowRight", (it) => it.x > 610 && it.y === 405 - Math.min(it.x + 12 - 585, 45));
      await visitor.hold("ArrowRight", (it) => it.x > 685);
      await jump(visitor);
      await visitor.hold("ArrowLeft", (it) => it.x < 630);
      assert.equal(plankUnder(await jump(visitor, "ArrowLeft", (it) => it.x < 520)), MIDDLE);

      // To the highest by the lift.
      await visitor.hold("ArrowRight", (it) => it.x > 1330);
      await visitor.hold("ArrowLeft", (it) => it.x < 960);
      await visitor.until((it) => it.lift.y > 375);
      assert.equal((await jump(visitor, "ArrowRight", (it) => it.x > 1005))["standing on"], "the lift");
      await visitor.until((it) => it.y < 210);
      assert.equal(plankUnder(await jump(visitor)), HIGH);
      await visitor.hold("ArrowRight", (it) => it.x > 1140);
      assert.equal((await jump(visitor, "ArrowRight", (it) => it.x > 1330)).coins, "10 of 10");
    }));
}

test("the hero stands under the lift, and jumps against it, and is neither crushed nor put on top", () =>
  visit("platformer", DESKTOP, async (visitor) => {
    const { x } = await visitor.hold("ArrowRight", (it) => it.x > 1030);
    const standing = await visitor.frames(400);
    assert.ok(standing.every((it) => it.x === x && it.y === 450 && it["standing on"] === "tiles"));
    assert.ok(standing.some((it) => it.lift.y > 380));
    await visitor.keys.down("Space");
    const jumping = await visitor.frames(800);
    const headroom = [...standing, ...jumping].map((it) => it.y - 36 - (it.lift.y + 12));
    assert.ok(Math.abs(Math.min(...headroom)) < 1e-6, `${Math.min(...headroom)} px from the lift`);
  }));

test("the horde's sword cuts at 10 frames a second, and a hero who stops fighting falls and starts again", () =>
  visit("", DESKTOP, async (visitor) => {
    visitor.rate = 10;
    assert.ok((await visitor.until((it) => it.slain > 20)).life > 50);
    await visitor.keys.press("Space");
    const { slain } = await visitor.until((it) => it.life < 70);
    const reborn = await visitor.until((it) => it.slain === 0);
    assert.deepEqual([reborn.life, reborn.best, reborn.slimes], [100, slain, 0]);
    await visitor.until((it) => it.slimes > 20);
  }));

for (const [what, refuses, message] of [
  ["script", (url) => /simulation/.test(url), /^The worker failed: its script could not be loaded/],
  ["wasm", (url, count) => url.endsWith(".wasm") && count > 1, /^The worker failed: .*core.*\.wasm/],
]) {
  test(`a worker whose ${what} does not load says so`, () => {
    const counts = {};
    const refuse = (route, url = route.request().url()) =>
      refuses(url, (counts[url] = (counts[url] ?? 0) + 1)) ? route.fulfill({ status: 404 }) : route.continue();
    const check = async (visitor) => {
      await visitor.frames(1);
      assert.ok(await visitor.page.isVisible("#notice"));
      assert.match(await visitor.page.textContent("#notice"), message);
    };
    return visit("worker", DESKTOP, check, (page) => page.context().route("**/assets/*", (route) => refuse(route)));
  });
}
