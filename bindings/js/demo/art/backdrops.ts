// The skies and the paper that the demos share.

import { type Sprite } from "pixi.js";
import { backdrop, below, box, disc, fade, noise, type Pen, polygon } from "./pen.js";

function sprinkleStars(pen: Pen, width: number, height: number): void {
  for (let i = 1; i < width / 6; i++) {
    const light = `rgb(255 255 255 / ${0.7 * noise(i + 0.3)})`;
    disc(pen, light, width * noise(i), height * noise(i + 0.1), 0.5 + noise(i + 0.2));
  }
}

export function stars(width: number, height: number): Sprite {
  return backdrop(width, height, (pen) => {
    box(pen, fade(pen, 0, height, "#070818", "#1a1240"), 0, 0, width, height);
    sprinkleStars(pen, width, height);
  });
}

export function dusk(width: number, height: number): Sprite {
  return backdrop(width, height, (pen) => {
    box(
      pen,
      fade(pen, 0, height, "#151a45", "#45357a", "#c9668a", "#ffb27a"),
      0,
      0,
      width,
      height,
    );
    sprinkleStars(pen, width, height / 3);
    disc(pen, "#ffeecb22", 370, 110, 46);
    disc(pen, "#ffeecb", 370, 110, 30);
    ["#6a4486", "#4a3570", "#322859"].forEach((color, i) => {
      const ridge = (x: number) =>
        310 + 45 * i + 38 * Math.sin(x / 110 + 2 * i) + 12 * Math.sin(x / 37 + i);
      polygon(pen, color, below(width, height, ridge));
    });
  });
}

export function graphPaper(width: number, height: number): Sprite {
  return backdrop(width, height, (pen) => {
    box(pen, fade(pen, 0, height, "#171d3a", "#0f1328"), 0, 0, width, height);
    for (let x = 15; x < width; x += 30)
      for (let y = 15; y < height; y += 30) disc(pen, "#303a66", x, y, 1.2);
  });
}
