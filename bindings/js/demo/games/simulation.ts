// The worker's half: a pit of balls, whose positions go to the page without a copy.

import { Camera, Clock, init, type Pose, Shape, type Vec2, World } from "hitkit";
import { CanvasOverlay } from "hitkit/canvas";

export interface Question {
  width: number;
  height: number;
  dt: number;
  kick: Vec2 | null;
  overlay: boolean;
}

export interface Answer {
  xy: Float64Array;
  paddle: Pose & { angle: number };
  steps: number;
  overlay: ImageBitmap | null;
}

function start({ width, height }: Question): (question: Question) => Answer {
  const [world, clock] = [new World(), new Clock(60, 2)];
  world.gravity = { x: 0, y: 500 };
  const tank = Shape.polyline([0, 0, width, 0, width, height, 0, height, 0, 0]);
  world.add(tank, { x: 0, y: 0 }, { static: true });
  const paddle = world.add(
    Shape.capsule({ x: -120, y: 0 }, { x: 120, y: 0 }, 8),
    { x: width / 2, y: height - 150 },
    { static: true, angularVelocity: 1.6 },
  );
  const places = [];
  for (let x = 12; x < width - 12; x += 14)
    for (let y = 12; y < 300; y += 14) places.push(x + Math.sin(y), y);
  const balls = world.addMany(Shape.circle(6), places, {
    velocity: { x: 0, y: 0 },
    restitution: 0.3,
    layer: "ball",
  });

  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  const [overlay, camera] = [new CanvasOverlay(world), new Camera(width, height)];
  for (const mark of ["centers", "cells", "contacts", "paths", "hits"] as const)
    overlay.settings.setShows(mark, false);

  const reach = Shape.circle(80);
  let steps = 0;
  return ({ dt, kick, overlay: isShown }) => {
    if (kick) {
      for (const ball of world.queryShape(reach, kick, { layers: "ball" })) {
        const { x, y } = ball.position;
        ball.velocity = { x: 7 * (x - kick.x), y: 4 * (y - kick.y) - 500 };
      }
    }
    for (let due = clock.advance(dt); due > 0; due--, steps++) world.stepArrays(clock.dt);

    overlay.settings.enabled = isShown;
    overlay.paint(context, camera, dt);
    const picture = isShown ? context.canvas.transferToImageBitmap() : null;
    return { xy: balls.positions(), paddle: paddle.worldPose, steps, overlay: picture };
  };
}

await init();
let answerTo: ReturnType<typeof start> | undefined;
addEventListener("message", ({ data }: MessageEvent<Question>) => {
  const answer = (answerTo ??= start(data))(data);
  const transfer = [answer.xy.buffer, ...(answer.overlay ? [answer.overlay] : [])];
  postMessage(answer, { transfer });
});
postMessage("ready");
