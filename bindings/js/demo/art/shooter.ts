// The pictures of the shooter demo.

import { Color, Particle, ParticleContainer, type Sprite, Texture } from "pixi.js";
import { box, centered, disc, fade, figure, hue, noise, polygon, radial } from "./pen.js";

export function ship(x: number, y: number): Sprite {
  return figure("hero", x, y, 24, (pen) => {
    polygon(pen, "#6f95e0", [0, -8, 23, 20, 0, 12, -23, 20]);
    polygon(pen, fade(pen, -24, 20, "#fff", "#b5c6f0"), [0, -24, 10, 18, -10, 18]);
    box(pen, "#1d9bf0", -3, -6, 6, 13, 3);
  });
}

export function rock(x: number, y: number, seed: number): Sprite {
  const sprite = figure("rock", x, y, 40, (pen) => {
    polygon(
      pen,
      fade(pen, -40, 40, "#d5cfe6", "#7d7599"),
      radial(13, (i) => 23 + 16 * noise(i + 13 * seed)),
    );
    disc(pen, "#0003", -9, -8, 6);
    disc(pen, "#0003", 10, 6, 4);
    disc(pen, "#0003", -3, 13, 3);
  });
  sprite.scale.set(0.7 + (seed % 4) * 0.18);
  return sprite;
}

/** A tint from white, at 0, to red hot, at 1. */
export function heat(share: number): number {
  const cool = Math.max(1 - share, 0);
  return new Color([1, 0.35 + 0.65 * cool, 0.15 + 0.85 * cool]).toNumber();
}

/** Colours from cyan to pink, packed as a particle's `color`. */
export function rainbow(count: number): number[] {
  return Array.from(
    { length: count },
    (_, i) =>
      new Particle({
        texture: Texture.WHITE,
        tint: hue(165 + (165 * i) / count),
        alpha: 0.7,
      }).color,
  );
}

export function bullets(count: number): ParticleContainer {
  const dot = centered(2, (pen) => disc(pen, "#fff", 0, 0, 1.2));
  const particles = Array.from(
    { length: count },
    () => new Particle({ texture: dot, anchorX: 0.5, anchorY: 0.5 }),
  );
  const cloud = new ParticleContainer({
    texture: dot,
    particles,
    blendMode: "add",
    dynamicProperties: { color: true },
  });
  cloud.update();
  return cloud;
}
