// Worlds and shapes as bytes, and freeing what a game is done with.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import * as hk from "hitkit";
import { memory } from "../dist/wasm.js";
import { at, refuses } from "./kit.js";

await hk.init();

const { Mask, Shape, World } = hk;
const [O, dot] = [at(0, 0), Shape.circle(2)];
const FIXTURE = readFileSync(new URL("../../../crates/hitkit/tests/saving/world-v1.hitkit", import.meta.url));

test("a loaded world has colliders of its own, with the data that is carried over", () => {
  const world = new World();
  const wall = world.add(dot, at(9, 0), { data: { name: "wall" } });
  const shot = world.add(dot, O, { role: "damage", layer: "shot", maxHits: 1, data: 0 });
  world.moveTo(shot, at(20, 0));
  const heir = world.add(dot, at(50, 0));

  const loaded = World.fromBytes(world.toBytes().buffer, JSON.parse(JSON.stringify(world.dataById())));
  assert.equal(loaded.stateHash(), world.stateHash());
  assert.deepEqual([loaded.find(shot.id), loaded.find(heir.id).data], [null, null]);
  assert.equal(loaded.collider(shot.index).id, shot.id);
  const [{ a, b }] = loaded.step(0);
  assert.deepEqual([a.data, a.layer, a.alive, b.data], [0, "shot", false, { name: "wall" }]);
  assert.ok(b === loaded.find(wall.id) && b === loaded.collider(wall.index) && b.shape === b.shape);
  refuses(() => loaded.remove(wall), hk.ForeignError, /another world/);
  refuses(() => loaded.restore(world.snapshot()), hk.ForeignError, /another world/);
});

test("a batch is found by its members' ids", () => {
  const world = new World();
  world.add(dot, at(20, 9), { static: true });
  const shots = world.addMany(dot, [0, 0, 10, 0, 20, 0], { role: "damage", maxHits: 1 });
  world.remove(shots[0]);
  shots.moveTo([0, 0, 10, 0, 20, 20]);
  const [loaded, ids] = [World.fromBytes(world.toBytes()), Array.from(shots, (member) => member.id)];
  const found = loaded.findBatch(ids);
  assert.deepEqual([...found.positions()], [0, 0, 10, 0, 0, 0]);
  assert.deepEqual([found[0].alive, found[1] === loaded.collider(2)], [false, true]);
  assert.deepEqual([...loaded.stepArrays(0).aMember], [2]);
  refuses(() => loaded.findBatch(ids.reverse()), hk.InvalidError, /^ids\[1\]/);
});

test("bytes can be transferred to a worker", async () => {
  const world = World.fromBytes(FIXTURE);
  const source = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(${JSON.stringify(import.meta.resolve("hitkit"))}).then(async ({ init, World }) => {
      await init();
      const world = World.fromBytes(workerData);
      parentPort.postMessage([world.step(0.5).length, world.stateHash()]);
    });`;
  const bytes = world.toBytes();
  const [theirs] = await once(
    new Worker(source, { eval: true, workerData: bytes, transferList: [bytes.buffer] }),
    "message",
  );
  assert.deepEqual(theirs, [world.step(0.5).length, world.stateHash()]);
});

test("a shape comes back from its bytes", () => {
  const shape = Shape.compound([Shape.sector(9, 0, 4).scaled(-1, 2), Shape.pixels(Mask.fromRows([[1, 0, 1]]))]);
  assert.deepEqual(Shape.fromBytes(shape.toBytes()).outlines(), shape.outlines());
});

test("bad bytes throw errors that name the cause", () => {
  refuses(() => World.fromBytes(FIXTURE.subarray(0, 99)), hk.LengthError, /cut short/);
  refuses(() => World.fromBytes(Uint8Array.from(FIXTURE).fill(9, 4, 5)), hk.VersionError, /newer/);
  refuses(() => World.fromBytes(Uint8Array.from(FIXTURE).fill(9, 90, 99)), hk.InvalidError, /damaged/);
  refuses(() => Shape.fromBytes(FIXTURE), hk.InvalidError, /saved world/);
  refuses(() => World.fromBytes("save.bin"), hk.ArgumentTypeError, /^data/);
  refuses(() => World.fromBytes(FIXTURE, [["hero", 1]]), hk.ArgumentTypeError, /^data\[0\]/);
});

test("what is disposed of refuses to be used, and what was made from it stays good", () => {
  const [world, mask] = [new World(), Mask.fromRows([[1, 1]])];
  const shape = Shape.pixels(mask);
  const [batch, snapshot] = [world.addMany(shape, [0, 0]), world.snapshot()];
  for (const [name, thing, use] of [
    ["mask", mask, () => Shape.pixels(mask)],
    ["shape", shape, () => world.add(shape, O)],
    ["batch", batch, () => batch.positions()],
    ["snapshot", snapshot, () => world.restore(snapshot)],
  ]) {
    assert.equal(thing.disposed, false);
    thing[Symbol.dispose]();
    thing.dispose();
    assert.equal(thing.disposed, true);
    refuses(use, hk.StaleError, new RegExp(`the ${name} has been disposed`));
  }
  assert.equal(batch[0].shape.mask().count(), 2);
});

function swarm() {
  const world = new World();
  const xy = Array.from({ length: 600 }, (_, i) => 9 * i);
  const ground = world.add(Shape.pixels(Mask.filled(256, 256)), at(0, -999), { static: true });
  return { world, ground, shots: world.addMany(dot, xy, { role: "damage", velocity: at(1, 0) }) };
}

test("a ring of snapshots is flat in memory, with no dispose and no pause for the collector", () => {
  const [{ world, ground }, ring] = [swarm(), []];
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      world[frame % 2 ? "carve" : "paint"](ground, dot, at(9, -990)).stamp.dispose();
      world.step(1 / 60);
      ring[frame % 10] = world.snapshot();
    }
    return memory().buffer.byteLength;
  };
  const warm = play(100);
  assert.ok(play(2000) - warm < 2 ** 19);
});

test("a snapshot of any age can be restored", () => {
  const [{ world, shots }, history] = [swarm(), []];
  for (let frame = 0; frame < 40; frame++) {
    shots[frame].data = frame;
    history.push([world.snapshot(), world.stateHash()]);
    world.remove(shots[frame]);
    world.step(1 / 60);
  }
  const late = world.add(dot, O);
  for (const frame of [3, 39, 0, 20]) {
    world.restore(history[frame][0]);
    assert.equal(world.stateHash(), history[frame][1]);
    assert.deepEqual([shots[frame].alive, shots[frame].data, shots[frame + 1].data], [true, frame, null]);
    assert.ok(!late.alive && shots.positions()[2 * frame] >= 18 * frame && world.add(dot, O).id !== late.id);
  }
});
