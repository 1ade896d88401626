// Masks baked into polygons.

import type { RawBaked } from "../generated/core.js";
import * as check from "./check.js";
import { read } from "./reply.js";
import { Shape } from "./shape.js";
import type { Vec2 } from "./values.js";
import { core } from "./wasm.js";

/** A polygon for each island with its holes, the same cut into convex pieces, or one convex polygon round all. */
export type BakeAs = "polygon" | "convex" | "hull";

/** In pixels from the mask's top-left corner. No ring repeats its first point. */
export interface BakedPolygon {
  outline: Vec2[];
  holes: Vec2[][];
}

/** A mask's outline as polygons, and the shape that they make. */
export class Baked {
  readonly #raw: RawBaked;
  /** The size of the mask, clear pixels included. */
  readonly width: number;
  readonly height: number;
  readonly polygons: readonly BakedPolygon[];
  /** The polygons as one shape, which lies where `Shape.pixels` of the mask would. */
  readonly shape: Shape;

  private constructor(raw: unknown) {
    this.#raw = raw as RawBaked;
    const reply = read(this.#raw.facts());
    this.width = reply.number();
    this.height = reply.number();
    this.polygons = reply.list(() => ({ outline: reply.points(), holes: reply.rings() }));
    this.shape = Shape.wrap(this.#raw.shape());
  }

  /** @internal */
  static wrap(raw: RawBaked): Baked {
    return new Baked(raw);
  }

  /** Reads what `toJson` or `hitkit bake` wrote: its text, its bytes, or the object that a bundler made of it. */
  static fromJson(json: string | Uint8Array | ArrayBuffer | object): Baked {
    const text = check.isObject(json) && !(json instanceof ArrayBuffer) ? JSON.stringify(json) : json;
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    return new Baked(core().RawBaked.from_json(check.bytes("json", bytes, 2 ** 26)));
  }

  toJson(): string {
    return this.#raw.to_json();
  }
}
