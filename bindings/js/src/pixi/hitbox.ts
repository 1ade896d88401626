// The shape that a container has now.

import { type Container, Graphics, Sprite } from "pixi.js";
import * as check from "../check.js";
import { Shape } from "../shape.js";
import type { Rect, Vec2 } from "../values.js";
import { Drawing, frameOf, localBoxOf, trimmedFrameOf } from "./bounds.js";
import { gridOf, pixelsOn } from "./pixel-grid.js";
import type { Placement } from "./placement.js";
import { drawnShape } from "./shapes.js";
import { redrawn } from "./shear.js";
import { type MaskOptions, PixelShapes } from "./textures.js";

/**
 * A container's local bounds; a sprite's frame without the margin that an atlas trimmed off; the largest circle in the
 * bounds; the solid pixels of a `Sprite`, or what a `Graphics` draws; any shape in the container's own coordinates; or
 * a function that gives such a shape for the present frame, or `null` for none.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- it is given the container that was bound
export type Hitbox = "box" | "trimmed" | "circle" | "pixels" | Shape | ((container: any) => Shape | null | undefined);

/** Below this scale a container has no size to speak of. */
const MIN_SCALE = 1e-4;

/** An animation goes round its frames, so this many shapes are kept. */
const KEPT = 64;

const KINDS = ["box", "trimmed", "circle", "pixels"];
const NO_BOX = { x: 0, y: 0, width: 1, height: 1 };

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

/** A shape, and all that it was made from. */
interface Made extends Rect {
  pivotX: number;
  pivotY: number;
  scaleX: number;
  scaleY: number;
  shear: number;
  shape: Shape | null;
}

/** @internal */
export class Outfitter {
  readonly #pixels: PixelShapes;
  readonly #drawing = new Drawing();
  #drawn: Shape | null = null;
  /** By source, and then facing one way and the other. */
  readonly #made = new Map<Shape | null, (Made | undefined)[]>();

  constructor(
    private readonly container: Container,
    private readonly hitbox: Hitbox,
    options: MaskOptions,
  ) {
    if (typeof hitbox !== "function" && !(hitbox instanceof Shape || KINDS.includes(hitbox))) {
      throw check.wrong("hitbox", '"box", "trimmed", "circle", "pixels", a Shape or a function', hitbox);
    }
    if (hitbox === "pixels" && !(container instanceof Sprite || container instanceof Graphics)) {
      throw check.wrong("container", 'a Sprite or a Graphics for the hitbox "pixels"', container);
    }
    this.#pixels = new PixelShapes(options);
  }

  /** The shape that the hitbox is made from, unless it is made from a box. */
  source(): Shape | null {
    const { container, hitbox } = this;
    if (typeof hitbox === "function") {
      const given: unknown = hitbox(container) ?? null;
      if (given === null || given instanceof Shape) return given;
      throw check.wrong("hitbox", "a function that gives a Shape or null", given);
    }
    if (hitbox !== "pixels") return typeof hitbox === "string" ? null : hitbox;
    if (container instanceof Sprite) return this.#pixels.of(container.texture);
    const { context } = container as Graphics;
    if (this.#drawing.hasChanged(context)) this.#drawn = drawnShape(context);
    return this.#drawn;
  }

  /** About the pivot, and the same object until it changes. `null` while the container covers nothing. */
  shape(source: Shape | null, { scaleX, scaleY, shear }: Placement): Shape | null {
    if (!(Math.abs(scaleX) >= MIN_SCALE && Math.abs(scaleY) >= MIN_SCALE)) return null;
    const { x, y, width, height } = this.#box();
    const { x: pivotX, y: pivotY } = this.container.pivot;
    const facing = Number(scaleX < 0);
    let both = this.#made.get(source);
    const old = both?.[facing];
    const hasBox = old?.x === x && old.y === y && old.width === width && old.height === height;
    const hasScale = old?.scaleX === scaleX && old.scaleY === scaleY && old.shear === shear;
    if (hasBox && hasScale && old.pivotX === pivotX && old.pivotY === pivotY && !old.shape?.disposed) return old.shape;

    const made: Made = { x, y, width, height, pivotX, pivotY, scaleX, scaleY, shear, shape: null };
    made.shape = this.#make(source, made);
    if (!both && this.#made.size === KEPT) this.#made.clear();
    if (!both) this.#made.set(source, (both = []));
    both[facing] = made;
    return made.shape;
  }

  /** The box that the hitbox fills, or whose corner its source hangs from. */
  #box(): Rect {
    const { container, hitbox } = this;
    if (typeof hitbox !== "string") return NO_BOX;
    if (container instanceof Sprite) return hitbox === "trimmed" ? trimmedFrameOf(container) : frameOf(container);
    return hitbox === "pixels" ? NO_BOX : localBoxOf(container);
  }

  #make(source: Shape | null, { x, y, width, height, pivotX, pivotY, scaleX, scaleY, shear }: Made): Shape | null {
    if (!(width > 0 && height > 0)) return null;
    let local = source?.translated(x, y);
    if (this.hitbox === "box" || this.hitbox === "trimmed") local = Shape.rect(width, height).translated(x, y);
    if (this.hitbox === "circle") {
      local = Shape.circle(Math.min(width, height) / 2).translated(x + width / 2, y + height / 2);
    }
    if (!local) return null;
    if (shear === 0) return local.translated(-pivotX, -pivotY).scaled(scaleX, scaleY);
    const place = ({ x, y }: Vec2) => ({ x: scaleX * (x - pivotX) + shear * (y - pivotY), y: scaleY * (y - pivotY) });
    return redrawn(local, this.hitbox === "pixels" ? local.mask() : null, place);
  }
}
