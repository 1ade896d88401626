// The pictures of the worker demo.

import { Particle, ParticleContainer, type Sprite } from "pixi.js";
import { box, disc, fade, figure, hue, marble } from "./pen.js";

class BallPit extends ParticleContainer {
  /** Puts the balls at flat coordinates, making any that are new. */
  show(xy: Float64Array): void {
    for (let i = 0; i < xy.length / 2; i++) {
      const ball =
        this.particleChildren[i] ??
        this.addParticle(
          new Particle({
            texture: marble(),
            anchorX: 0.5,
            anchorY: 0.5,
            scaleX: 2 / 3,
            scaleY: 2 / 3,
            tint: hue((640 * i) / xy.length),
          }),
        );
      [ball.x, ball.y] = [xy[2 * i]!, xy[2 * i + 1]!];
    }
  }
}

export const ballPit = (): BallPit => new BallPit({ label: "balls", texture: marble() });

export function paddle(): Sprite {
  return figure("paddle", 0, -200, 130, (pen) => {
    box(pen, fade(pen, -8, 8, "#fff", "#9fb0d8"), -128, -8, 256, 16, 8);
    disc(pen, "#34498a", 0, 0, 4);
  });
}
