// The pictures of the horde demo.

import { Container, Graphics, Sprite } from "pixi.js";
import {
  backdrop,
  box,
  centered,
  disc,
  fade,
  figure,
  hole,
  hue,
  noise,
  polygon,
  shared,
  texture,
} from "./pen.js";

export function flagstones(width: number, height: number): Sprite {
  return backdrop(width, height, (pen) => {
    box(pen, "#14162a", 0, 0, width, height);
    for (let y = 0; y < height; y += 50) {
      for (let x = -(y % 100) / 2; x < width; x += 50) {
        const torchlight = 9 - Math.hypot(x - width / 2, y - height / 2) / 70;
        box(
          pen,
          `hsl(238 24% ${14 + torchlight + 3 * noise(x + 7 * y)}%)`,
          x + 1,
          y + 1,
          48,
          48,
          5,
        );
      }
    }
  });
}

export function wall(x: number, y: number, width: number, height: number): Graphics {
  return new Graphics({ x, y })
    .rect(0, 0, width, height)
    .fill(0x3b4068)
    .rect(5, 5, width - 10, height - 10)
    .fill(0x535a8c);
}

export function pillar(x: number, y: number): Sprite {
  return figure("pillar", x, y, 44, (pen) => {
    disc(pen, "#0005", 3, 7, 36);
    disc(pen, fade(pen, -34, 34, "#8a91c4", "#42477a"), 0, 0, 34);
    disc(pen, fade(pen, -25, 25, "#5b6299", "#767db4"), 0, 0, 25);
  });
}

export function knight(x: number, y: number): Sprite {
  return figure("hero", x, y, 40, (pen) => {
    for (const radius of [38, 30, 22]) disc(pen, "#ffd35c14", 0, 0, radius);
    disc(pen, fade(pen, -14, 14, "#fff", "#9fb0d8"), 0, 0, 14);
    box(pen, "#1b2040", -10, -3, 20, 5, 2);
    box(pen, "#1b2040", -2, 0, 4, 10, 2);
    box(pen, "#ff5a5a", -3.5, -21, 7, 14, 4);
  });
}

export function slime(x: number, y: number, size: number): Sprite {
  shared.slime ??= centered(12, (pen) => {
    disc(pen, fade(pen, -12, 12, "#fff", "#999"), 0, 0, 12);
    for (const side of [-4.5, 4.5]) {
      disc(pen, "#111", side, -1, 2.8);
      disc(pen, "#fff", side - 0.8, -2, 1);
    }
  });
  // The size is in the texture, since a sprite's scale would scale its hitbox too.
  const side = Math.round(size);
  const picture = shared.slime.source.resource as HTMLCanvasElement;
  const sized = (shared[`slime ${side}`] ??= texture(side, side, (pen) =>
    pen.drawImage(picture, 0, 0, side, side),
  ));
  return new Sprite({
    texture: sized,
    x,
    y,
    anchor: 0.5,
    tint: hue(100 + 19 * (size - 16)),
  });
}

export function lifeBar(): Graphics {
  return new Graphics().rect(-18, 0, 36, 4).fill(0xff5a5a);
}

class Sword extends Container {
  readonly #trail = figure("trail", 0, 0, 90, (pen) => {
    const gradient = pen.createConicGradient(0, 0, 0);
    gradient.addColorStop(0.55, "#ffd35c00");
    gradient.addColorStop(1, "#fff3c9dd");
    disc(pen, gradient, 0, 0, 88);
    hole(pen, 0, 0, 34);
  });

  constructor() {
    super();
    const blade = figure("blade", 0, 0, 90, (pen) => {
      polygon(
        pen,
        fade(pen, -4, 4, "#fff", "#9fb0d8"),
        [26, -4, 78, -4, 88, 0, 78, 4, 26, 4],
      );
      box(pen, "#8a5a34", 14, -2.5, 12, 5, 2);
      box(pen, "#ffd35c", 24, -10, 5, 20, 2);
    });
    this.#trail.alpha = 0;
    this.addChild(this.#trail, blade);
  }

  show(
    pose: { x: number; y: number; angle: number },
    side: number,
    isSwinging: boolean,
    dt: number,
  ): void {
    this.position.copyFrom(pose);
    this.rotation = pose.angle;
    this.#trail.scale.y = side;
    this.#trail.alpha = isSwinging ? 1 : Math.max(this.#trail.alpha - 8 * dt, 0);
  }
}

export const sword = (): Sword => new Sword();
