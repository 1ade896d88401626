// A visitor to the demo site, with keys, a mouse and fingers. Frames pass only when a test asks for them.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { build, preview } from "vite";
import { ROOT, withPage } from "./browser.js";

// A build loads in a few requests, where the development server takes a hundred.
const outDir = mkdtempSync(join(tmpdir(), "hitkit-"));
const config = { root: join(ROOT, "bindings/js/demo"), logLevel: "error", build: { outDir, minify: false } };
await build(config);
const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
after(() => server.close().then(() => rmSync(outDir, { recursive: true })));

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 812 }, hasTouch: true, isMobile: true };

/** Runs in the page before its scripts: stops the clock, seeds chance, and finds the application by Pixi's hook. */
function takeOver() {
  let [seed, time] = [1, 0];
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  window.requestAnimationFrame = () => 0;
  window.__PIXI_APP_INIT__ = (app) => (window.app = app);

  // A frame in which the page asks a worker something lasts until the answer.
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.#expect();
    }
    postMessage(message) {
      this.#expect();
      super.postMessage(message);
    }
    #expect() {
      window.answered = new Promise((done) => {
        for (const type of ["message", "error"]) this.addEventListener(type, () => setTimeout(done), { once: true });
      });
    }
  };

  const where = (label) => {
    const found = app.stage.getChildByLabel(label, true);
    return found && { x: found.x, y: found.y };
  };
  window.advance = async (frames, rate, isDone) => {
    // WebGL in software is slow, so nothing is drawn until it is looked at.
    app.ticker.remove(app.render, app);
    const states = [];
    while (states.length < frames) {
      await window.answered;
      app.ticker.lastTime = time;
      app.ticker.update((time += 1000 / rate));
      const facts = [...document.querySelectorAll("dt")].map((name) => {
        const text = name.nextSibling.textContent;
        return [name.textContent, /^[\d,]+$/.test(text) ? Number(text.replaceAll(",", "")) : text];
      });
      states.push({ ...Object.fromEntries(facts), ...where("hero"), lift: where("lift") });
      if (isDone?.(states.at(-1))) break;
    }
    await window.answered;
    return states;
  };
}

class Visitor {
  /** Frames a second. */
  rate = 60;
  #fingers = new Map();

  constructor(page, devtools) {
    Object.assign(this, { page, devtools, keys: page.keyboard });
  }

  /** Plays frames, and gives the facts and the hero's place after each. */
  frames(count) {
    return this.page.evaluate(`advance(${count}, ${this.rate})`);
  }

  /** Plays until those pass a test, which runs in the page, and gives them. */
  async until(passes) {
    const script = `advance(900, ${this.rate}, ${passes}).then((all) => [all.at(-1), (${passes})(all.at(-1))])`;
    const [state, passed] = await this.page.evaluate(script);
    if (!passed) throw new Error(`never ${passes}, and ended with ${JSON.stringify(state)}`);
    return state;
  }

  /** The same, with a key held. */
  async hold(key, passes) {
    await this.keys.down(key);
    return this.until(passes).finally(() => this.keys.up(key));
  }

  /** The point of the page that is this far from the middle of an element, in the game's pixels for the canvas. */
  pointOf(selector, x = 0, y = 0) {
    return this.page.evaluate(
      ([selector, x, y]) => {
        const box = document.querySelector(selector).getBoundingClientRect();
        const scale = selector === "canvas" ? box.width / app.screen.width : 1;
        return { x: box.x + box.width / 2 + x * scale, y: box.y + box.height / 2 + y * scale };
      },
      [selector, x, y],
    );
  }

  /** Puts a finger down, or moves it, through the browser's own touch input. */
  async touch(id, ...place) {
    const type = this.#fingers.has(id) ? "touchMove" : "touchStart";
    this.#fingers.set(id, { id, ...(await this.pointOf(...place)) });
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#fingers.values()] });
  }

  async release() {
    this.#fingers.clear();
    await this.devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async tap(...place) {
    await this.touch(0, ...place);
    await this.release();
  }

  draw() {
    return this.page.evaluate("app.render()");
  }

  async screenshot(name) {
    await this.draw();
    await this.page.screenshot({ path: join(ROOT, `target/screenshots/${name}.png`) });
  }
}

/** Opens the site with a query, and waits until it has loaded or said why not. */
export function visit(query, device, use, prepare) {
  return withPage(
    `${server.resolvedUrls.local[0]}?${query}`,
    async (page) => {
      await page.waitForFunction('document.querySelector("#notice").textContent !== "Loading…"', null, { polling: 50 });
      await use(new Visitor(page, await page.context().newCDPSession(page)));
    },
    { ...device, prepare: (page) => Promise.all([page.addInitScript(takeOver), prepare?.(page)]) },
  );
}
