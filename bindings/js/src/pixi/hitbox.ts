// The shape that a container has now.

import { type Container, Graphics, Sprite } from "pixi.js";
import * as check from "../check.js";
import type { Mask } from "../mask.js";
import { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import { gridOf, pixelsOn } from "./pixel-grid.js";
import type { Placement } from "./placement.js";
import { drawnShape } from "./shapes.js";
import { type MaskOptions, pixelShapeFrom } from "./textures.js";

/**
 * A container's local bounds; the largest circle in them; the solid pixels of a `Sprite`, or what a `Graphics`
 * draws; or any shape in the container's own coordinates.
 */
export type Hitbox = "box" | "circle" | "pixels" | Shape;

/** Below this scale a container has no size to speak of. */
const MIN_SCALE = 1e-4;

/** A value that is made again only when one of the things that it depends on has changed. */
class Memo<T> {
  #keys: unknown[] = [];
  #value: T | undefined;

  get(keys: unknown[], make: () => T): T {
    if (keys.some((key, index) => key !== this.#keys[index])) [this.#value, this.#keys] = [make(), keys];
    return this.#value!;
  }
}

/** @internal A hitbox of pixels, and what carving and painting have made of it. */
export interface Damage {
  readonly source: Shape;
  readonly shape: Shape;
}

/** @internal What a collider that was given `source`, at any scale, has had done to it if it now has `shape`. */
export function damageTo(source: Shape | null, shape: Shape): Damage | null {
  const [before, after] = [source?.mask(), shape.mask()];
  if (!source || !before || before.width !== after?.width || before.height !== after.height) return null;
  return { source, shape: pixelsOn(gridOf(source, before), after) };
}

/** @internal */
export class Outfitter {
  readonly #local = new Memo<Shape | null>();
  readonly #scaled = new Memo<Shape | null>();

  constructor(
    private readonly container: Container,
    private readonly hitbox: Hitbox,
    private readonly options: MaskOptions,
  ) {
    if (!(hitbox instanceof Shape || ["box", "circle", "pixels"].includes(hitbox))) {
      throw check.wrong("hitbox", '"box", "circle", "pixels" or a Shape', hitbox);
    }
    if (hitbox === "pixels" && !(container instanceof Sprite || container instanceof Graphics)) {
      throw check.wrong("container", 'a Sprite or a Graphics for the hitbox "pixels"', container);
    }
  }

  /** The shape that the hitbox is made from, if it is given or is a texture's. */
  source(): Shape | null {
    const { container, hitbox } = this;
    if (hitbox instanceof Shape) return hitbox;
    return hitbox === "pixels" && container instanceof Sprite ? pixelShapeFrom(container.texture, this.options) : null;
  }

  /** About the pivot, and the same object until it changes. `null` while the container covers nothing. */
  shape(source: Shape | null, { scaleX, scaleY, shear }: Placement): Shape | null {
    const [local, { x, y }] = [this.#localShape(source), this.container.pivot];
    if (!local || !(Math.abs(scaleX) >= MIN_SCALE && Math.abs(scaleY) >= MIN_SCALE)) return null;
    return this.#scaled.get([local, x, y, scaleX, scaleY, shear], () => {
      if (shear === 0) return local.translated(-x, -y).scaled(scaleX, scaleY);
      const place = (point: Vec2) => ({ x: scaleX * (point.x - x) + shear * (point.y - y), y: scaleY * (point.y - y) });
      return redrawn(local, this.hitbox === "pixels" ? local.mask() : null, place);
    });
  }

  #localShape(source: Shape | null): Shape | null {
    const { container, hitbox } = this;
    if (hitbox instanceof Shape) return source;
    if (hitbox === "pixels" && container instanceof Graphics) {
      const { context } = container;
      const last = context.instructions.at(-1);
      return this.#local.get([context, last, last?.action !== "texture" && last?.data.hole], () => drawnShape(context));
    }
    const { x, y, width, height } = container instanceof Sprite ? frameOf(container) : container.getLocalBounds();
    return this.#local.get([x, y, width, height, source], () => {
      if (!(width > 0 && height > 0)) return null;
      if (source) return source.translated(x, y);
      if (hitbox === "box") return Shape.rect(width, height).translated(x, y);
      return Shape.circle(Math.min(width, height) / 2).translated(x + width / 2, y + height / 2);
    });
  }
}

function frameOf({ anchor, texture }: Sprite) {
  const { width, height } = texture.orig;
  return { x: -anchor.x * width, y: -anchor.y * height, width, height };
}

/** No shape can be sheared as it is, so its outline is made into polygons. `mask` is one that fills its bounds. */
function redrawn(shape: Shape, mask: Mask | null, place: (point: Vec2) => Vec2): Shape | null {
  let members: Shape[] = [];
  if (!mask) {
    members = shape.outlines().map((strip) => {
      const isClosed = strip.length > 3 && strip[0]!.x === strip.at(-1)!.x && strip[0]!.y === strip.at(-1)!.y;
      return isClosed ? Shape.polygon(strip.map(place)) : Shape.polyline(strip.map(place));
    });
  } else if (mask.count() > 0) {
    const box = shape.bounds();
    const texel = box.width / mask.width;
    const ring = (points: Vec2[]) => points.map(({ x, y }) => place({ x: box.x + x * texel, y: box.y + y * texel }));
    members = mask.bake({ tolerance: 0 }).polygons.map((it) => Shape.polygon(ring(it.outline), it.holes.map(ring)));
  }
  return members.length > 0 ? Shape.compound(members) : null;
}
