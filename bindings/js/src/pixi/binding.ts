// Keeps one container and its collider in step.

import { type Container, Matrix } from "pixi.js";
import type { Collider } from "../collider.js";
import { Shape } from "../shape.js";
import type { ColliderOptions } from "../options.js";
import type { Vec2 } from "../values.js";
import type { World } from "../world.js";
import type { Outfitter } from "./hitbox.js";
import { matrixIn, placementIn } from "./placement.js";

/** Which of the two says where the pair is. */
export type Lead = "sprite" | "world";

const scratch = new Matrix();

/** @internal */
export class Binding {
  readonly collider: Collider;
  #shape: Shape | null;
  /** Whether it is this that has disabled the collider, for want of a size. */
  #isSuspended = false;
  /** What each had when they last agreed. */
  #at: Vec2;
  #spriteAngle: number;
  #colliderAngle: number;

  constructor(
    world: World,
    private readonly space: Container,
    private readonly container: Container,
    private readonly outfitter: Outfitter,
    readonly lead: Lead,
    options: ColliderOptions,
  ) {
    const placement = placementIn(space, container);
    this.#shape = outfitter.shape(placement);
    this.#at = placement;
    this.#spriteAngle = this.#colliderAngle = placement.angle;
    this.collider = world.add(this.#shape ?? Shape.rect(1, 1), placement, options);
    if (!this.#shape) this.#suspend();
  }

  /** Gives the collider the container's shape and angle, and says where it should be swept to, if anywhere. */
  push(teleports: boolean): Vec2 | null {
    const { collider } = this;
    const placement = placementIn(this.space, this.container);
    const [shape, hadSize] = [this.outfitter.shape(placement), this.#shape !== null];
    if (shape && shape !== this.#shape) collider.shape = shape;
    this.#shape = shape;
    if (!shape) {
      if (hadSize) this.#suspend();
      return null;
    }
    if (placement.angle !== this.#spriteAngle) {
      collider.angle = this.#spriteAngle = this.#colliderAngle = placement.angle;
    }
    const follows = this.lead === "sprite";
    const hasMoved = placement.x !== this.#at.x || placement.y !== this.#at.y;
    const jumps = teleports || (follows && !hadSize);
    if (jumps) collider.position = placement;
    if (this.#isSuspended) [collider.enabled, this.#isSuspended] = [true, false];
    this.#at = placement;
    return follows && hasMoved && !jumps ? placement : null;
  }

  /** Puts the container's pivot where the collider is. */
  pull(): void {
    const { container, space } = this;
    const { x, y, angle } = this.collider.pose;
    const outer = matrixIn(space, container.parent, scratch);
    const determinant = outer.a * outer.d - outer.b * outer.c;
    if (determinant === 0) return;
    if (angle !== this.#colliderAngle) {
      container.rotation += Math.sign(determinant) * (angle - placementIn(space, container).angle);
      [this.#colliderAngle, this.#spriteAngle] = [angle, placementIn(space, container).angle];
    }
    const target = outer.applyInverse({ x, y });
    // The pivot lies at the position, unless the container also has an `origin`.
    container.updateLocalTransform();
    const now = container.localTransform.apply(container.pivot);
    container.position.set(target.x - (now.x - container.x), target.y - (now.y - container.y));
  }

  #suspend(): void {
    this.#isSuspended = this.collider.enabled;
    this.collider.enabled = false;
  }
}
