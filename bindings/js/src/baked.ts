// Masks baked into polygons.

import type { RawBaked } from "../generated/core.js";
import * as check from "./check.js";
import { InvalidError } from "./errors.js";
import { read } from "./reply.js";
import { Shape } from "./shape.js";
import type { Vec2 } from "./values.js";
import { core } from "./wasm.js";

/** A polygon for each island with its holes, the same cut into convex pieces, or one convex polygon round all. */
export type BakeAs = "polygon" | "convex" | "hull";

/** In pixels from the mask's top-left corner. No ring repeats its first point. */
export interface BakedPolygon {
  /** Clockwise on screen, as baked. */
  outline: Vec2[];
  /** Anticlockwise on screen, as baked. */
  holes: Vec2[][];
}

function notBaked(error: unknown): InvalidError {
  return new InvalidError(`json is not a baked shape: ${(error as Error).message}`, "json", { cause: error });
}

/** Skips a byte order mark. Windows PowerShell redirects output into UTF-16. */
function parse(json: unknown): unknown {
  const bytes = check.bytes(
    "json",
    typeof json === "string" ? new TextEncoder().encode(json) : json,
    core().RawBaked.max_bytes(),
  );
  try {
    return JSON.parse(new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes));
  } catch (error) {
    throw notBaked(error);
  }
}

function field<T>(file: unknown, key: string, form: check.Check<T>): T {
  try {
    return form(key, (Object(file) as Record<string, unknown>)[key]);
  } catch (error) {
    throw notBaked(error);
  }
}

/** A stored polygon's outline and holes, each as flat numbers. */
function rings(name: string, polygon: unknown): number[][] {
  const ring = check.each((name, point) => {
    if (!Array.isArray(point) || point.length !== 2) throw check.wrong(name, "[x, y]", point);
    return point.map((value) => check.number(name, value));
  });
  const { outline, holes } = Object(polygon) as Record<string, unknown>;
  return [ring(`${name}.outline`, outline), ...check.each(ring)(`${name}.holes`, holes ?? [])].map((it) => it.flat());
}

/** A mask's outline as polygons, and the shape that they make. */
export class Baked {
  readonly #raw: RawBaked;
  /** The width of the mask, clear pixels included. */
  readonly width: number;
  /** The height of the mask, clear pixels included. */
  readonly height: number;
  /** At least one. Islands come in order of their first pixel. */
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
    const file = json instanceof ArrayBuffer || !check.isObject(json) ? parse(json) : json;
    core().RawBaked.check_version(field(file, "version", check.number));
    const [width, height] = [field(file, "width", check.count), field(file, "height", check.count)];
    const polygons = field(file, "polygons", check.each(rings));
    const lengths = (runs: unknown[][]) => Uint32Array.from(runs, (run) => run.length);
    const xy = new Float64Array(polygons.flat(2));
    return new Baked(core().RawBaked.from_polygons(width, height, xy, lengths(polygons.flat()), lengths(polygons)));
  }

  /** The polygons as JSON with a `version`. The same mask gives the same text everywhere. */
  toJson(): string {
    return this.#raw.to_json();
  }
}
