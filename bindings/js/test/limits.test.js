// The limits, and long runs. Each is tried in a process of its own, with little memory and time.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

const WASM_PAGES_IN_A_MIB = 16;

/**
 * Runs `trial` with `mib` of wasm memory and as much heap. It is sent as text, so it can use only its argument: the
 * package's exports, `assert`, `refuses(call, message)` and `usage()`.
 */
function capped(name, mib, trial) {
  const url = (path) => JSON.stringify(new URL(path, import.meta.url));
  const script = `
    import assert from "node:assert/strict";
    import * as hitkit from "hitkit";
    import { loadLevel } from "hitkit/levels";
    import { memory } from ${url("../dist/wasm.js")};
    await hitkit.init();
    const refuses = (call, message) =>
      assert.rejects(async () => call(), (error) => error instanceof hitkit.LimitError && message.test(error.message));
    const usage = () => (gc(), { wasm: memory().buffer.byteLength, heap: process.memoryUsage().heapUsed });
    await (${trial})({ ...hitkit, loadLevel, assert, refuses, usage });`;
  const caps = [`--max-old-space-size=${mib}`, `--wasm-max-mem-pages=${mib * WASM_PAGES_IN_A_MIB}`];
  test(name, () => {
    const options = { input: script, encoding: "utf8", timeout: 300_000, cwd: new URL(".", import.meta.url) };
    const { status, signal, stderr } = spawnSync(
      process.execPath,
      [...caps, "--expose-gc", "--input-type=module"],
      options,
    );
    assert.equal(status, 0, `${signal ?? ""} ${stderr}`);
  });
}

capped("coordinates stop at 1e8, and what flies past is lost", 64, async ({ Shape, World, assert, refuses }) => {
  const [world, dot] = [new World(), Shape.circle(1)];
  world.add(dot, { x: 1e8, y: -1e8 });
  await refuses(() => world.add(dot, { x: 1e8 + 1, y: 0 }), /100000001/);
  await refuses(() => world.addMany(dot, [0, 0, 0, -2e8]), /xy/);
  await refuses(() => Shape.rect(1, 2e8), /height/);
  const shot = world.add(dot, { x: 0, y: 0 }, { role: "damage", velocity: { x: 0, y: 1e9 } });
  assert.deepEqual([world.step(1).map((event) => event.kind), shot.enabled], [["lost"], false]);
});

capped("too many colliders, layers or pairs are refused", 64, async ({ Shape, World, assert, refuses }) => {
  const [world, dot] = [new World(), Shape.circle(1)];
  await refuses(() => world.addMany(dot, new Float32Array(2 * (2 ** 24 + 1))), /16777216/);
  for (let layer = 1; layer < 64; layer++) world.setCollides("default", `${layer}`, true);
  await refuses(() => world.add(dot, { x: 0, y: 0 }, { layer: "64" }), /64/);
  world.addMany(dot, new Float64Array(2 * 20_000));
  world.maxResults = 100_000;
  await refuses(() => world.pairArrays(), /100000/);
  assert.equal(world.queryPoint({ x: 0, y: 0 }).length, 20_000);
});

capped("a pile past the default of 2^24 pairs is refused", 1024, async ({ Shape, World, refuses }) => {
  const world = new World();
  world.addMany(Shape.circle(1), new Float64Array(2 * 100_000));
  await refuses(() => world.pairArrays(), /16777216/);
});

capped("a count that memory cannot hold is refused", 128, async ({ Shape, World, assert, refuses }) => {
  const [world, dot] = [new World(), Shape.circle(1)];
  await refuses(() => world.addMany(dot, new Float64Array(2e6)), /no room in memory: 1000000 more colliders/);
  const pile = world.addMany(dot, new Float64Array(4000), { role: "trigger" });
  await refuses(() => world.step(0), /no room in memory: \d+ events/);
  pile.remove();
  assert.deepEqual([world.length, world.step(0)], [0, []]);
});

capped("a wrong type is refused by an optimised call", 64, ({ Shape, World, assert }) => {
  const [world, dot] = [new World(), Shape.circle(1)];
  const collider = world.add(dot, { x: 0, y: 0 });
  const wrong = [undefined, null, NaN, -1, "x", "", true, [], {}, dot];
  let refused = 0;
  // `assert.throws` would change what is inlined into the setter.
  for (let round = 0; round < 2000; round++) {
    for (const value of wrong) {
      try {
        collider.position = value;
      } catch {
        refused++;
      }
      try {
        Shape.circle(value);
      } catch {
        refused++;
      }
      try {
        world.up = value;
      } catch {
        refused++;
      }
    }
  }
  for (let round = 0; round < 30; round++) {
    for (let i = 0; i < 30_000; i++) world.gravity = { x: 0, y: 10 };
    for (const value of wrong) {
      try {
        world.gravity = value;
      } catch {
        refused++;
      }
    }
  }
  assert.equal(refused, (3 * 2000 + 30) * wrong.length);
});

capped("too many pixels to list are refused", 64, async ({ Mask, assert, refuses }) => {
  const mask = Mask.filled(4097, 4096);
  await refuses(() => mask.pixels(), /16777216 pixels to list, got 16781312/);
  await refuses(() => mask.overlapPixels(mask, { x: 0, y: 0 }), /16777216/);
  assert.deepEqual(mask.overlapPixels(mask, { x: 4096, y: 4095 }), [{ x: 4096, y: 4095 }]);
});

capped("too many dots to trace are refused", 64, async ({ Mask, Shape, refuses }) => {
  const alpha = new Uint8Array(4096 * 2050).map((_, at) => 255 * ((at + (at >> 12)) % 2));
  const dots = Mask.fromAlpha(alpha, 4096, 2050);
  await refuses(() => dots.outlines(), /16777216 points/);
  await refuses(() => Shape.pixels(dots).outlines(), /16777216 points/);
  await refuses(() => dots.components(), /4194304 runs/);
  await refuses(() => dots.cutLoose({ x: 0, y: 0, width: 4096, height: 2050 }, 9), /4194304 runs/);
});

capped("the largest polygon and mask are made, and no larger", 128, async ({ Mask, Shape, assert, refuses }) => {
  const ring = (count) =>
    Array.from({ length: count }, (_, i) => {
      const [angle, radius] = [(2 * Math.PI * i) / count, i % 4 < 2 ? 1e5 : 99_980];
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
  assert.equal(Shape.polygon(ring(65_536)).bounds({ x: 0, y: 0 }).width, 2e5);
  await refuses(() => Shape.polygon(ring(65_537)), /65536/);
  await refuses(() => Shape.polyline(new Float64Array(2 ** 25)), /65536/);
  assert.equal(Mask.filled(32_768, 8192).count(), 2 ** 28);
  await refuses(() => Mask.filled(32_769, 1), /32768/);
  await refuses(() => Mask.filled(32_768, 8193), /8193/);
  await refuses(() => Mask.fromRows(new Array(32_768).fill(new Uint8Array(32_768))), /268435456/);
  await refuses(() => Mask.fromShape(Shape.circle(1), { x: 0, y: 0 }, 2 ** 31, 2 ** 31), /32768/);
});

capped("too large a tile grid is refused", 64, async ({ Shape, refuses }) => {
  await refuses(() => Shape.tiles(new Array(8193).fill(new Uint8Array(8192)), 16), /67108864/);
  await refuses(() => Shape.tiles(new Array(2 ** 20).fill(new Uint8Array(2 ** 20)), 16), /67108864/);
});

capped("a level is refused by its size, and a sparse one costs its chunks", 64, async (kit) => {
  const { loadLevel, World, assert, refuses } = kit;
  const load = (side, body) =>
    loadLevel("a.tmx", {
      read: () => `<map width="${side}" height="${side}" tilewidth="8" tileheight="8" ${body}</map>`,
    });
  const layer = '<layer name="Walls"><data encoding="base64" compression="zlib"/></layer>';
  await refuses(() => load(8193, `>${layer}`), /8193 × 8193/);
  await refuses(() => load(4096, `>${layer.repeat(5)}`), /decoded tile data/);
  await refuses(() => loadLevel("a.tmx", { read: () => new Uint8Array(2 ** 28 + 1) }), /268435456/);
  const chunks = [-1e7, 1e7].map((at) => `<chunk x="${at}" y="${at}" width="1" height="1">1</chunk>`).join("");
  const level = await load(1, `infinite="1"><layer name="Walls"><data encoding="csv">${chunks}</data></layer>`);
  assert.equal(level.addTo(new World()).length, 2);
});

capped("a million steps of adding and removing keep memory flat and old handles dead", 64, (kit) => {
  const { Shape, World, assert, usage } = kit;
  const [world, dot, pool] = [new World(), Shape.circle(1), []];
  world.add(Shape.rect(10, 100), { x: 5, y: -50 }, { role: "trigger", static: true });
  let [events, early] = [0];
  for (let step = 0; step < 1e6; step++) {
    const old = pool[step % 4];
    if (old) world.remove(old);
    pool[step % 4] = world.add(dot, { x: 0, y: step % 40 }, { role: "damage", velocity: { x: 3, y: 0 }, data: step });
    assert.ok(!old || (!old.alive && old.data === step - 4 && !world.remove(old)));
    events += world.step(1).length;
    if (step === 100_000) early = usage();
  }
  const late = usage();
  assert.ok(events > 1.99e6, `${events} events`);
  assert.ok(late.wasm === early.wasm && late.heap < early.heap + 2 ** 20, JSON.stringify({ early, late }));
});

capped("a million moves with no await between them keep memory flat", 64, ({ Shape, World, assert, usage }) => {
  const world = new World();
  world.add(Shape.rect(100, 10), { x: 0, y: 10 }, { static: true });
  const [hero, fall] = [world.add(Shape.rect(10, 10), { x: 0, y: 0 }), { x: 0, y: 5 }];
  const [first, early] = [world.move(hero, fall), usage()];
  for (let round = 0; round < 1e6; round++) world.move(hero, fall);
  assert.deepEqual([usage().wasm, first.slide({ x: 3, y: 4 })], [early.wasm, { x: 3, y: 0 }]);
});

capped("what the game has let go of is freed with the garbage", 64, async ({ Mask, Shape, World, assert, usage }) => {
  // Kept, they would take five times the cap.
  const noise = Uint8Array.from({ length: 2 ** 20 }, (_, index) => (index * index) % 251);
  for (let round = 0; round < 250; round++) {
    for (let each = 0; each < 10; each++) {
      const world = new World();
      world.addMany(Shape.pixels(Mask.fromAlpha(noise, 1024, 1024)), [0, 0]);
      world.snapshot();
    }
    if (round % 5 === 0) usage();
    await new Promise((resolve) => setTimeout(resolve));
  }
  assert.ok(usage().wasm < 32 * 2 ** 20);
});

capped("a large mask with few corners is traced", 64, async ({ Mask, assert, refuses }) => {
  const stripes = Uint8Array.from({ length: 4096 * 2050 }, (_, index) => 255 * (index % 2));
  const mask = Mask.fromAlpha(stripes, 4096, 2050);
  assert.equal(mask.outlines().length, 2048);
  await refuses(() => mask.components(), /4194304 runs/);
  assert.equal(Mask.filled(4096, 4096).outlines()[0].length, 4);
});
