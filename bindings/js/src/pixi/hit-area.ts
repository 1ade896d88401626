// Shapes and masks as Pixi's hit areas.

import { type IHitArea, Sprite } from "pixi.js";
import * as check from "../check.js";
import { Mask } from "../mask.js";
import { contains } from "../pair.js";
import { Shape } from "../shape.js";
import type { Pose } from "../values.js";
import { type MaskOptions, pixelShapeFrom } from "./textures.js";

/** A `hitArea` of a sprite's solid pixels, which follows its texture and anchor. Clicks pass through the rest. */
export function hitAreaFrom(sprite: Sprite, options?: MaskOptions): IHitArea;
/** A `hitArea` of a shape or a mask, at `pose` in the container's own coordinates. */
export function hitAreaFrom(shape: Shape | Mask, pose?: Pose): IHitArea;
export function hitAreaFrom(source: Sprite | Shape | Mask, more?: MaskOptions | Pose): IHitArea {
  if (source instanceof Sprite) {
    const pixels = () => pixelShapeFrom(source.texture, more as MaskOptions);
    // A texture that cannot be read should say so now, and not at the first click.
    pixels();
    return {
      contains(x, y) {
        const { width, height } = source.texture.orig;
        return holds(pixels(), { x: -source.anchor.x * width, y: -source.anchor.y * height }, x, y);
      },
    };
  }
  const shape = source instanceof Mask ? Shape.pixels(source) : source;
  if (!(shape instanceof Shape)) throw check.wrong("source", "a Sprite, a Shape or a Mask", source);
  const pose = check.pose("pose", more ?? { x: 0, y: 0 });
  return { contains: (x, y) => holds(shape, pose, x, y) };
}

function holds(shape: Shape, pose: Pose, x: number, y: number): boolean {
  // Pixi asks about NaN, and about very far points, while a container's scale passes through zero.
  const box = shape.bounds(pose);
  const isNear = x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;
  return isNear && contains(shape, pose, { x, y });
}
