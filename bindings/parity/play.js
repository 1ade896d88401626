// Plays scenes.txt in JavaScript.

import { readFileSync, writeFileSync } from "node:fs";
import { init, Mask, Platformer, Shape, World } from "hitkit";

await init();

const FIXTURE = new URL("../../crates/hitkit/tests/saving/world-v1.hitkit", import.meta.url);

/** The start of the paths to save to, and of those to go on from. */
const [sent, received] = process.argv.slice(2);
const [shapes, colliders] = [{}, {}];
let world, saved, frame, events;
let sends = 0;

const at = (x, y, angle) => ({ x, y, angle });

const makers = {
  circle: (_, n) => Shape.circle(...n),
  rect: (_, n) => Shape.rect(...n),
  rounded_rect: (_, n) => Shape.roundedRect(...n),
  ellipse: (_, n) => Shape.ellipse(...n),
  sector: (_, n) => Shape.sector(...n),
  capsule: (_, n) => Shape.capsule(at(n[0], n[1]), at(n[2], n[3]), n[4]),
  segment: (_, n) => Shape.segment(at(n[0], n[1]), at(n[2], n[3])),
  polyline: (_, n) => Shape.polyline(n),
  polygon: (_, n) => Shape.polygon(n),
  holed: (_, n) => Shape.polygon(n.slice(0, 8), [n.slice(8)]),
  compound: (members) => Shape.compound(members),
  tiles: ([slope], [size, columns, ...cells]) => {
    const rows = Array.from({ length: cells.length / columns }, (_, y) => cells.slice(y * columns, (y + 1) * columns));
    return Shape.tiles(rows, size, { 2: slope, 3: { oneWay: at(0, -1) } });
  },
  pixels: ([from], n) => Shape.pixels(Mask.fromShape(from, at(0, 0), ...n)),
  baked: ([from], [tolerance]) => from.mask().bake({ tolerance }).shape,
  translated: ([from], n) => from.translated(...n),
  scaled: ([from], n) => from.scaled(...n),
  centered: ([from]) => from.centered(),
};

const add = (name, shape, n, options) => (colliders[name] = world.add(shape, at(...n), options));

const verbs = {
  scene: (name) => {
    [world, frame, events] = [new World(), [], 0];
    console.log(name);
  },
  static: (name, shape, n) => add(name, shape, n, { static: true }),
  solid: add,
  trigger: (name, shape, n) => add(name, shape, n, { role: "trigger" }),
  body: (name, shape, n) => add(name, shape, n, { velocity: at(n[3], n[4]), restitution: n[5], friction: 0.2 }),
  shells: (layer, shape, [length, x, y, gap, ...velocity]) => {
    const xy = Array.from({ length }, (_, i) => [x + gap * i, y]).flat();
    world.addMany(shape, xy, { role: "damage", layer, velocity: at(...velocity), maxHits: 2 });
  },
  gravity: (_name, _shape, n) => (world.gravity = at(...n)),
  turn: (name, _, [by]) => (colliders[name].angle += by),
  move: (name, _, n) => world.move(colliders[name], at(n[0], n[1]), { turn: n[2] }),
  walk: (name, _, n) => world.move(colliders[name], at(...n), new Platformer({ snap: 4, step: 3 })),
  push: (name, _, n) => world.move(colliders[name], at(...n), new Platformer({ snap: 4 }), { push: true, corner: 2 }),
  convey: (name, _, n) => (colliders[name].surfaceVelocity = at(...n)),
  ignore: (name, _, [index]) => world.setIgnores(colliders[name], world.collider(index), true),
  move_solid: (name, _, n) => world.moveSolid(colliders[name], at(n[0], n[1]), { turn: n[2] }),
  move_to: (name, _, n) => world.moveTo(colliders[name], at(n[0], n[1]), { turn: n[2] }),
  spin: (name, _, [rate]) => (colliders[name].angularVelocity = rate),
  blade: (name, shape, n) =>
    world.add(shape, at(...n), { role: "damage", parent: colliders[name], angularVelocity: 9 }),
  carve: (name, shape, n) => world.carve(colliders[name], shape, at(...n)),
  paint: (name, shape, n) => world.paint(colliders[name], shape, at(...n)),
  set_tile: (name, _, n) => world.setTile(colliders[name], ...n),
  save: () => (saved = world.snapshot()),
  send: () => {
    writeFileSync(`${sent}${++sends}`, world.toBytes());
    if (!received) return;
    world = World.fromBytes(readFileSync(`${received}${sends}`));
    for (const name in colliders) colliders[name] &&= world.find(colliders[name].id);
  },
  open: () => (world = World.fromBytes(readFileSync(FIXTURE))),
  restore: () => world.restore(saved),
  step: (_name, _shape, [dt]) => (events += world.step(dt).length),
  run: (_name, _shape, [frames]) => {
    for (let i = 0; i < frames; i++) frame.forEach(play);
    console.log(`${events} events, ${world.stateHash()}`);
  },
};

function play(line) {
  if (line.startsWith("each ")) return frame.push(line.slice("each ".length));
  const [[verb, name, ...others], numbers = []] = line.split(":").map((half) => half.trim().split(/\s+/));
  const [from, n] = [others.map((other) => shapes[other]), numbers.map(Number)];
  if (verb in makers) shapes[name] = makers[verb](from, n);
  else verbs[verb](name, from[0], n);
}

readFileSync(new URL("scenes.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"))
  .forEach(play);
