// The pictures of the picking demo.

import { type Sprite } from "pixi.js";
import { disc, fade, figure, hole, polygon, radial } from "./pen.js";

export function star(x: number, y: number): Sprite {
  return figure("star", x, y, 62, (pen) => {
    polygon(
      pen,
      fade(pen, -60, 60, "#fff3a8", "#ffb020"),
      radial(10, (i) => (i % 2 ? 26 : 60)),
    );
  });
}

export function ring(x: number, y: number): Sprite {
  return figure("ring", x, y, 112, (pen) => {
    disc(pen, fade(pen, -110, 110, "#8fe8ff", "#4a7dff"), 0, 0, 110);
    hole(pen, 0, 0, 76);
  });
}

export function gear(x: number, y: number, scale: number): Sprite {
  const sprite = figure("gear", x, y, 76, (pen) => {
    polygon(
      pen,
      fade(pen, -75, 75, "#b4ffc4", "#2fd0a0"),
      radial(40, (i) => (i % 4 < 2 ? 74 : 57)),
    );
    const holes = radial(5, () => 32);
    for (let i = 0; i < holes.length; i += 2) hole(pen, holes[i]!, holes[i + 1]!, 13);
  });
  sprite.scale.set(scale);
  return sprite;
}

export function moon(x: number, y: number, side: number): Sprite {
  const sprite = figure("moon", x, y, 72, (pen) => {
    disc(pen, fade(pen, -70, 70, "#ffb8e0", "#ff5c8a"), 0, 0, 70);
    hole(pen, -26, 16, 56);
  });
  sprite.scale.set(side);
  return sprite;
}
