// Masks baked into polygons.

import * as check from "./check.js";
import { done, type Item, queue, Run } from "./crossing.js";
import { InvalidError } from "./errors.js";
import type { Held } from "./held.js";
import { limits } from "./limits.js";
import { read, Reply } from "./reply.js";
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
    limits.MAX_BAKED_BYTES,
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

/** A stored polygon's outline and holes, as the core takes them. */
function rings(name: string, polygon: unknown): Item {
  const ring = check.each((name, point) => {
    if (!Array.isArray(point) || point.length !== 2) throw check.wrong(name, "[x, y]", point);
    return { x: check.number(name, point[0]), y: check.number(name, point[1]) };
  });
  const { outline, holes } = Object(polygon) as Record<string, unknown>;
  return new Run([ring(`${name}.outline`, outline), check.each(ring)(`${name}.holes`, holes ?? [])]);
}

/** A mask's outline as polygons, and the shape that they make. */
export class Baked {
  readonly #raw: Held;
  /** The width of the mask, clear pixels included. */
  readonly width: number;
  /** The height of the mask, clear pixels included. */
  readonly height: number;
  /** At least one. Islands come in order of their first pixel. */
  readonly polygons: readonly BakedPolygon[];
  /** The polygons as one shape, which lies where `Shape.pixels` of the mask would. */
  readonly shape: Shape;

  private constructor(given: unknown) {
    if (!(given instanceof Reply)) throw check.wrong("a baked shape", "made by mask.bake()", given);
    const reply = given;
    this.width = reply.number();
    this.height = reply.number();
    this.polygons = reply.list(() => ({ outline: reply.points(), holes: reply.rings() }));
    this.shape = Shape.wrap(reply.held());
    this.#raw = reply.held();
  }

  /** @internal */
  static read(reply: Reply): Baked {
    return new Baked(reply);
  }

  /** Reads what `toJson` or `hitkit bake` wrote: its text, its bytes, or the object that a bundler made of it. */
  static fromJson(json: string | Uint8Array | ArrayBuffer | object): Baked {
    const file = json instanceof ArrayBuffer || !check.isObject(json) ? parse(json) : json;
    done(core().check_baked_version(field(file, "version", check.number)));
    const [width, height] = [field(file, "width", check.count), field(file, "height", check.count)];
    queue(field(file, "polygons", check.each(rings)));
    return new Baked(read(core().baked_from_polygons(width, height)));
  }

  /** The polygons as JSON with a `version`. The same mask gives the same text everywhere. */
  toJson(): string {
    return core().baked_to_json(this.#raw.address);
  }
}
