// The pictures of the terrain demo.

import { Sprite, type Texture } from "pixi.js";
import { below, box, hue, marble, noise, type Pen, polygon, texture } from "./pen.js";

export function soil(
  width: number,
  height: number,
  skyline: (x: number) => number,
): Texture {
  const strata = {
    "#6fd68a": -1,
    "#3f9e68": 8,
    "#9a6a45": 14,
    "#7d5340": 70,
    "#5e3e3e": 140,
    "#3d2c45": 215,
  };
  const draw = (pen: Pen) => {
    for (const [color, depth] of Object.entries(strata)) {
      const top = (x: number) =>
        skyline(x + depth / 3) * (1 - depth / 400) + depth * 1.65;
      polygon(pen, color, below(width, height, top));
    }
    for (let i = 1; i < width / 4; i++) {
      const x = width * noise(i);
      box(
        pen,
        "#0002",
        x,
        skyline(x) + 40 + 300 * noise(i + 0.5),
        5 + 8 * noise(i + 0.2),
        5,
        3,
      );
    }
  };
  return texture(width, height, draw, 1);
}

export function ball(x: number, y: number, share: number): Sprite {
  return new Sprite({ texture: marble(), x, y, anchor: 0.5, tint: hue(360 * share) });
}
