// The page's half of a world that is stepped in a worker: it only draws.

import { Graphics, Particle, ParticleContainer } from "pixi.js";
import type { Answer, Question } from "./simulation.js";
import type { Demo, Stage } from "./stage.js";

export function worker({ space, onClick, paint }: Stage): Demo {
  const texture = paint(new Graphics().circle(4, 4, 4).fill(0xffa94d), 8, 8);
  const balls = space.addChild(new ParticleContainer({ texture }));
  const simulation = new Worker(new URL("./simulation.ts", import.meta.url), { type: "module" });
  let facts = { balls: 0, steps: 0, contacts: 0, kicked: 0 };
  let question: Question = { dt: 0, kicks: [] };
  let isBusy = true;

  simulation.onmessage = ({ data: { xy, ...counts } }: MessageEvent<Answer>) => {
    for (let i = 0; i < xy.length / 2; i++) {
      const ball =
        balls.particleChildren[i] ?? balls.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
      [ball.x, ball.y] = [xy[2 * i]!, xy[2 * i + 1]!];
    }
    [facts, isBusy] = [{ balls: xy.length / 2, ...counts }, false];
  };
  onClick(({ x, y }) => question.kicks.push({ x, y }));

  return {
    help: "A click scatters the balls. Their world is in a worker, so this page's is empty.",
    update(dt) {
      question.dt += dt;
      if (!isBusy) {
        simulation.postMessage(question);
        [question, isBusy] = [{ dt: 0, kicks: [] }, true];
      }
      return facts;
    },
  };
}
