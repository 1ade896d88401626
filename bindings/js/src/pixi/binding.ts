// Keeps one container and its collider in step.

import { type Container, Matrix } from "pixi.js";
import type { Collider } from "../collider.js";
import { InvalidError } from "../errors.js";
import { Shape } from "../shape.js";
import type { ColliderOptions } from "../options.js";
import type { Vec2 } from "../values.js";
import type { World } from "../world.js";
import { type Damage, damageTo, type Outfitter } from "./hitbox.js";
import { isOnStageOf, matrixIn, type Placement, placementIn } from "./placement.js";
import { resume, suspend } from "./suspension.js";

/** Which of the two says where the pair is. */
export type Lead = "sprite" | "world";

const scratch = new Matrix();

/** What a binding last gave its collider. The collider holds it, so that it goes back with a snapshot. */
interface Tie {
  readonly binding: Binding;
  readonly shape: Shape;
  /** What that was made from. */
  readonly source: Shape | null;
  readonly damage: Damage | null;
  /** Whether the container has no size, or has left the stage. */
  readonly isAway: boolean;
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
    const source = outfitter.source();
    const shape = outfitter.shape(source, placement);
    this.#hasBeenOnStage = isOnStageOf(binder.space, container);
    this.#spriteAngle = this.#colliderAngle = placement.angle;
    this.collider = binder.world.add(shape ?? Shape.rect(1, 1), placement, options);
    this.collider.tie = {
      binding: this,
      shape: this.collider.shape,
      source,
      damage: null,
      isAway: !shape,
    } satisfies Tie;
    if (!shape) suspend(this.collider);
  }

  /** Gives the collider the container's shape and angle, and says where it should be swept to, if anywhere. */
  push(teleports: boolean): Vec2 | null {
    const { collider, container, binder } = this;
    const follows = this.lead === "sprite";
    const isOnStage = isOnStageOf(binder.space, container);
    const placement = placementIn(binder.space, container);
    const before = collider.tie as Tie;
    const tie = isOnStage || !this.#hasBeenOnStage ? this.#outfit(before, placement) : null;
    const arrives = before.isAway || (isOnStage && !this.#hasBeenOnStage);
    if (tie) {
      const { x, y } = placement;
      if (!Number.isFinite(x + y)) {
        throw new InvalidError(
          `container ${JSON.stringify(container.label)} must be at a finite place, got (${x}, ${y})`,
          "container",
        );
      }
      if (tie.shape !== before.shape) collider.shape = tie.shape;
      collider.tie = tie;
      if (placement.angle !== (follows ? collider.angle : this.#spriteAngle)) {
        collider.angle = this.#spriteAngle = this.#colliderAngle = placement.angle;
      }
      if (teleports || (follows && arrives)) collider.position = placement;
      if (before.isAway) resume(collider);
    } else {
      if (!before.isAway) collider.tie = { ...before, isAway: true } satisfies Tie;
      suspend(collider);
    }
    this.#hasBeenOnStage ||= isOnStage;
    if (!tie || !follows) return null;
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

  /** The tie for the container as it is now, or `null` if it covers nothing. Damage lasts as long as its source. */
  #outfit(before: Tie, placement: Placement): Tie | null {
    const { collider, outfitter } = this;
    const source = outfitter.source();
    let damage = before.damage?.source === source ? before.damage : null;
    let shape = outfitter.shape(damage?.shape ?? source, placement);
    if (shape === before.shape) return before.isAway ? { ...before, isAway: false } : before;
    if (shape && source === before.source && collider.shape !== before.shape) {
      damage = damageTo(source, collider.shape) ?? damage;
      shape = outfitter.shape(damage?.shape ?? source, placement);
    }
    return shape && { binding: this, shape, source, damage, isAway: false };
  }
}
