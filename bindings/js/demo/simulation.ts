// The worker's half: bouncing balls, whose positions go to the page without a copy.

import { Clock, init, Shape, type Vec2, World } from "hitkit";
import { HEIGHT, WIDTH } from "./stage.js";

export interface Question {
  dt: number;
  kicks: Vec2[];
}

export interface Answer {
  xy: Float64Array;
  steps: number;
  contacts: number;
  kicked: number;
}

const [COLUMNS, ROWS] = [50, 28];

await init();

const [world, clock, counts] = [new World(), new Clock(60, 4), { steps: 0, contacts: 0, kicked: 0 }];
world.add(Shape.polyline([0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT, 0, 0]), { x: 0, y: 0 }, { static: true });
const start = Array.from({ length: COLUMNS * ROWS }, (_, i) => [
  15 + 19 * (i % COLUMNS),
  13 + 19 * Math.floor(i / COLUMNS),
]).flat();
const balls = world.addMany(Shape.circle(4), start, { restitution: 1, maxSpeed: 300, layer: "ball" });
balls.setVelocities(start.map(() => 120 * (Math.random() - 0.5)));

function answer(): void {
  const xy = balls.positions();
  postMessage({ xy, ...counts } satisfies Answer, { transfer: [xy.buffer] });
}

addEventListener("message", ({ data: { dt, kicks } }: MessageEvent<Question>) => {
  for (const kick of kicks) {
    for (const ball of world.queryShape(Shape.circle(120), kick, { layers: "ball" })) {
      ball.applyImpulse({ x: 6 * (ball.position.x - kick.x), y: 6 * (ball.position.y - kick.y) });
      counts.kicked++;
    }
  }
  for (let due = clock.advance(dt); due > 0; due--, counts.steps++)
    counts.contacts += world.stepArrays(clock.dt).length;
  answer();
});

// The page asks nothing until it has heard this, since a message sent during `init` would be lost.
answer();
