// A server's tick for 16 players, 3 monsters and 30 shots on tiles: hitkit against rbush and double loops.

import RBush from "rbush";
import { init, Shape, World } from "../../bindings/js/dist/index.js";
import { random } from "./scenes.js";

await init();

const [PLAYERS, MONSTERS, SHOTS] = [16, 3, 30];
const [COLUMNS, ROWS, TILE, DT] = [40, 24, 32, 1 / 30];
const [SHOT_RADIUS, SHOT_SPEED, RUN] = [3, 420, 150];

/** A wall all round, and pillars of two by two. */
const isWall = (x, y) => x % (COLUMNS - 1) === 0 || y % (ROWS - 1) === 0 || (x % 8 >= 6 && y % 8 >= 6);
const TILES = Array.from({ length: ROWS }, (_, y) => Array.from({ length: COLUMNS }, (_, x) => Number(isWall(x, y))));

/** Walkers are squares that pass each other. A shot is spent on the first wall or walker, and is fired anew. */
export function scene() {
  const [steer, aim] = [random(777), random(888)];
  const heading = (angle, speed) => ({ x: speed * Math.cos(angle), y: speed * Math.sin(angle) });
  const walkers = Array.from({ length: PLAYERS + MONSTERS }, (_, i) => ({
    x: TILE * (2 + 8 * (i % 5)),
    y: TILE * (2 + 8 * (i % 3)) + 3 * i,
    side: i < PLAYERS ? 20 : 44,
    velocity: heading(steer(0, 7), RUN),
  }));
  const tally = { walls: 0, walkers: 0 };
  return {
    walkers,
    tally,
    advance() {
      for (const walker of walkers) if (steer(0, 1) < 0.03) walker.velocity = heading(steer(0, 7), RUN);
    },
    fire() {
      const owner = Math.floor(aim(0, PLAYERS));
      const { x, y, side } = walkers[owner];
      return { owner, x: x + side / 2, y: y + side / 2, velocity: heading(aim(0, 7), SHOT_SPEED) };
    },
    anyInWall() {
      const cells = (from, side) =>
        [from + 0.01, from + side / 2, from + side - 0.01].map((at) => Math.floor(at / TILE));
      return walkers.some(({ x, y, side }) => cells(x, side).some((u) => cells(y, side).some((v) => isWall(u, v))));
    },
  };
}

/** Each side gives a tick to time. */
export const sides = {
  hitkit({ walkers, tally, fire }) {
    const [world, origin, dot] = [new World({ topDown: true }), { x: 0, y: 0 }, Shape.circle(SHOT_RADIUS)];
    const level = world.add(Shape.tiles(TILES, { x: TILE, y: TILE }), origin, { static: true });
    const colliders = walkers.map((it) => world.add(Shape.rect(it.side, it.side), it, { layer: "walker" }));
    world.setCollides("walker", "walker", false);
    const shoot = () => {
      const shot = fire();
      world.add(dot, shot, { role: "damage", velocity: shot.velocity, maxHits: 1, owner: colliders[shot.owner] });
    };
    for (let i = 0; i < SHOTS; i++) shoot();
    return () => {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        const { position } = world.move(colliders[i], { x: walker.velocity.x * DT, y: walker.velocity.y * DT });
        walker.x = position.x;
        walker.y = position.y;
      }
      for (const { b } of world.step(DT)) {
        if (b === level) tally.walls++;
        else tally.walkers++;
        shoot();
      }
    };
  },

  /** One axis at a time, and nothing is swept. */
  rbush({ walkers, tally, fire }) {
    const box = (x, y, side) => ({ minX: x, minY: y, maxX: x + side, maxY: y + side });
    const cells = TILES.flatMap((row, y) => row.flatMap((tile, x) => (tile ? [box(x * TILE, y * TILE, TILE)] : [])));
    const [walls, shots] = [new RBush().load(cells), Array.from({ length: SHOTS }, fire)];
    // To rbush, boxes that touch overlap.
    const blocking = ({ x, y, side }) => walls.search(box(x + 0.001, y + 0.001, side - 0.002));
    return () => {
      for (const walker of walkers) {
        const { velocity, side } = walker;
        walker.x += velocity.x * DT;
        for (const wall of blocking(walker)) walker.x = velocity.x > 0 ? wall.minX - side : wall.maxX;
        walker.y += velocity.y * DT;
        for (const wall of blocking(walker)) walker.y = velocity.y > 0 ? wall.minY - side : wall.maxY;
      }
      for (let i = 0; i < SHOTS; i++) {
        const shot = shots[i];
        shot.x += shot.velocity.x * DT;
        shot.y += shot.velocity.y * DT;
        let isSpent = walls.collides(box(shot.x - SHOT_RADIUS, shot.y - SHOT_RADIUS, 2 * SHOT_RADIUS));
        if (isSpent) tally.walls++;
        for (let j = 0; j < walkers.length && !isSpent; j++) {
          const { x, y, side } = walkers[j];
          const dx = shot.x - Math.min(Math.max(shot.x, x), x + side);
          const dy = shot.y - Math.min(Math.max(shot.y, y), y + side);
          isSpent = j !== shot.owner && dx * dx + dy * dy < SHOT_RADIUS ** 2;
          if (isSpent) tally.walkers++;
        }
        if (isSpent) shots[i] = fire();
      }
    };
  },
};
