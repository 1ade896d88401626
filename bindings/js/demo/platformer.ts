// A hero on tiles, slopes, one-way ledges and a lift, with coins to gather.

import { Clock, Platformer, Shape } from "hitkit";
import { Binder } from "hitkit/pixi";
import { type Container, Graphics } from "pixi.js";
import { type Demo, type Stage, WIDTH } from "./stage.js";

const [TILE, RUN, JUMP, GRAVITY] = [45, 260, 640, 1600];

const MAP = [
  "#                              #",
  "#                              #",
  "#                     o o      #",
  "#                    =====     #",
  "#         o                    #",
  "#        ===                 o #",
  "#                           ####",
  "#   ===        o               #",
  "#            /###\\             #",
  "#     o    /#######\\      o    #",
  "################################",
  "################################",
];

/** What each letter of the map is, as a polygon. Its place here, counted from one, is its tile number. */
const OUTLINES = new Map([
  ["#", [0, 0, TILE, 0, TILE, TILE, 0, TILE]],
  ["/", [0, TILE, TILE, 0, TILE, TILE]],
  ["\\", [0, 0, TILE, TILE, 0, TILE]],
  ["=", [0, 0, TILE, 0, TILE, 8, 0, 8]],
]);

export function platformer({ world, space, held, blast }: Stage): Demo {
  const binder = new Binder(world, space);
  const [letters, ground] = [[...OUTLINES.keys()], space.addChild(new Graphics())];
  const shapeOf = (letter: string) => Shape.polygon(OUTLINES.get(letter)!);
  const rows = MAP.map((row) => [...row].map((letter) => letters.indexOf(letter) + 1));
  const kinds = { 2: shapeOf("/"), 3: shapeOf("\\"), 4: { shape: shapeOf("="), oneWay: { x: 0, y: -1 } } };
  world.add(Shape.tiles(rows, TILE, kinds), { x: 0, y: 0 }, { static: true });
  MAP.forEach((row, y) => {
    [...row].forEach((letter, x) => {
      const outline = OUTLINES.get(letter)?.map((value, i) => value + TILE * (i % 2 ? y : x));
      if (outline) ground.poly(outline).fill(letter === "=" ? 0xc9a15e : 0x3d6b52);
      if (letter !== "o") return;
      const coin = new Graphics({ x: TILE * (x + 0.5), y: TILE * (y + 0.5) }).circle(0, 0, 10).fill(0xffd23e);
      binder.bind(space.addChild(coin), { hitbox: "circle", role: "trigger", static: true });
    });
  });

  const deck = space.addChild(new Graphics({ x: 22 * TILE, y: 7 * TILE }).rect(0, 0, 2 * TILE, 12).fill(0x8fb8ff));
  const lift = binder.bind(deck, { static: true, lead: "world" });
  const figure = space.addChild(new Graphics({ x: 2.5 * TILE, y: 8 * TILE }));
  figure.rect(-12, -36, 24, 36).fill(0xff6b6b).rect(3, -29, 6, 6).fill(0xffffff);
  const hero = binder.bind(figure, { lead: "world" });

  const [rules, clock] = [new Platformer({ snap: 8, step: 4, corner: 6 }), new Clock(120)];
  let [velocity, onFloor, coins, time] = [{ x: 0, y: 0 }, false, 0, 0];

  function step(dt: number): void {
    time += dt;
    world.moveSolid(lift, { x: 0, y: 90 * Math.cos(time) * dt });
    velocity.x = RUN * (Number(held("ArrowRight", "KeyD")) - Number(held("ArrowLeft", "KeyA")));
    velocity.y = onFloor && held("Space", "ArrowUp", "KeyW") ? -JUMP : velocity.y + GRAVITY * dt;
    if (velocity.x !== 0) figure.scale.x = Math.sign(velocity.x);
    const move = world.move(hero, { x: velocity.x * dt, y: velocity.y * dt }, rules, {
      drop: held("ArrowDown", "KeyS"),
    });
    [velocity, onFloor] = [move.slide(velocity), move.onFloor];
    for (const { kind, a, b, point } of binder.step(dt)) {
      if (kind !== "enter" || b !== hero) continue;
      coins++;
      blast(point, 0.15);
      (a.data as Container).destroy();
    }
  }

  return {
    help: "Arrows run, Space jumps, Down drops through a ledge.",
    update(dt) {
      for (let steps = clock.advance(dt); steps > 0; steps--) step(clock.dt);
      space.x = Math.round(Math.min(0, Math.max(WIDTH / 2 - figure.x, WIDTH - TILE * MAP[0]!.length)));
      return { coins, x: Math.round(figure.x), y: Math.round(figure.y), onFloor };
    },
  };
}
