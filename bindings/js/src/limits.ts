// The limits, as the core has them.

import { read } from "./reply.js";
import { core } from "./wasm.js";

/** Input past a limit is refused with a `LimitError`. */
export interface Limits {
  /** Shapes overlap when it takes more than this many pixels to part them. */
  readonly TOLERANCE: number;
  /** The largest coordinate or size, in pixels, of either sign. */
  readonly MAX_COORDINATE: number;
  /** The largest component of a velocity, acceleration, force or impulse. */
  readonly MAX_SPEED: number;
  /** The most colliders in a world. */
  readonly MAX_COLLIDERS: number;
  /** The most layers in a world, `"default"` included. */
  readonly MAX_LAYERS: number;
  /** The most vertices in a polygon with its holes, or in a polyline. */
  readonly MAX_VERTICES: number;
  /** The most convex pieces, masks and tile grids in one compound. */
  readonly MAX_PARTS: number;
  /** The longest side of a mask, in pixels. */
  readonly MAX_MASK_SIDE: number;
  /** The most pixels in a mask. */
  readonly MAX_MASK_PIXELS: number;
  /** The most pixels in a list of a mask's, and the most corners in the outlines of a mask or a shape. */
  readonly MAX_LISTED_POINTS: number;
  /** The most runs, or unbroken stretches of set pixels in a row, that one call sorts into components. */
  readonly MAX_COMPONENT_RUNS: number;
  /** The longest side of a tile grid, in cells. */
  readonly MAX_TILES_SIDE: number;
  /** The most cells in a tile grid. */
  readonly MAX_TILES: number;
  /** The longest JSON text of a baked mask, in bytes. */
  readonly MAX_BAKED_BYTES: number;
  /** The most pairs or events from one call, until `world.maxResults` is set. */
  readonly DEFAULT_MAX_RESULTS: number;
}

const NAMES: (keyof Limits)[] = [
  "TOLERANCE",
  "MAX_COORDINATE",
  "MAX_SPEED",
  "MAX_COLLIDERS",
  "MAX_LAYERS",
  "MAX_VERTICES",
  "MAX_PARTS",
  "MAX_MASK_SIDE",
  "MAX_MASK_PIXELS",
  "MAX_LISTED_POINTS",
  "MAX_COMPONENT_RUNS",
  "MAX_TILES_SIDE",
  "MAX_TILES",
  "MAX_BAKED_BYTES",
  "DEFAULT_MAX_RESULTS",
];

let values: Float64Array | undefined;

/** The limits. Like all else, they can be read once `init` has finished. */
export const limits = Object.defineProperties(
  {},
  Object.fromEntries(
    NAMES.map((name, index) => [
      name,
      { enumerable: true, get: () => (values ??= read(core().limits()).numbers())[index] },
    ]),
  ),
) as Limits;
