// What of hitkit/pixi needs no renderer. Pixi's own transforms and hit tests are the oracle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { contains, init, InvalidError, Mask, Shape, World } from "hitkit";
import { at, near, refuses } from "./kit.js";

// Pixi looks at this as it loads, and Node 20 has none.
globalThis.navigator ??= { userAgent: "" };
const pixi = await import("pixi.js");
const { Binder, cameraOf, hitAreaFrom, maskFrom, shapeFrom, TerrainView } = await import("hitkit/pixi");
const { Container, Graphics, Sprite } = pixi;

await init();

const ELL = ["#.....", "#.....", "#..#..", "######"];

function textureOf(rows) {
  const resource = Uint8Array.from([...rows.join("")].flatMap((it) => [9, 8, 7, it === "#" ? 255 : 0]));
  return new pixi.Texture({
    source: new pixi.BufferImageSource({ resource, width: rows[0].length, height: rows.length }),
  });
}

function scene() {
  const space = new Container().addChild(new Container({ x: -300, y: 70, scale: 3, rotation: 1 }));
  const world = new World();
  return { space, world, binder: new Binder(world, space) };
}

test("Pixi's shapes cover the same points", () => {
  const drawn = new Graphics().rect(0, 0, 30, 30).fill().circle(15, 15, 6).cut().circle(40, 5, 4).fill();
  const shapes = [
    new pixi.Rectangle(3, 4, 20, 10),
    new pixi.Circle(20, 10, 9),
    new pixi.Ellipse(20, 20, 15, 6),
    new pixi.RoundedRectangle(2, 2, 30, 20, 7),
    new pixi.Polygon([0, 0, 20, 10, 40, 0, 20, 30]),
    drawn,
  ];
  for (const source of shapes) {
    const shape = shapeFrom(source);
    let [inside, differing] = [0, 0];
    for (let i = 0; i < 2500; i++) {
      const point = at((i % 50) + 0.37, Math.floor(i / 50) + 0.61);
      const wanted = source.containsPoint?.(point) ?? source.contains(point.x, point.y);
      inside += Number(wanted);
      differing += Number(contains(shape, at(0, 0), point) !== wanted);
    }
    // Curves that became polygons lie a little inside.
    assert.ok(inside >= 200 && differing <= inside / 40, `${source.constructor.name}: ${differing} of ${inside}`);
  }
  const line = new Graphics().moveTo(0, 10).lineTo(20, 10).stroke({ width: 4 });
  near(shapeFrom(line).bounds(), { x: 0, y: 8, width: 20, height: 4 });
  refuses(() => shapeFrom(new Graphics()), InvalidError, /nothing is drawn/);
});

test("a sprite's pixels follow anchor, pivot, flips, turns, skew and parents", () => {
  const { space, world, binder } = scene();
  const parent = space.addChild(new Container());
  const sprite = parent.addChild(new Sprite(textureOf(ELL)));
  const collider = binder.bind(sprite, { hitbox: "pixels" });
  let state = 1;
  const random = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
  const scale = () => random(0.5, 4) * Math.sign(random(-1, 1));
  for (let round = 0; round < 60; round++) {
    for (const node of [parent, sprite]) {
      node.position.set(random(-50, 50), random(-50, 50));
      node.pivot.set(random(-5, 5), random(-5, 5));
      node.scale.set(scale(), scale());
      node.rotation = random(-7, 7);
    }
    // An uneven parent shears a turned child.
    if (round % 3) parent.scale.y = parent.scale.x;
    sprite.anchor.set(random(0, 1), random(0, 1));
    binder.push();
    for (let y = -1; y < 5; y++) {
      for (let x = -1; x < 7; x++) {
        const point = space.toLocal(at(x + 0.5 - 6 * sprite.anchor.x, y + 0.5 - 4 * sprite.anchor.y), sprite);
        assert.equal(world.queryPoint(point)[0] === collider, ELL[y]?.[x] === "#", `round ${round} at ${x}, ${y}`);
      }
    }
  }
});

test("a skewed hitbox keeps its holes, and gains none", () => {
  const square = (x, y, side) => [x, y, x + side, y, x + side, y + side, x, y + side];
  const dart = Shape.polygon([4, 4, 20, 10, 4, 20, 10, 10]);
  const rings = Mask.fromRows(
    ["#####.#", "#...#..", "#.#.#..", "#...#..", "#####.."].map((row) => [...row].map((it) => it === "#")),
  );
  const frame = new Graphics()
    .rect(0, 0, 30, 30)
    .fill()
    .rect(8, 8, 14, 14)
    .cut()
    .rect(8, 8, 14, 14)
    .stroke({ width: 4 });
  const shapes = [
    Shape.polygon(square(0, 0, 30), [square(4, 4, 6), square(14, 14, 9)]),
    Shape.polygon(square(-30, 0, 30), [square(-20, 4, 9)]).scaled(-1, 1),
    Shape.pixels(rings).scaled(4, 4),
    Shape.tiles(
      [
        [1, 1, 1],
        [1, 0, 1],
        [1, 1, 1],
      ],
      10,
    ),
    Shape.compound([Shape.rect(30, 30), dart.scaled(-1, 1).translated(26, 0)]),
    shapeFrom(frame),
  ];
  for (const [which, hitbox] of shapes.entries()) {
    const { space, world, binder } = scene();
    const art = space.addChild(new Container({ skew: { x: 0.4, y: 0.1 } }));
    binder.bind(art, { hitbox });
    for (let i = 0; i < 900; i++) {
      const point = at((i % 30) + 0.37, Math.floor(i / 30) + 0.61);
      const isSolid = world.queryPoint(space.toLocal(point, art)).length > 0;
      assert.equal(isSolid, contains(hitbox, at(0, 0), point), `shape ${which} at ${point.x}, ${point.y}`);
    }
  }
});

test("a sprite that leads is swept however far, unless it is teleported", () => {
  const { space, binder } = scene();
  const [shot, wall] = [0, 100].map((x) => space.addChild(new Sprite({ texture: textureOf(ELL), x })));
  binder.bind(shot, { role: "damage", hitbox: "circle", lead: "sprite" });
  binder.bind(wall);
  shot.x = 500;
  assert.ok(binder.step(0).map((event) => event.kind === "hit" && event.a.data === shot && event.b.data === wall)[0]);
  shot.x = 0;
  binder.teleport(shot);
  assert.deepEqual(binder.step(0), []);
});

test("the world leads a sprite's pivot through its parents", () => {
  const { space, binder } = scene();
  const parent = space.addChild(new Container({ x: 9, rotation: 0.7, scale: at(-2, 2) }));
  const sprite = parent.addChild(new Sprite({ texture: textureOf(ELL), pivot: at(2, 1) }));
  const collider = binder.bind(sprite, { velocity: at(10, 20) });
  collider.angle = 0.25;
  binder.step(1);
  binder.step(1);
  near(space.toLocal(sprite.pivot, sprite), at(29, 40));
  near(collider.pose, at(29, 40, 0.25));
  const corner = space.toLocal(at(5.9, 3.9), sprite);
  assert.ok(contains(collider.shape, collider.pose, corner));
});

test("a tween through zero disables the collider meanwhile, and a flip keeps it upright", () => {
  const { space, binder } = scene();
  const sprite = space.addChild(new Sprite(textureOf(ELL)));
  const collider = binder.bind(sprite);
  const enabledAt = (scale) => ((sprite.scale.x = scale), binder.push(), collider.enabled);
  assert.deepEqual([1, 0, 0, -1].map(enabledAt), [true, false, false, true]);
  assert.deepEqual([collider.angle, collider.bounds], [0, { x: -6, y: 0, width: 6, height: 4 }]);
  collider.enabled = false;
  assert.deepEqual([0, 1].map(enabledAt), [false, false]);
});

test("the collider has an animation's frame, and goes when the sprite is destroyed", () => {
  const { space, world, binder } = scene();
  const sprite = space.addChild(new pixi.AnimatedSprite([textureOf(ELL), textureOf(["##"])], false));
  const collider = binder.bind(sprite, { hitbox: "pixels" });
  const { shape } = collider;
  sprite.rotation = 0.3;
  binder.push();
  assert.equal(collider.shape, shape);
  sprite.gotoAndStop(1);
  binder.push();
  assert.equal(collider.shape.mask().count(), 2);
  refuses(() => binder.bind(sprite), InvalidError, /bound already/);
  space.destroy({ children: true });
  assert.deepEqual([collider.alive, world.length, binder.step(0)], [false, 0, []]);
});

test("particles are one batch, whichever leads", () => {
  const { space, binder } = scene();
  const flock = (options) => {
    const particles = [1, 2].map((x) => new pixi.Particle({ texture: pixi.Texture.WHITE, x }));
    const container = space.addChild(new pixi.ParticleContainer({ particles, y: 100 }));
    return [particles, binder.bindParticles(container, Shape.circle(1), { role: "damage", ...options }), container];
  };
  const [[led, , container], [leading, batch]] = [flock({ velocity: at(5, 1) }), flock()];
  leading[1].x = 50;
  binder.stepArrays(1);
  assert.deepEqual([led[1].x, led[1].y, [...batch.positions()]], [7, 1, [1, 100, 50, 100]]);
  container.destroy();
  assert.equal(binder.world.length, 2);
});

const square = (options) => new Sprite({ texture: textureOf(["##", "##"]), ...options });

test("bindings go back with a snapshot", () => {
  const { space, world, binder } = scene();
  const [shot, wall] = [square(), square({ x: 8 })].map((it) => space.addChild(it));
  const flying = binder.bind(shot, { role: "damage", velocity: at(4, 0), maxHits: 1 });
  const standing = binder.bind(wall, { lead: "sprite" });
  const saved = world.snapshot();
  assert.equal(binder.step(3).length, 1);
  [wall.x, wall.rotation, wall.scale.x] = [50, 1, 0];
  binder.step(0);
  wall.scale.x = 3;
  binder.step(0);
  assert.equal(binder.colliderOf(shot), null);
  const bounds = standing.bounds;

  world.restore(saved);
  binder.step(1);
  assert.deepEqual([binder.colliderOf(shot), shot.x, standing.bounds], [flying, 4, bounds]);
  shot.destroy();
  assert.equal(flying.alive, false);
});

test("a sprite that leaves the stage meets nothing on its way out or back", () => {
  const { space, world, binder } = scene();
  const group = space.addChild(new Container({ x: 500 }));
  const sprite = square();
  const collider = binder.bind(sprite);
  world.add(Shape.rect(9, 9), at(200, 0), { role: "trigger" });
  for (const isShown of [true, false, true]) {
    if (isShown) group.addChild(sprite);
    else sprite.removeFromParent();
    assert.deepEqual([binder.step(0), collider.enabled, collider.position.x], [[], isShown, 500]);
  }
});

test("particles wait out a scale of zero", () => {
  for (const lead of ["sprite", "world"]) {
    const { space, world, binder } = scene();
    const particles = [50, 60].map((x) => new pixi.Particle({ texture: pixi.Texture.WHITE, x }));
    const cloud = space.addChild(new pixi.ParticleContainer({ particles }));
    const batch = binder.bindParticles(cloud, Shape.circle(1), { role: "damage", lead });
    batch.setEnabled([true, false]);
    world.add(Shape.circle(5), at(20, 0));
    for (const scale of [0, 0, 1]) {
      cloud.scale.set(scale);
      const state = () => [particles[0].x, batch[0].position.x, batch[0].enabled, batch[1].enabled];
      assert.deepEqual([binder.step(0), ...state()], [[], 50, 50, scale > 0, false]);
    }
  }
});

test("what the game enables or disables at a scale of zero stays so", () => {
  const { space, world, binder } = scene();
  const group = space.addChild(new Container());
  const particles = [0, 9].map((x) => new pixi.Particle({ texture: pixi.Texture.WHITE, x }));
  const batch = binder.bindParticles(group.addChild(new pixi.ParticleContainer({ particles })), Shape.circle(1));
  const colliders = [binder.bind(group.addChild(square())), ...batch];
  const enabledAt = (scale) => (group.scale.set(scale), binder.push(), colliders.map((it) => Number(it.enabled)));
  assert.deepEqual(enabledAt(0), [0, 0, 0]);
  const saved = world.snapshot();
  colliders[0].enabled = colliders[1].enabled = false;
  assert.deepEqual(enabledAt(1), [0, 0, 1]);

  enabledAt(0);
  colliders[0].enabled = true;
  batch.setEnabled([true, false]);
  assert.deepEqual(enabledAt(0), [0, 0, 0]);
  assert.deepEqual(enabledAt(1), [1, 1, 0]);

  world.restore(saved);
  assert.deepEqual(enabledAt(1), [1, 1, 1]);
});

test("a bound sprite keeps its craters until its texture changes", () => {
  const mirrored = Shape.pixels(Mask.filled(4, 1)).scaled(-1, 1).translated(4, 0);
  for (const hitbox of ["pixels", mirrored]) {
    const { space, world, binder } = scene();
    const sprite = space.addChild(new Sprite(textureOf(["####"])));
    const collider = binder.bind(sprite, { hitbox });
    const texel = (x) => space.toLocal(at(x + 0.5, 0.5), sprite);
    const row = () => (binder.push(), [0, 1, 2, 3].map((x) => world.queryPoint(texel(x)).length).join(""));
    world.carve(collider, Shape.circle(0.3), texel(0));
    const saved = world.snapshot();
    const changes = [{}, { scale: at(-2, 3) }, { pivot: at(1, 1) }, { rotation: 1 }, { scale: 1 }];
    for (const change of changes) assert.equal((Object.assign(sprite, change), row()), "0111");
    world.carve(collider, Shape.circle(0.3), texel(2));
    sprite.scale.set(0);
    binder.push();
    sprite.scale.set(2);
    assert.equal(row(), "0101");
    world.restore(saved);
    binder.pull();
    assert.equal(row(), "0111");
    sprite.texture = textureOf(["###."]);
    assert.equal(row(), hitbox === "pixels" ? "1110" : "0111");
  }
});

test("a sprite turns as far as its collider, past a half turn and with no size", () => {
  const { space, binder } = scene();
  const sprite = space.addChild(square());
  const collider = binder.bind(sprite, { lead: "world" });
  for (const angle of [4, 4.1, 2]) {
    [collider.angle, sprite.scale.x] = [angle, Number(angle > 2)];
    binder.step(0);
    assert.ok(Math.abs(sprite.rotation - angle) < 1e-12, `${sprite.rotation} for ${angle}`);
  }
});

test("nested bindings end a step where they are drawn", () => {
  const { space, binder } = scene();
  const hero = space.addChild(new Container());
  const [pet, sword] = [square({ x: 40 }), square({ x: 5 })].map((it) => hero.addChild(it));
  const colliders = [binder.bind(pet, { lead: "world" }), binder.bind(sword)];
  binder.bind(hero, { hitbox: Shape.circle(1), role: "trigger", velocity: at(10, 0) });
  binder.step(1);
  assert.deepEqual([pet.x, ...colliders.map((it) => it.position.x)], [30, 40, 15]);
});

test("a sprite at no place is named, and costs the others no move", () => {
  const { space, binder } = scene();
  const [good, bad] = [square(), square({ y: 9, label: "bat" })].map((it) => space.addChild(it));
  const [collider] = [good, bad].map((it) => binder.bind(it));
  [good.x, bad.x] = [40, NaN];
  assert.throws(() => binder.step(0), { constructor: InvalidError, message: /"bat" must be at a finite place/ });
  bad.x = 0;
  binder.step(0);
  assert.equal(collider.position.x, 40);
  assert.throws(() => binder.bind(square(), null), InvalidError);
});

test("a tweened lift carries its rider", () => {
  const { space, binder } = scene();
  const [lift, rider] = [square({ y: 2 }), square()].map((it) => space.addChild(it));
  assert.throws(() => binder.bind(lift, { shape: "box" }), /there are hitbox, lead, .*role/);
  binder.bind(lift, { static: true });
  binder.bind(rider, { lead: "world" });
  lift.position.set(5, -1);
  binder.step(0);
  assert.deepEqual([rider.x, rider.y], [5, -3]);
});

test("a hit area lets clicks through clear pixels", () => {
  const sprite = new Sprite({ texture: textureOf(ELL), anchor: 0.5 });
  for (const area of [hitAreaFrom(sprite), hitAreaFrom(maskFrom(sprite.texture), at(-3, -2))]) {
    assert.deepEqual([area.contains(0.5, 0.5), area.contains(1.5, 0.5), area.contains(NaN, 0)], [true, false, false]);
  }
});

test("the camera agrees with the container", () => {
  for (const flip of [1, -1]) {
    const space = new Container().addChild(new Container({ x: 30, y: -8, scale: at(2, 2 * flip), rotation: 0.4 }));
    near(cameraOf(space, { width: 800, height: 600 }).toScreen(at(11, 23)), { ...space.toGlobal(at(11, 23)) });
  }
});

test("the terrain's picture follows carving and a restore, a chunk at a time", () => {
  const world = new World();
  const ground = world.add(Shape.pixels(Mask.filled(600, 300)), at(0, 0));
  const [view, saved] = [new TerrainView(ground, { texture: textureOf(["#"]) }), world.snapshot()];
  const texel = () => [...view.children[1].texture.source.resource.slice(4 * (20 * 256 + 44)).slice(0, 4)];
  world.carve(ground, Shape.circle(5), at(300, 20));
  assert.deepEqual([view.update(), view.update(), texel()], [1, 0, [0, 0, 0, 0]]);
  world.restore(saved);
  assert.deepEqual([view.update(), texel()], [1, [9, 8, 7, 255]]);
});

test("the terrain's picture lies on a mirrored collider", () => {
  for (const [sx, sy] of [
    [2, 3],
    [-2, 3],
    [2, -3],
    [-0.5, -0.5],
  ]) {
    for (const mask of [maskFrom(textureOf(ELL)), Mask.filled(6, 4)]) {
      const shape = Shape.pixels(mask).scaled(sx, sy).translated(7, 1);
      const view = new TerrainView(new World().add(shape, at(10, 20, Math.PI / 2)));
      near(view.toGlobal(at(1, 3)), at(10 - (1 + 3 * sy), 20 + (7 + sx)));
    }
  }
});
