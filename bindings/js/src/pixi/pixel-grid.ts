// Where the pixels of a shape made by `Shape.pixels` lie.

import type { Mask } from "../mask.js";
import { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import { World } from "../world.js";

/** @internal */
export interface PixelGrid {
  /** The outer corner of the mask's first pixel, in the shape's coordinates. */
  origin: Vec2;
  /** From one pixel to the next. It is negative along a mirrored axis. */
  step: Vec2;
}

/** @internal `mask` is the shape's own. */
export function gridOf(shape: Shape, mask: Mask): PixelGrid {
  const { x, y, width, height } = shape.bounds();
  if (width === 0 || height === 0) return { origin: { x, y }, step: { x: 1, y: 1 } };
  const [across, down] = [width / mask.width, height / mask.height];
  // A symmetric mask looks the same mirrored, but an edit tells which of its pixels is at the top left.
  const world = new World();
  const { offset } = world.carve(world.add(shape, { x: 0, y: 0 }), Shape.rect(across, down), { x, y });
  world.dispose();
  return {
    origin: { x: offset.x ? x + width : x, y: offset.y ? y + height : y },
    step: { x: offset.x ? -across : across, y: offset.y ? -down : down },
  };
}

/** @internal The shape of `mask`, with its pixels on a grid. */
export function pixelsOn({ origin, step }: PixelGrid, mask: Mask): Shape {
  return Shape.pixels(mask).scaled(step.x, step.y).translated(origin.x, origin.y);
}
