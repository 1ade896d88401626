// Keeps one container and its collider in step.

import { type Container, Matrix } from "pixi.js";
import type { Collider } from "../collider.js";
import { InvalidError } from "../errors.js";
import { Shape } from "../shape.js";
import type { ColliderOptions } from "../options.js";
import type { Vec2 } from "../values.js";
import type { World } from "../world.js";
import type { Outfitter } from "./hitbox.js";
import { isOnStageOf, matrixIn, placementIn } from "./placement.js";

/** Which of the two says where the pair is. */
export type Lead = "sprite" | "world";

const scratch = new Matrix();

/** What a binding last gave its collider. The collider holds it, so that it goes back with a snapshot. */
interface Tie {
  readonly binding: Binding;
  /** `null` while the container has no size, or has left the stage. */
  readonly shape: Shape | null;
  /** Whether it was the binding that disabled the collider for that. */
  readonly isSuspended: boolean;
}

/** @internal */
export class Binding {
  readonly collider: Collider;
  /** One that is bound before it is put on the stage collides meanwhile. */
  #hasBeenOnStage: boolean;
  /** What each had when they last agreed. */
  #spriteAngle: number;
  #colliderAngle: number;

  static of(collider: Collider): Binding | undefined {
    return (collider.tie as Tie | null)?.binding;
  }

  constructor(
    readonly binder: { readonly world: World; readonly space: Container },
    readonly container: Container,
    private readonly outfitter: Outfitter,
    readonly lead: Lead,
    options: ColliderOptions,
  ) {
    const placement = placementIn(binder.space, container);
    const shape = outfitter.shape(placement);
    this.#hasBeenOnStage = isOnStageOf(binder.space, container);
    this.#spriteAngle = this.#colliderAngle = placement.angle;
    this.collider = binder.world.add(shape ?? Shape.rect(1, 1), placement, options);
    this.#tie(shape);
  }

  /** Gives the collider the container's shape and angle, and says where it should be swept to, if anywhere. */
  push(teleports: boolean): Vec2 | null {
    const { collider, container, binder } = this;
    const follows = this.lead === "sprite";
    const isOnStage = isOnStageOf(binder.space, container);
    const placement = placementIn(binder.space, container);
    const shape = isOnStage || !this.#hasBeenOnStage ? this.outfitter.shape(placement) : null;
    const before = (collider.tie as Tie).shape;
    const arrives = !before || (isOnStage && !this.#hasBeenOnStage);
    if (shape) {
      const { x, y } = placement;
      if (!Number.isFinite(x + y)) {
        throw new InvalidError(
          `container ${JSON.stringify(container.label)} must be at a finite place, got (${x}, ${y})`,
          "container",
        );
      }
      if (shape !== before) collider.shape = shape;
      if (placement.angle !== (follows ? collider.angle : this.#spriteAngle)) {
        collider.angle = this.#spriteAngle = this.#colliderAngle = placement.angle;
      }
      if (teleports || (follows && arrives)) collider.position = placement;
    }
    this.#hasBeenOnStage ||= isOnStage;
    if (shape !== before) this.#tie(shape);
    if (!shape || !follows) return null;
    const { x, y } = collider.position;
    return x !== placement.x || y !== placement.y ? placement : null;
  }

  /** Puts the container's pivot where the collider is. */
  pull(): void {
    const [{ container }, { space }] = [this, this.binder];
    const { x, y, angle } = this.collider.pose;
    const outer = matrixIn(space, container.parent, scratch);
    const determinant = outer.a * outer.d - outer.b * outer.c;
    if (determinant === 0) return;
    if (angle !== this.#colliderAngle) {
      container.rotation += Math.sign(determinant) * (angle - this.#colliderAngle);
      [this.#colliderAngle, this.#spriteAngle] = [angle, placementIn(space, container).angle];
    }
    const target = outer.applyInverse({ x, y });
    // The pivot lies at the position, unless the container also has an `origin`.
    container.updateLocalTransform();
    const now = container.localTransform.apply(container.pivot);
    container.position.set(target.x - (now.x - container.x), target.y - (now.y - container.y));
  }

  /** Disables the collider while it has no shape. */
  #tie(shape: Shape | null): void {
    const { collider } = this;
    const isSuspended = !shape && collider.enabled;
    if (isSuspended) collider.enabled = false;
    else if ((collider.tie as Tie | null)?.isSuspended) collider.enabled = true;
    collider.tie = { binding: this, shape, isSuspended } satisfies Tie;
  }
}
