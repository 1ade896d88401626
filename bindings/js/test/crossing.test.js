// What crosses between JavaScript and the core: options by name, text, values held under a key, and panics.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as hk from "hitkit";
import { at, near, refuses } from "./kit.js";

await hk.init();

const { Mask, Shape, World } = hk;
const [O, box] = [at(0, 0), Shape.rect(10, 10)];

test("the core's wasm is at most 450 kB gzipped", () => {
  const size = gzipSync(readFileSync(new URL(import.meta.resolve("hitkit/core.wasm")))).length;
  assert.ok(size <= 450_000, `it is ${size} bytes: see "Download" in docs/javascript.md`);
});

test("each option, given alone, is the one that the core judges", () => {
  const [world, bad] = [new World(), at(NaN, 0)];
  const numbers = (...names) => Object.fromEntries(names.map((name) => [name, NaN]));
  const hero = world.add(box, O);
  const calls = [
    [
      (options) => world.add(box, O, options),
      {
        ...{ role: "?", oneWay: bad, velocity: bad, maxHits: 0 },
        ...numbers("mass", "restitution", "friction", "damping", "gravityScale", "maxSpeed"),
      },
    ],
    [(options) => world.queryPoint(O, options), { layers: "?" }],
    [(options) => new hk.Platformer(options), numbers("maxSlope", "snap", "step", "corner")],
    [(options) => world.move(hero, O, { platformer: options }), numbers("maxSlope", "snap", "step", "corner")],
    [(options) => world.move(hero, O, options), { response: "?" }],
    [(options) => new hk.Camera(8, 8, options), numbers("zoom")],
    [
      (options) => new hk.Particles().burst(O, options),
      {
        ...{ normal: bad, velocity: bad, gravity: bad, count: [2, 1], palette: [] },
        ...numbers("strength", "inherit", "spread", "speed", "radius", "lifetime", "damping"),
      },
    ],
  ];
  for (const [call, options] of calls) {
    for (const [name, value] of Object.entries(options)) {
      refuses(() => call({ [name]: value }), hk.Error, new RegExp(`^${name} `));
    }
  }
});

test("each switch of a move, and each setting of a camera, has its own effect", () => {
  const fall = (options) => {
    const world = new World();
    world.add(box, at(0, 20), { static: true, oneWay: at(0, -1) });
    const hero = world.add(box, O);
    const { x, y } = world.move(hero, at(0.25, 15), options).position;
    return [x, y, hero.position.y];
  };
  assert.deepEqual(fall({}), [0.25, 10, 10]);
  assert.deepEqual(fall({ dryRun: true }), [0.25, 10, 0]);
  assert.deepEqual(fall({ drop: true }), [0.25, 15, 15]);
  assert.deepEqual(fall({ wholePixels: true }), [0, 10, 10]);

  const shown = (options) => new hk.Camera(100, 60, options).toScreen(at(4, 2));
  near(shown({ topLeft: at(1, 1) }), at(3, 1));
  near(shown({ centeredOn: at(1, 1) }), at(53, 31));
  near(shown({ centeredOn: O, zoom: 2 }), at(58, 34));
  near(shown({ centeredOn: O, angle: Math.PI }), at(46, 28));
  near(shown({ centeredOn: O, yUp: true }), at(54, 28));
});

test("text comes back as it was given", () => {
  const [world, layer] = [new World(), '\ufeff弾 "🙂"\n'];
  assert.equal(world.add(box, O, { layer }).layer, layer);
  assert.deepEqual(world.layers(), ["default", layer]);
});

test("a getter that calls into the library does not disturb the call that reads it", () => {
  const world = new World();
  const velocity = {
    get x() {
      return Shape.polygon([0, 0, 7, 0, 0, 9]).bounds().width;
    },
    y: 8,
  };
  const { layer, mass, velocity: given } = world.add(box, O, { layer: "crate", velocity, mass: 3 });
  assert.deepEqual([layer, given, mass], ["crate", at(7, 8), 3]);
});

test("a world that is disposed of while its arguments are read says so", () => {
  const uses = [
    (world, point) => world.add(box, O, { velocity: point }),
    (world, point) => world.queryPoint(point),
    (world, point) => world.raycast(O, point),
    (world, point) => world.move(world.add(box, O), point),
    (world, point) => (world.add(box, O).position = point),
    (world, point) => world.moveEachTo([[world.add(box, O), point]]),
  ];
  for (const use of uses) {
    const world = new World();
    const point = Object.defineProperty({ y: 0 }, "x", { get: () => (world.dispose(), 0) });
    refuses(() => use(world, point), hk.StaleError, /disposed/);
  }
});

test("a number is never taken for a key", () => {
  const makes = [() => new Shape(1024), () => new hk.Baked(1024), () => new hk.Snapshot(1024)];
  for (const make of [...makes, () => new hk.Batch(new World(), 1024, [])]) {
    refuses(make, hk.ArgumentTypeError, /must be made by/);
  }
});

test("a key that is dead or of another type is a panic, which has its message", () => {
  for (const key of ["123456", "new Mask(1, 1).raw.key"]) {
    const script = `
      import { init, Mask } from "hitkit";
      import { core } from "../dist/wasm.js";
      await init();
      core().collider_count(${key});`;
    const options = { input: script, encoding: "utf8", cwd: new URL(".", import.meta.url) };
    const { stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
    assert.match(stderr, /Error: hitkit panicked at .*held\.rs.*\r?\nno .*Stage is held under the key \d+/);
  }
});

test("a move slides a velocity as it did, after other moves and the end of its world", () => {
  const world = new World();
  world.add(Shape.rect(400, 10), at(0, 10), { static: true });
  world.add(Shape.polygon([0, 0, 10, -40, 10, 0]), at(20, 10), { static: true });
  const [hero, velocity] = [world.add(box, O), at(90, 30)];
  const walked = world.move(hero, at(30, 1), new hk.Platformer(), { dryRun: true });
  const landed = world.move(hero, at(1, 1));
  for (let round = 0; round < 10_000; round++) world.move(hero, at(0, -1));
  world.dispose();
  assert.deepEqual([walked.slide(velocity), landed.slide(velocity)], [O, at(90, 0)]);
});

test("a mask can be drawn on itself", () => {
  const mask = Mask.fromRows([[1, 0, 0, 0]]);
  assert.deepEqual([mask.draw(mask, at(1, 0)), [...mask.toAlpha()]], [1, [255, 255, 0, 0]]);
});

test("an unknown role is blamed on the option that held it", () => {
  const [world, origin] = [new hk.World(), { x: 0, y: 0 }];
  refuses(() => world.queryPoint(origin, { roles: ["solid", "wall"] }), hk.InvalidError, /roles must be solid/);
  refuses(() => world.add(hk.Shape.circle(1), origin, { role: "wall" }), hk.InvalidError, /role must be solid/);
});

test("each limit has the value at which the core refuses", () => {
  const { limits } = hk;
  assert.deepEqual(
    { ...limits },
    {
      ...{ TOLERANCE: 1e-6, MAX_COORDINATE: 1e8, MAX_SPEED: 1e12, MAX_COLLIDERS: 2 ** 24, MAX_LAYERS: 64 },
      ...{ MAX_TURN: 1000, MAX_BOUNCES: 1024 },
      ...{ MAX_VERTICES: 2 ** 16, MAX_PARTS: 2 ** 20, MAX_MASK_SIDE: 2 ** 15, MAX_MASK_PIXELS: 2 ** 28 },
      ...{ MAX_LISTED_POINTS: 2 ** 24, MAX_COMPONENT_RUNS: 2 ** 22 },
      ...{ MAX_TILES_SIDE: 2 ** 20, MAX_TILES: 2 ** 26, MAX_BAKED_BYTES: 2 ** 24, DEFAULT_MAX_RESULTS: 2 ** 24 },
    },
  );
  assert.equal(new Mask(limits.MAX_MASK_SIDE, 1).width, limits.MAX_MASK_SIDE);
  refuses(() => new Mask(limits.MAX_MASK_SIDE + 1, 1), hk.LimitError, /width/);
});
