// Seen from above: a horde of bodies, and a sword whose turn is swept.

import { Clock, type Collider, Shape, type Vec2 } from "hitkit";
import { Binder } from "hitkit/pixi";
import type { Sprite } from "pixi.js";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";

const [WIDTH, HEIGHT, WALL] = [1100, 800, 30];
const [WALK, CRAWL, MOST_SLIMES] = [190, 45, 450];
/** A swing's angle in radians, its speed, and the seconds from one to the next. */
const [ARC, SWING_SPEED, RELOAD] = [4.6, 30, 0.36];

export function horde({ world, space, screen, input, blast }: Stage): Update {
  world.topDown = true;
  const binder = new Binder(world, space);
  space.addChild(art.flagstones(WIDTH, HEIGHT));
  for (const y of [0, HEIGHT - WALL])
    binder.bind(space.addChild(art.wall(0, y, WIDTH, WALL)), { static: true });
  for (const x of [0, WIDTH - WALL])
    binder.bind(space.addChild(art.wall(x, 0, WALL, HEIGHT)), { static: true });
  for (const x of [180, 400, 700, 920]) {
    for (const y of [260, 540]) {
      const pillar = space.addChild(art.pillar(x, y));
      binder.bind(pillar, { hitbox: Shape.circle(34), static: true });
    }
  }

  // The sword and the zone of bites are children of the hero, and go where it goes.
  const knight = space.addChild(art.knight(WIDTH / 2, HEIGHT / 2));
  const hero = binder.bind(knight, { hitbox: Shape.circle(14) });
  const origin = { x: 0, y: 0 };
  const reach = world.add(Shape.circle(17), origin, {
    role: "trigger",
    layer: "hero",
    parent: hero,
  });
  const blade = Shape.capsule({ x: 16, y: 0 }, { x: 84, y: 0 }, 4);
  const sword = world.add(blade, origin, { role: "damage", layer: "hero", parent: hero });
  const steel = space.addChild(art.sword());
  const lifeBar = space.addChild(art.lifeBar());
  world.setMeets("hero", "slime");

  const slimes = new Set<Collider<Sprite>>();
  function spawn(nearest: number): void {
    const x = WALL + (WIDTH - 2 * WALL) * Math.random();
    const y = WALL + (HEIGHT - 2 * WALL) * Math.random();
    if (Math.hypot(x - knight.x, y - knight.y) < nearest) return;
    const hitbox = Shape.circle(8 + 5 * Math.random() ** 3);
    if (world.queryShape(hitbox, { x, y }).length > 0) return;
    // A solid with a velocity is a body: it pushes others, and they push it.
    const sprite = space.addChildAt(art.slime(x, y, hitbox.bounds().width), 1);
    const slime = binder.bind(sprite, { hitbox, layer: "slime", velocity: origin });
    slimes.add(slime as Collider<Sprite>);
  }
  function slay(slime: Collider<Sprite>, velocity: Vec2): void {
    blast(slime.data, 0.12, {
      velocity,
      inherit: 0.1,
      radius: [3, 6],
      palette: [slime.data.tint],
    });
    slimes.delete(slime);
    slime.data.destroy(); // which removes its collider
  }
  while (slimes.size < MOST_SLIMES) spawn(110);

  let [arcLeft, side, reload] = [0, 1, 0];
  function swing(dt: number): void {
    const [target] = world.nearest(knight, 1, { layers: "slime" });
    const isWanted = input.action || (input.isIdle && reload < -RELOAD);
    if ((reload -= dt) < 0 && isWanted && target) {
      [arcLeft, side, reload] = [ARC, -side, RELOAD];
      const { x, y } = target.position;
      sword.angle = Math.atan2(y - knight.y, x - knight.x) - (side * ARC) / 2;
    }
    // The step sweeps this turn, so even a whole swing in one frame misses nothing.
    const turn = Math.min(SWING_SPEED * dt, arcLeft);
    arcLeft -= turn;
    sword.enabled = turn > 0;
    sword.angularVelocity = turn > 0 ? (side * turn) / dt : 0;
  }

  const spawns = new Clock(180);
  let [life, slain, best] = [100, 0, 0];
  return (dt) => {
    const pace = (WALK * dt) / Math.max(Math.hypot(input.x, input.y), 1);
    binder.move(knight, { x: input.x * pace, y: input.y * pace }, { push: true });
    swing(dt);
    for (let due = spawns.advance(dt); due > 0 && slimes.size < MOST_SLIMES; due--)
      spawn(440);

    // To drive a body, set its velocity before each step. Each kill makes them faster.
    for (const slime of slimes) {
      const [x, y] = [knight.x - slime.data.x, knight.y - slime.data.y];
      const scale = (CRAWL + slain / 12) / Math.hypot(x, y);
      slime.velocity = { x: x * scale, y: y * scale };
    }

    for (const { kind, b, velocity } of binder.step(dt)) {
      if (kind !== "hit" || !b.alive) continue;
      slay(b as Collider<Sprite>, velocity);
      best = Math.max(best, ++slain);
    }

    const bites = world.overlapping(reach).length;
    life = Math.min(life + (bites > 0 ? -12 * bites : 4) * dt, 100);
    if (life <= 0) {
      for (const slime of slimes) slay(slime, origin);
      blast(knight, 1, { count: 120 });
      [life, slain] = [100, 0];
    }

    knight.tint = bites > 0 ? 0xff6666 : 0xffffff;
    lifeBar.position.set(knight.x, knight.y + 22);
    lifeBar.scale.x = life / 100;
    steel.show(sword.worldPose, side, sword.enabled, dt);
    space.x = Math.min(Math.max(screen.width / 2 - knight.x, screen.width - WIDTH), 0);
    space.y = Math.min(Math.max(screen.height / 2 - knight.y, screen.height - HEIGHT), 0);
    return { life: Math.ceil(life), slain, best, slimes: slimes.size };
  };
}
