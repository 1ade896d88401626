import assert from "node:assert/strict";
import { test } from "node:test";
import * as hk from "hitkit";
import { at, near, refuses } from "./kit.js";

await hk.init();

const { Mask, Platformer, Shape, World } = hk;
const [O, box, ball] = [at(0, 0), Shape.rect(10, 10), Shape.circle(2)];

const same = (found, wanted) => assert.ok(found.length === wanted.length && found.every((it, i) => it === wanted[i]));

test("every option reaches the collider, and every property can be set", () => {
  const world = new World();
  const numbers = { mass: 2, restitution: 0.25, friction: 0.5, damping: 3, gravityScale: 4, maxSpeed: 5 };
  const options = { layer: "crate", enabled: false, oneWay: at(0, -1), velocity: at(1, 2), data: "x", ...numbers };
  const [given, set] = [world.add(box, at(1, 2, 3), options), world.add(ball, O)];
  assert.deepEqual([set.data, set.velocity, set.layer, set.role, set.static], [null, null, "default", "solid", false]);
  Object.assign(set, options, { position: at(1, 2), angle: 3, shape: box });
  for (const collider of [given, set]) {
    for (const [key, value] of Object.entries(options)) assert.deepEqual(collider[key], value, key);
    assert.deepEqual(collider.pose, at(1, 2, 3));
    assert.equal(collider.shape, box);
  }
  assert.throws(() => (set.position.x = 5), TypeError);
  const child = world.add(ball, at(1, 0), { parent: world.add(box, at(5, 5)), role: "damage", maxHits: 3 });
  assert.deepEqual([child.worldPose, child.hitsLeft], [at(6, 5, 0), 3]);
  same(child.parent.children, [child]);
});

test("a bullet's hit names the very handles, even once it is gone", () => {
  const world = new World();
  const wall = world.add(Shape.rect(2, 100), at(50, 0), { static: true });
  const bullet = world.add(ball, at(0, 20), { role: "damage", velocity: at(6000, 0), maxHits: 1, data: "shot" });
  const [hit, ...rest] = world.step(1 / 60);
  same([hit.kind, hit.a, hit.b, hit.a.alive, hit.a.data, rest.length], ["hit", bullet, wall, false, "shot", 0]);
  near(hit, { time: 0.48, point: at(50, 20), normal: at(-1, 0), velocity: at(6000, 0) });
  assert.equal(world.remove(bullet), false);
  refuses(() => bullet.shape, hk.StaleError, /removed/);
  world.step(0);
  assert.equal(world.add(ball, O).index, bullet.index);
  assert.equal(bullet.alive, false);
  refuses(() => bullet.position, hk.StaleError, /^collider has been removed/);
});

test("an index in the arrays names the collider of its event, whatever is added before or after the step", () => {
  const world = new World();
  world.add(box, O, { role: "trigger" });
  const hero = world.add(ball, O);
  world.step(0);
  world.remove(hero);
  world.add(ball, at(99, 0));
  const { b } = world.stepArrays(0);
  world.add(ball, at(99, 99));
  same([b.length, world.collider(b[0])], [1, hero]);
});

test("every kind of event has its name", () => {
  const world = new World();
  world.add(box, at(20, -5), { role: "trigger" });
  world.add(box, at(50, -5), { static: true });
  world.add(ball, O, { velocity: at(100, 0) });
  world.add(ball, at(55, -50), { role: "damage", velocity: at(0, 100) });
  world.add(ball, at(0, 1e8 - 10), { role: "damage", velocity: at(0, 100) });
  world.add(box, at(0, 200), { static: true, velocity: at(20, 0) });
  world.add(box, at(12, 200));
  world.add(box, at(24, 200), { static: true });
  assert.deepEqual(new Set(world.step(1).map((event) => event.kind)), new Set(hk.EVENT_KINDS));
  assert.equal(world.collider(4).enabled, false);
});

test("an exit names a removed collider, however many have come and gone since", () => {
  const world = new World();
  world.add(box, O, { role: "trigger" });
  const visitor = world.add(ball, at(5, 5));
  world.step(0);
  world.remove(visitor);
  for (let i = 0; i < 5000; i++) world.remove(world.add(ball, at(100, 100)));
  same(
    world.step(0).flatMap((event) => [event.kind, event.b]),
    ["exit", visitor],
  );
});

test("queries take layers, roles and exclusions", () => {
  const world = new World();
  const [a, b] = [world.add(box, O, { layer: "a" }), world.add(box, at(20, 0), { layer: "b" })];
  const zone = world.add(Shape.rect(40, 10), O, { role: "trigger" });
  same(world.queryPoint(at(1, 1)), [a, zone]);
  same(world.queryPoint(at(1, 1), { roles: "trigger" }), [zone]);
  same(world.queryShape(Shape.rect(50, 5), O, { layers: new Set(["a", "b"]), exclude: a }), [b]);
  same(world.nearest(at(35, 5), 2, { roles: ["solid"] }), [b, a]);
  same(
    world.raycastAll(at(-5, 5), at(50, 5)).map((hit) => hit.collider),
    [a, b],
  );
  assert.equal(world.raycast(at(-5, 50), at(50, 50)), null);
  same([world.shapecast(ball, at(-5, 5), at(50, 0), { exclude: [a] }).collider], [b]);
  same(world.pairs().flat(), [a, zone, b, zone]);
  same(world.overlapping(zone), [a, b]);
  assert.deepEqual([world.fits(a, at(15, 0)), world.fits(a, at(15, 0), ball)], [false, true]);
  near(world.nearestFree(box, at(9, 0), 50), at(10, 0));
  world.setCollides("a", "default", false);
  assert.deepEqual([world.collides("default", "a"), world.layers()], [false, ["default", "a", "b"]]);
  assert.equal(world.explain(a, zone).reason, "layers");
  assert.match(`${world.explain(a, b)}`, /10/);
});

test("a mover lands, slides its velocity, drops and rides", () => {
  const world = new World();
  const floor = world.add(Shape.rect(100, 4), at(0, 50), { static: true, oneWay: at(0, -1) });
  const hero = world.add(box, O);
  const stopped = world.move(hero, at(20, 80), { response: "stop", dryRun: true });
  assert.deepEqual([stopped.position, hero.position], [at(10, 40), O]);
  const move = world.move(hero, at(20, 80), new Platformer({ snap: 2 }));
  same([move.onFloor, move.onWall, move.floor, move.hits[0].collider], [true, false, floor, floor]);
  for (const it of [move, stopped]) assert.deepEqual(it.slide(at(3, 9)), at(3, 0));
  same(world.moveSolid(floor, at(5, 0)).carried, [hero]);
  assert.deepEqual(world.move(hero, at(0, 30), new Platformer(), { drop: true }).position, at(25, 70));
  refuses(() => new Platformer({ maxSlope: 2 }), hk.HitkitError, /^maxSlope/);
});

test("bulk results give places in the batches", () => {
  const world = new World();
  const lone = world.add(box, at(100, 0));
  const enemies = world.addMany([box, box], [0, 50, 0, 0]);
  const shots = world.addMany(ball, Float32Array.of(90, 5, 500, 500, -10, 5), { role: "damage" });
  same([shots.length, shots.indexOf(shots[2]), shots.indexOf(lone), [...shots][1]], [3, 2, -1, shots[1]]);
  shots.setVelocities([15, 0, 0, 0, 16, 0]);
  const events = world.stepArrays(1);
  assert.deepEqual([events.length, [...events.aMember], [...events.bMember]], [2, [2, 0], [1, -1]]);
  same(
    [hk.EVENT_KINDS[events.kind[1]], world.collider(events.a[1]), world.collider(events.b[1])],
    ["hit", shots[0], lone],
  );
  near(events, { time: [0.5, 8 / 15], point: [0, 5, 100, 5], normal: [-1, 0, -1, 0], velocity: [16, 0, 15, 0] });
  assert.deepEqual([[...shots.pairs(enemies)], [...enemies.pairs(shots)], [...shots.pairs()]], [[2, 1], [1, 2], []]);
  assert.deepEqual([...world.pairArrays().bMember], [0, 2]);
  shots.setEnabled([false, true, 0]);
  assert.equal(world.pairArrays().length, 0);
  world.remove(shots[1]);
  assert.deepEqual([...shots.positions(new Float32Array(6))], [105, 5, 0, 0, 6, 5]);
  assert.equal(shots.remove(), 2);
});

test("results stay valid when the memory grows", () => {
  const world = new World();
  const batch = world.addMany(ball, [0, 0, 1, 1]);
  const [positions, pairs] = [batch.positions(), world.pairArrays()];
  const big = new World().addMany(
    ball,
    Float64Array.from({ length: 400_000 }, (_, i) => i),
  );
  assert.equal(big.positions().at(-1), 399_999);
  assert.deepEqual([[...positions], [...pairs.b], batch[1].position], [[0, 0, 1, 1], [1], at(1, 1)]);
});

test("a restore brings back handles, data and pixels, and later handles stay stale", () => {
  const world = new World();
  const [ground, kept] = [world.add(Shape.pixels(Mask.filled(20, 20)), O), world.add(ball, at(50, 0), { data: 1 })];
  const [saved, hash] = [world.snapshot(), world.stateHash()];
  for (let round = 0; round < 2; round++) {
    assert.equal(world.carve(ground, box, O).changed, 100);
    assert.equal(ground.shape.mask().count(), 300);
    kept.data = 2;
    world.remove(kept);
    const later = world.add(ball, at(50, 0));
    world.restore(saved);
    same([...world.queryPoint(at(50, 0)), kept.data, later.alive, world.stateHash()], [kept, 1, false, hash]);
    assert.equal(ground.shape.mask().count(), 400);
  }
});

test("after any error the world is unchanged and still usable", () => {
  const [world, other] = [new World(), new World()];
  const [batch, stranger] = [world.addMany(ball, [0, 0, 9, 9]), other.add(ball, O)];
  const hash = world.stateHash();
  refuses(() => batch.setPositions([1, 1, 2, NaN]), hk.InvalidError, /^xy\[3\]/);
  refuses(() => batch.setPositions([1, 1, 2, null]), hk.ArgumentTypeError, /^xy\[3\] .*null/);
  refuses(() => batch.setPositions([1, 1]), hk.LengthError, /^xy .*4.*2/);
  refuses(() => world.add(ball, O, { max_hits: 1 }), hk.UnknownNameError, /"max_hits".*maxHits/);
  refuses(() => world.add(ball, O, { role: "damage", maxHits: 0 }), hk.InvalidError, /^maxHits/);
  refuses(() => world.add(ball, O, { role: "ghost" }), hk.InvalidError, /^role .*ghost/);
  refuses(() => world.add(ball, O, { parent: stranger }), hk.ForeignError, /^parent/);
  refuses(() => world.queryPoint(O, { layers: "nope" }), hk.UnknownNameError, /nope/);
  refuses(() => world.remove(stranger), hk.ForeignError, /^collider/);
  refuses(() => world.restore(other.snapshot()), hk.ForeignError, /^snapshot/);
  refuses(() => world.carve(batch[0], ball, O), hk.InvalidError, /^collider/);
  refuses(() => world.step(), hk.ArgumentTypeError, /^dt .*undefined/);
  refuses(() => world.step(-1), hk.InvalidError, /^dt .*-1/);
  refuses(() => new World({ broadPhase: "magic" }), hk.UnknownNameError, /magic/);
  assert.equal(world.stateHash(), hash);
  assert.deepEqual(world.step(1), []);
});

test("a disposed world says so", () => {
  const world = new World({ gravity: at(0, 9), broadPhase: "grid:32" });
  const collider = world.add(ball, O, { data: 7 });
  assert.deepEqual([world.gravity, world.broadPhase, world.length], [at(0, 9), "grid:32", 1]);
  world.dispose();
  world.dispose();
  assert.deepEqual([collider.alive, collider.data], [false, 7]);
  refuses(() => world.step(0), hk.StaleError, /disposed/);
  refuses(() => collider.angle, hk.StaleError, /disposed/);
});

test("the overlay draws only while it is on", () => {
  const [world, overlay, list] = [new World(), new hk.Overlay(), new hk.DrawList()];
  overlay.near = [world.add(box, at(20, 20)), 50];
  overlay.draw(world, new hk.Camera(100, 100), 0, list);
  assert.deepEqual([list.commands().length, overlay.hud(world, 0.016)], [0, []]);
  overlay.toggle();
  overlay.setColor("rects", 0x123456);
  overlay.draw(world, new hk.Camera(100, 100), 0, list);
  assert.ok(list.commands().includes(0x123456ff));
  assert.equal(overlay.hud(world, 0.016, 0.001005).at(-1), "step: 1.005 ms");
  assert.deepEqual(new hk.Camera(800, 600, { centeredOn: at(1000, 50), zoom: 2 }).toScreen(at(1010, 50)), at(420, 300));
});
