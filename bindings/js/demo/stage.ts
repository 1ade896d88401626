// What every demo is given, and what it gives back.

import type { BurstOptions, Overlay, Vec2, World } from "hitkit";
import type { Container, Rectangle } from "pixi.js";

/** The keyboard, the touch pad and the pointer, as they are in this frame. */
export interface Input {
  /** The arrows, WASD or the stick: from -1 to 1, with y down. */
  readonly x: number;
  readonly y: number;
  /** Whether Space or the round button is down, and whether it has just gone down. */
  readonly action: boolean;
  readonly actionBegan: boolean;
  /** Where on the screen a finger or the mouse is pressed. */
  readonly pointer: Vec2 | null;
  /** Whether the visitor has yet to steer or act. */
  readonly isIdle: boolean;
}

export interface Stage {
  /** A `new World()`. */
  world: World;
  /** The container whose coordinates are the world's. Move it as a camera. */
  space: Container;
  /** Pixi's `app.screen`: 540 high, and from 480 to 960 wide. */
  screen: Rectangle;
  input: Input;
  /** The settings of the page's `DebugOverlay`. */
  overlay: Overlay;
  /** Sparks, shake and sound, for a strength from 0 to 1. */
  blast: (point: Vec2, strength: number, looks?: BurstOptions) => void;
  /** Tells the visitor that the demo cannot go on. */
  fail: (message: string) => void;
}

/** What the page shows under the game. */
export type Facts = Record<string, string | number>;

/** Plays a frame of `dt` seconds. */
export type Update = (dt: number) => Facts;
