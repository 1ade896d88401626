// Plays each demo with keys and clicks. Screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, serve, withPage } from "./browser.js";

const site = await serve({ root: join(ROOT, "bindings/js/demo") });
after(site.close);

function play(name, script) {
  return withPage(`${site.url}?${name}`, async (page) => {
    /** Waits until the status line's facts pass a test, and gives them. */
    const until = async (passes) => {
      const facts = `JSON.parse(document.querySelector("#status").dataset.facts ?? "null")`;
      return (await page.waitForFunction(`(facts => facts && (${passes})(facts) && facts)(${facts})`)).jsonValue();
    };
    const click = (x, y, modifiers) => page.click("canvas", { position: { x, y }, modifiers, force: true });
    // WebGL in software may never catch up with a running game, so its frames are held back meanwhile.
    const shoot = async (suffix) => {
      await page.evaluate(() => {
        const [request, held] = [requestAnimationFrame, []];
        window.requestAnimationFrame = (frame) => held.push(frame);
        window.resume = () => held.forEach((window.requestAnimationFrame = request).bind(window));
      });
      await page.screenshot({ path: join(ROOT, `target/screenshots/${name}${suffix}.png`) });
      await page.evaluate("resume()");
    };
    await until(() => true);
    await script({ until, click, keys: page.keyboard });
    await shoot("");
    await page.keyboard.press("F3");
    await until((it) => it.overlay);
    await shoot("-overlay");
  });
}

test("the shooter's 20,000 bullets hit, and its ship flies", () =>
  play("shooter", async ({ until, keys }) => {
    await keys.down("ArrowLeft");
    assert.equal((await until((it) => it.x < 440 && it.hits > 1000)).bullets, 20_000);
    await keys.up("ArrowLeft");
  }));

test("the platformer's hero lands, jumps, gathers a coin and climbs a slope", () =>
  play("platformer", async ({ until, keys }) => {
    assert.equal((await until((it) => it.onFloor)).y, 450);
    await keys.down("Space");
    await until((it) => it.y < 400);
    await keys.up("Space");
    await until((it) => it.onFloor);
    await keys.down("ArrowRight");
    await until((it) => it.coins > 0 && it.x > 600 && it.y === 360 && it.onFloor);
    await keys.up("ArrowRight");
  }));

test("a click digs a crater, and with Shift builds", () =>
  play("terrain", async ({ until, click }) => {
    await click(480, 450);
    const { carved } = await until((it) => it.carved > 0);
    assert.ok(Math.abs(carved - Math.PI * 40 ** 2) < 30, `${carved} pixels`);
    await click(200, 330);
    await click(700, 150, ["Shift"]);
    await until((it) => it.painted > 4900);
  }));

test("a click passes through the ring's hole to the star, and past the star's points to nothing", () =>
  play("picking", async ({ until, click }) => {
    await click(480, 270);
    await until((it) => it.picked === "star");
    await click(480, 322);
    await until((it) => it.picked === "nothing");
    await click(590, 270);
    await until((it) => it.picked === "ring");
  }));

test("a world steps in a worker", () =>
  play("worker", async ({ until, click }) => {
    await until((it) => it.balls === 1400 && it.contacts > 0);
    await click(480, 270);
    await until((it) => it.kicked > 50);
  }));
