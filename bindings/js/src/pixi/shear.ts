// A skewed hitbox. No shape can be sheared as it is, so its outline is made into polygons.

import type { Mask } from "../mask.js";
import { contains } from "../pair.js";
import { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import { unlessInvalid } from "./shapes.js";

interface Polygon {
  outline: Vec2[];
  holes: Vec2[][];
}

/** @internal The shape with each point put in its `place`. `mask` is one that fills its bounds. */
export function redrawn(shape: Shape, mask: Mask | null, place: (point: Vec2) => Vec2): Shape | null {
  const strips = mask ? [] : shape.outlines();
  const polygons = mask ? traced(shape, mask) : nested(shape, strips.filter(isClosed));
  const placed = (points: Vec2[]) => points.map(place);
  const members = [
    ...polygons.map(({ outline, holes }) => Shape.polygon(placed(outline), holes.map(placed))),
    ...strips.filter((strip) => !isClosed(strip)).map((strip) => Shape.polyline(placed(strip))),
  ];
  return members.length > 0 ? Shape.compound(members) : null;
}

function isClosed(strip: Vec2[]): boolean {
  return strip.length > 3 && strip[0]!.x === strip.at(-1)!.x && strip[0]!.y === strip.at(-1)!.y;
}

function traced(shape: Shape, mask: Mask): Polygon[] {
  if (mask.count() === 0) return [];
  const box = shape.bounds();
  const texel = box.width / mask.width;
  const ring = (points: Vec2[]) => points.map(({ x, y }) => ({ x: box.x + x * texel, y: box.y + y * texel }));
  return mask.bake({ tolerance: 0 }).polygons.map((it) => ({ outline: ring(it.outline), holes: it.holes.map(ring) }));
}

/** Tells holes from outlines. A hole comes after its outline, lies in it, and winds the other way. */
function nested(shape: Shape, rings: Vec2[][]): Polygon[] {
  const polygons: Polygon[] = [];
  const latestFirst = { clockwise: [] as Polygon[], anticlockwise: [] as Polygon[] };
  for (const ring of rings) {
    const { clockwise, anticlockwise } = latestFirst;
    const [alike, opposite] = isClockwise(ring) ? [clockwise, anticlockwise] : [anticlockwise, clockwise];
    // A compound's mirrored member winds the other way too, but is solid.
    const candidates = opposite.length > 0 && isHollow(shape, ring) ? opposite : [];
    const around = candidates.find(({ outline }) => unlessInvalid(() => Shape.polygon(outline, [ring])));
    if (around) {
      around.holes.push(ring);
    } else {
      polygons.push({ outline: ring, holes: [] });
      alike.unshift(polygons.at(-1)!);
    }
  }
  return polygons;
}

function isClockwise(ring: Vec2[]): boolean {
  return ring.slice(1).reduce((area, next, i) => area + ring[i]!.x * next.y - ring[i]!.y * next.x, 0) > 0;
}

/** Whether the shape leaves out the middle of some triangle of the ring's corners: an ear, or one that spans it. */
function isHollow(shape: Shape, ring: Vec2[]): boolean {
  const count = ring.length - 1;
  const isClear = (first: number, stride: number) => {
    const [a, b, c] = [0, 1, 2].map((corner) => ring[(first + corner * stride) % count]!) as [Vec2, Vec2, Vec2];
    return !contains(shape, { x: 0, y: 0 }, { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 });
  };
  return ring.some((_, first) => isClear(first, 1) || isClear(first, Math.floor(count / 3)));
}
