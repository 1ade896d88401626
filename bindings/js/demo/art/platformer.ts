// The pictures of the platformer demo.

import { Sprite } from "pixi.js";
import { box, disc, fade, figure, noise, type Pen, polygon, texture } from "./pen.js";

export function tiles(map: string[], side: number): Sprite {
  const draw = (pen: Pen, letter: string, above: string, seed: number) => {
    const [earth, grass] = ["#3d2c45", "#6fd68a"];
    if (letter === "=") {
      box(pen, fade(pen, 0, 10, "#f0bd7a", "#b67a45"), 0.5, 0, side - 1, 10, 2);
    } else if (letter === "#") {
      box(pen, earth, 0, 0, side, side);
      box(pen, "#4e3a57", 4 + 24 * noise(seed), 16 + 20 * noise(seed + 0.5), 12, 6, 3);
      if (above === " " || above === "o") box(pen, grass, 0, 0, side, 9);
      if (above === "<") polygon(pen, grass, [0, 0, 11, 0, 0, 9]);
      if (above === ">") polygon(pen, grass, [side - 11, 0, side, 0, side, 9]);
    } else if (letter === "<" || letter === ">") {
      const [left, right] = letter === "<" ? [side, 0] : [0, side];
      polygon(pen, grass, [0, left, side, right, side, side, 0, side]);
      polygon(
        pen,
        earth,
        letter === "<"
          ? [11, side, side, 11, side, side]
          : [0, 11, side - 11, side, 0, side],
      );
    }
  };
  return new Sprite(
    texture(side * map[0]!.length, side * map.length, (pen) => {
      map.forEach((row, y) => {
        [...row].forEach((letter, x) => {
          pen.save();
          pen.translate(side * x, side * y);
          draw(pen, letter, map[y - 1]?.[x] ?? "#", x + 40 * y);
          pen.restore();
        });
      });
    }),
  );
}

export function coin(x: number, y: number): Sprite {
  return figure("coin", x, y, 18, (pen) => {
    disc(pen, "#ffd35c30", 0, 0, 17);
    disc(pen, fade(pen, -11, 11, "#fff0a8", "#f0a830"), 0, 0, 11);
    box(pen, "#c77f1a", -1.5, -5.5, 3, 11, 1.5);
  });
}

export function lift(x: number, y: number, width: number): Sprite {
  const deck = texture(width, 12, (pen) => {
    box(pen, fade(pen, 0, 12, "#cfe4ff", "#6f95e0"), 0, 0, width, 12, 3);
    for (let rivet = 9; rivet < width; rivet += 18) disc(pen, "#34498a", rivet, 6, 1.8);
  });
  return new Sprite({ label: "lift", texture: deck, x, y });
}

/** Its origin is between its feet. */
export function fox(x: number, y: number): Sprite {
  return figure("hero", x, y, 46, (pen) => {
    polygon(pen, "#ff8a4c", [-10, -6, -22, -12, -24, -24, -10, -16]);
    disc(pen, "#fff", -23, -22, 3.5);
    for (const ear of [-11, 2])
      polygon(pen, "#ff8a4c", [ear, -31, ear + 3, -44, ear + 10, -31]);
    box(pen, fade(pen, -36, 0, "#ff9a5c", "#f0683a"), -12, -36, 24, 36, 7);
    box(pen, "#fff3e4", -3, -21, 15, 15, 6);
    for (const eye of [0, 8]) disc(pen, "#2a1420", eye, -26, 2);
    disc(pen, "#2a1420", 6, -20, 1.8);
  });
}
