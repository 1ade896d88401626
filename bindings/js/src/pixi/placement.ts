// Where a container is, as seen from another.

import { type Container, Matrix } from "pixi.js";

/** A matrix taken apart: `x` goes by `scaleX`, and `y` by `scaleY` and `shear`; then both turn by `angle`. */
export interface Placement {
  /** Of the container's pivot. */
  x: number;
  y: number;
  angle: number;
  scaleX: number;
  scaleY: number;
  shear: number;
}

function climb(from: Container | null, until: Container | null, matrix: Matrix): Container | null {
  let top = null;
  for (let node = from; node; node = node.parent) {
    if (node === until) return until;
    // `worldTransform` would be as old as the last render.
    node.updateLocalTransform();
    matrix.prepend(node.localTransform);
    top = node;
  }
  return top;
}

/** From a container's coordinates to those of `space`. What is not on its stage counts as a child of it. */
export function matrixIn(space: Container | null, container: Container | null, matrix = new Matrix()): Matrix {
  const top = climb(container, space, matrix.identity());
  if (top === space || !space) return matrix;
  const outer = new Matrix();
  return climb(space, null, outer) === top ? matrix.prepend(outer.invert()) : matrix;
}

function rootOf(container: Container): Container {
  return container.parent ? rootOf(container.parent) : container;
}

export function isOnStageOf(space: Container, container: Container): boolean {
  return rootOf(container) === rootOf(space);
}

/** Drops the rounding that a turn leaves in a scale, so that turning never makes a new shape. */
function tidy(value: number): number {
  return Math.round(value * 2 ** 32) / 2 ** 32 + 0;
}

const scratch = new Matrix();

export function placementIn(space: Container, container: Container): Placement {
  const { a, b, c, d, tx, ty } = matrixIn(space, container, scratch);
  const { pivot } = container;
  // A mirror image can be told as a flip of either axis. Keeping Pixi's keeps a flipped sprite upright.
  let sign = 1;
  for (let node: Container | null = container; node && node !== space; node = node.parent) {
    if (node.scale.x < 0) sign = -sign;
  }
  const scaleX = sign * Math.hypot(a, b);
  return {
    x: a * pivot.x + c * pivot.y + tx,
    y: b * pivot.x + d * pivot.y + ty,
    angle: Math.atan2(sign * b + 0, sign * a),
    scaleX: tidy(scaleX),
    scaleY: tidy((a * d - b * c) / scaleX),
    shear: tidy((a * c + b * d) / scaleX),
  };
}
