// A hero on tiles, slopes, one-way planks and a lift, with coins to gather.

import { Platformer, Shape } from "hitkit";
import { Binder } from "hitkit/pixi";
import type { Sprite } from "pixi.js";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";

const MAP = [
  "#                              #",
  "#                              #",
  "#                     o o      #",
  "#                    =====     #",
  "#         o    o               #",
  "#        ===                 o #",
  "#    o                      ####",
  "#   ===        o               #",
  "#            <###>             #",
  "#     o    <#######>   o     o #",
  "################################",
  "################################",
];
const [TILE, RUN, GRAVITY] = [45, 260, 1700];
const FLOOR = 10 * TILE;

/** The speed that rises three and a half tiles: v² = 2gh. The planks are three apart. */
const JUMP = Math.sqrt(2 * GRAVITY * 3.5 * TILE);

/** A solid lift crushes what it pins to the floor, so this one turns back overhead. */
const liftHeight = (time: number) => FLOOR - TILE * (3.5 + 2 * Math.sin(time));

export function platformer({ world, space, screen, input, blast }: Stage): Update {
  const binder = new Binder(world, space);
  const sky = space.addChild(art.dusk(MAP[0]!.length * TILE, screen.height));
  space.addChild(art.tiles(MAP, TILE));

  // The level is one collider. Tile 0 is empty, and 1 is a full square.
  const rows = MAP.map((row) => [...row].map((letter) => "#<>=".indexOf(letter) + 1));
  const level = Shape.tiles(rows, TILE, {
    2: Shape.polygon([0, TILE, TILE, 0, TILE, TILE]),
    3: Shape.polygon([0, 0, TILE, TILE, 0, TILE]),
    4: { shape: Shape.rect(TILE, 10), oneWay: { x: 0, y: -1 } },
  });
  world.add(level, { x: 0, y: 0 }, { static: true });

  let coins = 0;
  MAP.forEach((row, y) => {
    for (const { index: x } of row.matchAll(/o/g)) {
      const coin = space.addChild(art.coin(TILE * (x + 0.5), TILE * (y + 0.5)));
      binder.bind(coin, { hitbox: Shape.circle(11), role: "trigger", static: true });
      coins++;
    }
  });

  const deck = space.addChild(art.lift(22 * TILE, liftHeight(0), 2 * TILE));
  const lift = binder.bind(deck, { static: true });
  const fox = space.addChild(art.fox(2.5 * TILE, FLOOR));
  const hero = binder.bind(fox, { hitbox: Shape.rect(24, 36).translated(-12, -36) });
  const rules = new Platformer({ snap: 12, step: 4, corner: 6 });

  let velocity = { x: 0, y: 0 };
  let [time, airTime, gathered] = [0, 0, 0];
  return (dt) => {
    // The lift carries whoever stands on it.
    time += dt;
    world.moveSolid(lift, { x: 0, y: liftHeight(time) - lift.position.y });

    // A jump is still allowed just after running off an edge.
    const jumps = (input.action || input.y < -0.8) && airTime < 0.08;
    if (jumps) [velocity.y, airTime] = [-JUMP, Infinity];
    velocity.x = RUN * input.x;
    if (input.x !== 0) fox.scale.x = Math.sign(input.x);

    // With half of the frame's gravity, a jump is as high at any frame rate.
    const motion = { x: velocity.x * dt, y: (velocity.y + (GRAVITY * dt) / 2) * dt };
    const move = world.move(hero, motion, rules, { drop: input.y > 0.8 });
    velocity = move.slide({ x: velocity.x, y: velocity.y + GRAVITY * dt });
    airTime = move.onFloor ? 0 : airTime + dt;

    for (const { kind, a, b } of binder.step(dt)) {
      if (kind !== "enter" || b !== hero) continue;
      const coin = a.data as Sprite;
      const count = ++gathered === coins ? 300 : 16;
      blast(coin, gathered === coins ? 1 : 0.2, { count, palette: [0xffd35c, 0xffffff] });
      coin.destroy();
    }

    const leftmost = screen.width - TILE * MAP[0]!.length;
    space.x = Math.round(Math.min(Math.max(screen.width / 2 - fox.x, leftmost), 0));
    sky.x = -space.x * 0.7;
    return {
      coins: `${gathered} of ${coins}`,
      "standing on": move.floor === lift ? "the lift" : move.onFloor ? "tiles" : "air",
    };
  };
}
