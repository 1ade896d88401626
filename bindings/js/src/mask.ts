// Masks: grids of pixels, each set or clear.

import type { RawEdit, RawIsland, RawMask } from "../generated/core.js";
import { Baked, type BakeAs } from "./baked.js";
import * as check from "./check.js";
import { read } from "./reply.js";
import { rawShape, Shape } from "./shape.js";
import type { Pose, Rect, Vec2 } from "./values.js";
import { core } from "./wasm.js";

/** An image's bytes, row by row. */
export type Bytes = ArrayLike<number> | ArrayBuffer;

/** What carving or painting did. Everything is counted in the mask's own pixels. */
export interface Edit {
  /** How many pixels changed. */
  changed: number;
  /** The smallest rectangle around them. It is empty if none did. */
  dirty: Rect;
  /** Where the top-left corner of `stamp` lies. */
  offset: Vec2;
  /** Every pixel that the brush covered, changed or not: erase or paint the same in the game's picture. */
  stamp: Mask;
}

/** Pixels that were taken out of a mask because nothing joined them to the rest. */
export interface Island {
  /** Where the top-left corner of `mask` lay. */
  offset: Vec2;
  /** At the pose of the terrain, it lies exactly where the pixels were. */
  shape: Shape;
  /** The pixels, cropped to their bounds. */
  mask: Mask;
}

/** Set pixels that are joined by their sides or corners. */
export interface Component {
  /** The smallest rectangle round its pixels. */
  bounds: Rect;
  /** How many pixels it has. */
  count: number;
  /** The mean of its pixels' centres. */
  centroid: Vec2;
  /** Its pixels alone, cropped to its bounds. */
  mask(): Mask;
}

const DEFAULT_THRESHOLD = 127;

/**
 * A grid of pixels, each set or clear. `Shape.pixels` makes a shape of one.
 * Where a call takes another mask and an `offset`, that is the other's top-left corner in this mask's pixels.
 */
export class Mask {
  /** @internal */
  readonly raw: RawMask;

  /** A mask with no pixel set. */
  constructor(width: number, height: number);
  /** @internal */
  constructor(raw: RawMask);
  constructor(width: number | RawMask, height?: number) {
    const { RawMask } = core();
    this.raw = width instanceof RawMask ? width : RawMask.empty(...size(width, height));
  }

  /** @internal */
  static wrap(raw: RawMask): Mask {
    return new Mask(raw);
  }

  /** A mask with every pixel set. */
  static filled(width: number, height: number): Mask {
    return new Mask(core().RawMask.filled(...size(width, height)));
  }

  /** Sets the pixels whose alpha is above `threshold`, by default 127. `data` is four bytes a pixel. */
  static fromRgba(data: Bytes, width: number, height: number, threshold?: number | { threshold?: number }): Mask {
    const above = check.optional("threshold", threshold, check.byte) ?? DEFAULT_THRESHOLD;
    return new Mask(core().RawMask.from_rgba(...image(data, width, height), above));
  }

  /** The same for one byte a pixel. */
  static fromAlpha(data: Bytes, width: number, height: number, threshold?: number | { threshold?: number }): Mask {
    const above = check.optional("threshold", threshold, check.byte) ?? DEFAULT_THRESHOLD;
    return new Mask(core().RawMask.from_alpha(...image(data, width, height), above));
  }

  /** Sets the pixels of an RGBA image whose colour is not `key`, given as `0xRRGGBB`. */
  static fromColorKey(data: Bytes, width: number, height: number, key: number): Mask {
    return new Mask(core().RawMask.from_color_key(...image(data, width, height), check.rgb("key", key)));
  }

  /** Sets the pixels of an RGBA image whose red, green and blue are each within `tolerance` of `0xRRGGBB`. */
  static fromColor(
    data: Bytes,
    width: number,
    height: number,
    color: number,
    tolerance?: number | { tolerance?: number },
  ): Mask {
    const within = check.optional("tolerance", tolerance, check.byte) ?? 0;
    return new Mask(core().RawMask.from_color(...image(data, width, height), check.rgb("color", color), within));
  }

  /** Sets the pixels that are not zero or `false`. */
  static fromRows(rows: readonly ArrayLike<number | boolean>[]): Mask {
    const { RawMask } = core();
    return new Mask(RawMask.from_rows(...check.grid(rows, RawMask.max_pixels(), Uint8Array, bit)));
  }

  /** Sets the pixels whose centre is inside `shape` at `pose`. */
  static fromShape(shape: Shape, pose: Pose, width: number, height: number): Mask {
    const { x, y, angle } = check.pose("pose", pose);
    return new Mask(core().RawMask.from_shape(rawShape("shape", shape), x, y, angle, ...size(width, height)));
  }

  /** In pixels. */
  get width(): number {
    return this.raw.width();
  }

  /** In pixels. */
  get height(): number {
    return this.raw.height();
  }

  /** A copy, which shares the pixels until either is edited. */
  copy(): Mask {
    return new Mask(this.raw.copy());
  }

  /** Whether the two have the same size and pixels. */
  equals(other: Mask): boolean {
    return this.raw.equals(rawMask("other", other));
  }

  /** The number of pixels set. */
  count(): number {
    return this.raw.count();
  }

  /** Whether a pixel is set. Those outside the mask are not. */
  get(x: number, y: number): boolean {
    return this.raw.get(check.integer("x", x), check.integer("y", y));
  }

  /** Sets or clears one pixel. */
  set(x: number, y: number, value = true): void {
    this.raw.set(check.integer("x", x), check.integer("y", y), bit("value", value) !== 0);
  }

  /** Sets or clears every pixel. */
  fill(value = true): void {
    this.raw.fill(bit("value", value) !== 0);
  }

  /** Sets the clear pixels, and clears the set ones. */
  invert(): void {
    this.raw.invert();
  }

  /** Sets the pixels that are set in `other`, and gives how many changed. */
  draw(other: Mask, offset: Vec2): number {
    const [raw, x, y] = placed(other, offset);
    return this.raw.draw(raw.copy(), x, y);
  }

  /** Clears the pixels that are set in `other`, and gives how many changed. */
  erase(other: Mask, offset: Vec2): number {
    const [raw, x, y] = placed(other, offset);
    return this.raw.erase(raw.copy(), x, y);
  }

  /** Clears the pixels whose centre is inside `shape` at `pose`. */
  carve(shape: Shape, pose: Pose): Edit {
    const { x, y, angle } = check.pose("pose", pose);
    return readEdit(this.raw.edit(false, rawShape("shape", shape), x, y, angle));
  }

  /** Sets the pixels whose centre is inside `shape` at `pose`. The mask does not grow. */
  paint(shape: Shape, pose: Pose): Edit {
    const { x, y, angle } = check.pose("pose", pose);
    return readEdit(this.raw.edit(true, rawShape("shape", shape), x, y, angle));
  }

  /** Takes out each component of at most `maxPixels` that is in or touches `region`, such as an edit's `dirty`. */
  cutLoose(region: Rect, maxPixels: number): Island[] {
    const { x, y, width, height } = check.rect("region", region);
    return this.raw.cut_loose(x, y, width, height, check.count("maxPixels", maxPixels)).map(readIsland);
  }

  /** The smallest rectangle around the set pixels. */
  tightBounds(): Rect | null {
    const reply = read(this.raw.tight_bounds());
    return reply.flag() ? reply.rect() : null;
  }

  /** The mean of the set pixels' centres. */
  centroid(): Vec2 | null {
    return read(this.raw.centroid()).maybeVector();
  }

  /** The set pixels, row by row. */
  pixels(): Vec2[] {
    return read(this.raw.pixels()).points();
  }

  /** A byte a pixel, row by row: 255 where it is set, and otherwise 0. */
  toAlpha(): Uint8Array {
    return this.raw.to_alpha();
  }

  /** The set pixels that have a clear one, or the mask's edge, directly above, below or beside them. */
  boundary(): Mask {
    return new Mask(this.raw.boundary());
  }

  /** The exact boundary, as rings of pixel corners: clockwise round a component, anticlockwise round a hole. */
  outlines(): Vec2[][] {
    return read(this.raw.outlines()).rings();
  }

  /** In order of their first pixel. */
  components(): Component[] {
    const all = this.raw.components();
    return read(all.facts())
      .list((reply) => ({ bounds: reply.rect(), count: reply.number(), centroid: reply.vector() }))
      .map((facts, index) => ({ ...facts, mask: () => new Mask(all.mask(index)) }));
  }

  /** Whether any pixel is set in both. */
  overlaps(other: Mask, offset: Vec2): boolean {
    return this.raw.overlaps(...placed(other, offset));
  }

  /** How many pixels are set in both. */
  overlapArea(other: Mask, offset: Vec2): number {
    return this.raw.overlap_area(...placed(other, offset));
  }

  /** The pixels set in both, as a mask the size of this one. */
  overlapMask(other: Mask, offset: Vec2): Mask {
    return new Mask(this.raw.overlap_mask(...placed(other, offset)));
  }

  /** The pixels set in both, row by row, in this mask's coordinates. */
  overlapPixels(other: Mask, offset: Vec2): Vec2[] {
    return read(this.raw.overlap_pixels(...placed(other, offset))).points();
  }

  /** The mean of the centres of the pixels set in both, in this mask's coordinates. */
  overlapCentroid(other: Mask, offset: Vec2): Vec2 | null {
    return read(this.raw.overlap_centroid(...placed(other, offset))).maybeVector();
  }

  /** Traces the set pixels into polygons, within `tolerance` pixels: 1, the default, smooths stairs away. */
  bake(options?: { kind?: BakeAs; tolerance?: number }): Baked {
    const { kind, tolerance = 1 } = check.options(options, { kind: check.text, tolerance: check.number });
    return Baked.wrap(this.raw.bake(kind, tolerance));
  }
}

/** @internal */
export function rawMask(name: string, value: unknown): RawMask {
  if (!(value instanceof Mask)) throw check.wrong(name, "a Mask", value);
  return value.raw;
}

/** @internal */
export function readEdit(raw: RawEdit): Edit {
  const reply = read(raw.facts());
  return { changed: reply.number(), dirty: reply.rect(), offset: reply.vector(), stamp: Mask.wrap(raw.into_stamp()) };
}

/** @internal */
export function readIsland(raw: RawIsland): Island {
  return { offset: read(raw.offset()).vector(), shape: Shape.wrap(raw.shape()), mask: Mask.wrap(raw.into_mask()) };
}

/** @internal */
export function bit(name: string, value: unknown): number {
  return Number(typeof value === "boolean" ? value : check.number(name, value) !== 0);
}

function size(width: unknown, height: unknown): [number, number] {
  return [check.count("width", width), check.count("height", height)];
}

function image(data: Bytes, width: number, height: number): [Uint8Array, number, number] {
  const { RawMask } = core();
  RawMask.check_size(...size(width, height));
  return [check.bytes("data", data, 4 * RawMask.max_pixels()), width, height];
}

function placed(other: Mask, offset: Vec2): [RawMask, number, number] {
  const { x, y } = check.offset("offset", offset);
  return [rawMask("other", other), x, y];
}
