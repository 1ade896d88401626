// The boxes of containers, as they are now. Pixi's own bounds leave out what is hidden, and before 8.17 those of a
// redrawn `Graphics` are stale until it is rendered.

import { Bounds, type Container, Graphics, type GraphicsContext, Matrix, Sprite } from "pixi.js";
import type { Rect } from "../values.js";
import { ViewContainer } from "./version.js";

/** @internal Tells when a `Graphics` has been drawn on. Its `update` event does not come for a hole. */
export class Drawing {
  #context: GraphicsContext | undefined;
  #last: unknown;
  #cuts = 0;

  hasChanged(context: GraphicsContext): boolean {
    const last = context.instructions.at(-1);
    const cuts = last && last.action !== "texture" ? (last.data.hole?.instructions.length ?? 0) : 0;
    if (context === this.#context && last === this.#last && cuts === this.#cuts) return false;
    [this.#context, this.#last, this.#cuts] = [context, last, cuts];
    return true;
  }
}

const drawings = new WeakMap<GraphicsContext, { drawing: Drawing; box: Rect | null }>();

function drawnBoxOf(context: GraphicsContext): Rect {
  let known = drawings.get(context);
  if (!known) drawings.set(context, (known = { drawing: new Drawing(), box: null }));
  if (known.drawing.hasChanged(context) || !known.box) {
    const fresh = context.clone();
    // Pixi pads a `pixelLine` by a width that it does not draw.
    fresh.instructions = fresh.instructions.map((it) =>
      it.action === "stroke" && it.data.style.pixelLine
        ? { ...it, data: { ...it.data, style: { ...it.data.style, ...HAIRLINE } } }
        : it,
    );
    known.box = boxOf(fresh.bounds);
  }
  return known.box;
}

/** @internal How a `pixelLine` collides. It is drawn one pixel wide, whatever its width. */
export const HAIRLINE = { width: 1, alignment: 0.5, cap: "butt", join: "bevel" } as const;

function boxOf({ minX: x, minY: y, maxX, maxY }: Bounds): Rect {
  return maxX > x && maxY > y ? { x, y, width: maxX - x, height: maxY - y } : { x: 0, y: 0, width: 0, height: 0 };
}

/** @internal Untrimmed. */
export function frameOf({ anchor, texture }: Sprite): Rect {
  const { width, height } = texture.orig;
  return { x: -anchor.x * width, y: -anchor.y * height, width, height };
}

/** @internal */
export function trimmedFrameOf(sprite: Sprite): Rect {
  const [frame, trim] = [frameOf(sprite), sprite.texture.trim as Rect | null | undefined];
  return trim ? { x: frame.x + trim.x, y: frame.y + trim.y, width: trim.width, height: trim.height } : frame;
}

/** @internal Of a container and all that is in it, shown or hidden. */
export function localBoxOf(container: Container): Rect {
  if (container instanceof Graphics && isPlain(container) && container.children.length === 0) {
    return drawnBoxOf(container.context);
  }
  const bounds = new Bounds();
  addBoxes(container, Matrix.IDENTITY, bounds);
  return boxOf(bounds);
}

/** A mask or a `boundsArea` has the last word on a container's bounds. */
function isPlain(container: Container): boolean {
  return !container.mask && !(container.boundsArea as Rect | null | undefined);
}

function addBoxes(container: Container, matrix: Matrix, bounds: Bounds): void {
  const add = ({ x, y, width, height }: Rect) => {
    if (width > 0 && height > 0) bounds.addFrame(x, y, x + width, y + height, matrix);
  };
  if (!isPlain(container)) add(boxOf(container.getLocalBounds()));
  else if (container instanceof Graphics) add(drawnBoxOf(container.context));
  else if (container instanceof Sprite) add(frameOf(container));
  else if (container instanceof ViewContainer) add(boxOf(container.bounds));
  for (const child of isPlain(container) ? container.children : []) {
    // A child that is another's mask is not measurable.
    if (!child.measurable) continue;
    child.updateLocalTransform();
    addBoxes(child, matrix.clone().append(child.localTransform), bounds);
  }
}
