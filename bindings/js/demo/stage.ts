// What every demo is given, and what it gives back.

import type { Collider, World } from "hitkit";
import type { Container, Graphics, Texture } from "pixi.js";

export const [WIDTH, HEIGHT] = [960, 540];

export interface Stage {
  world: World;
  /** The container whose coordinates are the world's. */
  space: Container;
  /** Whether a key is down, by its `KeyboardEvent.code`. */
  held: (...codes: string[]) => boolean;
  /** Calls back with the world's point under each click. */
  onClick: (handle: (point: { x: number; y: number }, shift: boolean) => void) => void;
  /** Draws the `width` by `height` at the origin into a texture. */
  paint: (graphics: Graphics, width: number, height: number) => Texture;
  /** Sparks, shake and sound, for a strength from 0 to 1. */
  blast: (point: { x: number; y: number }, strength: number) => void;
}

export interface Demo {
  help: string;
  /** Keeps the overlay within this distance of a collider, where all of it would be a blur. */
  near?: [Collider, number];
  /** Plays a frame, and gives what the status line shows. */
  update(dt: number): Record<string, string | number | boolean>;
}
