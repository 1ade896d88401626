// A level's shapes as plain numbers, and the real shapes that they make.

import type { Color } from "../draw.js";
import { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";

/** The value of a Tiled property or an LDtk field. A file is its path, and a reference the other object's `id`. */
export type Property = null | boolean | number | string | Color | Vec2 | Property[] | { [name: string]: Property };

/** What the author said about a layer, tile or object. Text that was not given is empty. */
export interface Info {
  /** Its name in the editor. */
  name: string;
  /** Its class or type in the editor. */
  className: string;
  /** Its LDtk tags. */
  tags: string[];
  /** Its custom properties or fields, by name. */
  properties: Partial<Record<string, Property>>;
}

/** What a number in a tile grid stands for. */
export interface Tile {
  /** A Tiled global tile ID with its flip bits, an IntGrid value, or one more than an LDtk tile ID. */
  number: number;
  /** Already flipped, from the cell's top-left corner. Without one it fills the cell. */
  geometry: Geometry | null;
  /** The normal of the only side that blocks. */
  oneWay: Vec2 | null;
  /** Its class and properties. */
  info: Info;
}

/** Those cells of a tile layer that share a role and a collision layer. */
export interface TileGrid {
  /** Tells it from the other forms of `Geometry`. */
  kind: "tiles";
  /** In cells. */
  width: number;
  /** In cells. */
  height: number;
  /** In pixels. */
  cellSize: Vec2;
  /** The editor's column and row for the top-left cell. Only an infinite map has other than zeros. */
  firstCell: { column: number; row: number };
  /** Row by row: zero, or the `number` of a tile. */
  cells: Uint32Array;
  /** What each number in `cells` stands for. */
  tiles: Tile[];
}

/** A shape as plain numbers, which `shapeOf` makes real. */
export type Geometry =
  | { kind: "rect"; position: Vec2; size: Vec2 }
  | { kind: "ellipse"; center: Vec2; radii: Vec2 }
  | { kind: "capsule"; p: Vec2; q: Vec2; radius: number }
  | { kind: "polygon"; points: Vec2[]; holes: Vec2[][] }
  | { kind: "polyline"; points: Vec2[] }
  | { kind: "compound"; members: Geometry[] }
  | TileGrid;

/** Makes a level's geometry a shape. */
export function shapeOf(it: Geometry): Shape {
  switch (it.kind) {
    case "rect":
      return Shape.rect(it.size.x, it.size.y).translated(it.position.x, it.position.y);
    case "ellipse":
      return Shape.ellipse(it.radii.x, it.radii.y).translated(it.center.x, it.center.y);
    case "capsule":
      return Shape.capsule(it.p, it.q, it.radius);
    case "polygon":
      return Shape.polygon(it.points, it.holes);
    case "polyline":
      return Shape.polyline(it.points);
    case "compound":
      return Shape.compound(it.members.map(shapeOf));
    case "tiles": {
      const rows = Array.from({ length: it.height }, (_, y) => it.cells.subarray(y * it.width, (y + 1) * it.width));
      const kinds = it.tiles
        .filter(({ geometry, oneWay }) => geometry ?? oneWay)
        .map(({ number, geometry, oneWay }) => [number, { shape: geometry && shapeOf(geometry), oneWay }] as const);
      return Shape.tiles(rows, it.cellSize, new Map(kinds));
    }
  }
}
