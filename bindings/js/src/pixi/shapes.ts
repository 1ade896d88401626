// Shapes from Pixi's geometry.

import type { Circle, Ellipse, Polygon, Rectangle, RoundedRectangle, Triangle } from "pixi.js";
import { Graphics, type Matrix } from "pixi.js";
import type { ShapePrimitive, ShapePrimitiveWithHoles, StrokeAttributes } from "pixi.js";
import * as check from "../check.js";
import { InvalidError } from "../errors.js";
import { Shape } from "../shape.js";
import { HAIRLINE } from "./bounds.js";
import { buildLine, GraphicsContext, shapeBuilders, triangulateWithHoles } from "./version.js";

/** What `shapeFrom` takes. */
export type PixiShape = Rectangle | Circle | Ellipse | RoundedRectangle | Polygon | Triangle;

/** The shape that one of Pixi's covers, in the same coordinates. Of a `Graphics`, all its fills and strokes. */
export function shapeFrom(source: PixiShape | Graphics | GraphicsContext): Shape {
  if (!(source instanceof Graphics || source instanceof GraphicsContext)) return plainShape(source);
  const shape = drawnShape(source instanceof Graphics ? source.context : source);
  if (!shape) throw new InvalidError("source must have a fill or a stroke, but nothing is drawn in it", "source");
  return shape;
}

function plainShape(source: PixiShape): Shape {
  switch ((Object(source) as ShapePrimitive).type) {
    case "rectangle":
    case "roundedRectangle": {
      const { x, y, width, height, radius } = source as Rectangle & { radius?: number };
      const [w, h] = [Math.abs(width), Math.abs(height)];
      const box = radius ? Shape.roundedRect(w, h, radius) : Shape.rect(w, h);
      return box.translated(Math.min(x, x + width), Math.min(y, y + height));
    }
    case "circle": {
      const { x, y, radius } = source as Circle;
      return Shape.circle(radius).translated(x, y);
    }
    case "ellipse": {
      const { x, y, halfWidth, halfHeight } = source as Ellipse;
      return Shape.ellipse(halfWidth, halfHeight).translated(x, y);
    }
    case "polygon":
      return Shape.polygon((source as Polygon).points);
    case "triangle": {
      const { x, y, x2, y2, x3, y3 } = source as Triangle;
      return Shape.polygon([x, y, x2, y2, x3, y3]);
    }
    default:
      throw check.wrong("source", "one of Pixi's shapes, or a Graphics", source);
  }
}

/** @internal Pixi draws what has no area, or crosses itself, without complaint. */
export function unlessInvalid(make: () => Shape): Shape | null {
  try {
    return make();
  } catch (error) {
    if (error instanceof InvalidError) return null;
    throw error;
  }
}

function outline(shape: ShapePrimitive, transform?: Matrix): number[] {
  const points: number[] = [];
  shapeBuilders[shape.type]?.build(shape, points);
  for (let i = 0; transform && i < points.length; i += 2) {
    const { x, y } = transform.apply({ x: points[i]!, y: points[i + 1]! });
    [points[i], points[i + 1]] = [x, y];
  }
  return points;
}

/** The very triangles that Pixi draws. A compound of them has no seams. */
function triangles(build: (vertices: number[], indices: number[]) => void): Shape[] {
  const [vertices, indices, shapes] = [[] as number[], [] as number[], [] as Shape[]];
  build(vertices, indices);
  for (let i = 0; i < indices.length; i += 3) {
    const corners = indices.slice(i, i + 3).flatMap((index) => vertices.slice(2 * index, 2 * index + 2));
    const triangle = unlessInvalid(() => Shape.polygon(corners));
    if (triangle) shapes.push(triangle);
  }
  return shapes;
}

function filled({ shape, transform, holes = [] }: ShapePrimitiveWithHoles): Shape[] {
  const isPlain = holes.length === 0 && (!transform || transform.isIdentity());
  const [outer, inner] = [outline(shape, transform), holes.map((hole) => outline(hole.shape, hole.transform))];
  const exact = unlessInvalid(() => (isPlain ? plainShape(shape as PixiShape) : Shape.polygon(outer, inner)));
  if (exact) return [exact];
  const starts = inner.map((_, index) => (outer.length + inner.slice(0, index).flat().length) / 2);
  return triangles((vertices, indices) => {
    triangulateWithHoles([...outer, ...inner.flat()], starts, vertices, 2, 0, indices, 0);
  });
}

/** @internal `null` if nothing is drawn. */
export function drawnShape(context: GraphicsContext): Shape | null {
  const members = context.instructions.flatMap(({ action, data }) => {
    if (action === "texture") {
      const { dx, dy, dw, dh, transform } = data;
      const shape = { type: "rectangle", x: dx, y: dy, width: dw, height: dh } as Rectangle;
      return filled({ shape, transform });
    }
    const [drawn, cut] = [data.path.shapePath.shapePrimitives, data.hole?.shapePath.shapePrimitives];
    if (action === "fill") {
      // Pixi cuts holes out of the last primitive alone.
      return drawn.flatMap((it) => filled(cut && it === drawn.at(-1) ? { ...it, holes: cut } : it));
    }
    return [...drawn, ...(cut ?? [])].flatMap(({ shape, transform }) =>
      triangles((vertices, indices) => {
        const [points, isClosed] = [outline(shape, transform), (shape as Partial<Polygon>).closePath ?? true];
        const given = data.style as StrokeAttributes;
        const style = given.pixelLine ? { ...given, ...HAIRLINE } : given;
        if (points.length > 0) buildLine(points, style, false, isClosed, vertices, indices);
      }),
    );
  });
  return members.length > 1 ? Shape.compound(members) : (members[0] ?? null);
}
