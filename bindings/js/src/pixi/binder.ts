// Ties Pixi's containers and particles to the colliders of a world.

import { Container, ParticleContainer } from "pixi.js";
import type { Batch } from "../batch.js";
import * as check from "../check.js";
import type { Collider } from "../collider.js";
import { InvalidError } from "../errors.js";
import type { ColliderOptions } from "../options.js";
import type { Event, EventArrays } from "../results.js";
import type { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import { checkWorld, type World } from "../world.js";
import { Binding, type Lead } from "./binding.js";
import { type Hitbox, Outfitter } from "./hitbox.js";
import { matrixIn } from "./placement.js";
import type { MaskOptions } from "./textures.js";

export type { Lead };

/** How the particles of a container are bound. */
export interface ParticleOptions extends Omit<ColliderOptions, "parent"> {
  /**
   * With `"sprite"` the game moves the sprite and the collider is swept after it. With `"world"` the sprite is put
   * where the collider goes. The default is `"world"` if there is a `velocity`, and otherwise `"sprite"`.
   */
  lead?: Lead | undefined;
}

/** How a container is bound: the options of `world.add` but `parent`, and more. */
export interface BindOptions extends ParticleOptions, MaskOptions {
  /** The default is `"box"`. */
  hitbox?: Hitbox | undefined;
}

interface Flock {
  batch: Batch;
  particles: readonly Vec2[];
  lead: Lead;
  xy: Float64Array;
}

function splitLead({ lead, ...options }: ParticleOptions): [Lead, ColliderOptions] {
  const chosen: unknown = lead ?? (options.velocity ? "world" : "sprite");
  if (chosen !== "sprite" && chosen !== "world") throw check.wrong("lead", '"sprite" or "world"', lead);
  if ((options as ColliderOptions).parent) {
    throw new InvalidError("parent cannot be given: nest the containers, and use `owner` to spare one", "parent");
  }
  return [chosen, options];
}

/** Keeps containers and their colliders in step. The world's coordinates are those of `space`, wherever that is. */
export class Binder {
  readonly #bindings = new Map<Container, Binding>();
  readonly #flocks = new Map<Container, Flock>();
  readonly #onDestroyed = (container: Container) => this.unbind(container);

  constructor(
    /** The world that holds the colliders. */
    readonly world: World,
    /** The container whose coordinates are the world's. */
    readonly space: Container,
  ) {
    checkWorld("world", world);
    if (!(space instanceof Container)) throw check.wrong("space", "a Container", space);
  }

  /** Gives a container a collider, whose `data` is by default the container. Destroying one removes the other. */
  bind(container: Container, options: BindOptions = {}): Collider {
    this.#checkFree(container);
    const { hitbox = "box", threshold, renderer, ...rest } = options;
    const [lead, def] = splitLead(rest);
    const outfitter = new Outfitter(container, hitbox, { threshold, renderer });
    const binding = new Binding(this.world, this.space, container, outfitter, lead, { data: container, ...def });
    this.#bindings.set(container.once("destroyed", this.#onDestroyed), binding);
    return binding.collider;
  }

  /** Gives each particle now in a container a collider, all in one batch. Only positions are kept in step. */
  bindParticles(container: ParticleContainer, shape: Shape, options: ParticleOptions = {}): Batch {
    if (!(container instanceof ParticleContainer)) throw check.wrong("container", "a ParticleContainer", container);
    this.#checkFree(container);
    const [[lead, def], particles] = [splitLead(options), container.particleChildren.slice()];
    const xy = this.#gather(container, particles, new Float64Array(2 * particles.length));
    const batch = this.world.addMany(shape, xy, def);
    if (!("data" in def)) particles.forEach((particle, index) => (batch[index]!.data = particle));
    this.#flocks.set(container.once("destroyed", this.#onDestroyed), { batch, particles, lead, xy });
    return batch;
  }

  /** Removes a container's collider or batch from the world. Gives `false` if it had none. */
  unbind(container: Container): boolean {
    const [binding, flock] = [this.#bindings.get(container), this.#flocks.get(container)];
    if (binding?.collider.alive) this.world.remove(binding.collider);
    if (!this.world.disposed) flock?.batch.remove();
    if (binding ?? flock) container.off("destroyed", this.#onDestroyed);
    return this.#bindings.delete(container) || this.#flocks.delete(container);
  }

  /** The collider that a container is bound to. */
  colliderOf(container: Container): Collider | null {
    const collider = this.#bindings.get(container)?.collider;
    return collider?.alive ? collider : null;
  }

  /** Puts a container's colliders where it is now, meeting nothing on the way, as for a respawn. */
  teleport(container: Container): void {
    const [binding, flock] = [this.#bindings.get(container), this.#flocks.get(container)];
    if (!binding && !flock) throw new InvalidError("container is not bound", "container");
    binding?.push(true);
    flock?.batch.setPositions(this.#gather(container, flock.particles, flock.xy));
  }

  /** From Pixi to the world: every shape and angle, and the positions that sprites lead. Call it before a query. */
  push(): void {
    const moves: [Collider, Vec2][] = [];
    for (const binding of this.#living()) {
      const to = binding.push(false);
      if (to) moves.push([binding.collider, to]);
    }
    if (moves.length > 0) this.world.moveEachTo(moves);
    for (const [container, { batch, particles, lead, xy }] of this.#flocks) {
      if (lead === "sprite") batch.moveTo(this.#gather(container, particles, xy));
    }
  }

  /** From the world to Pixi: the positions and angles that the world leads. */
  pull(): void {
    for (const binding of this.#living()) if (binding.lead === "world") binding.pull();
    for (const [container, flock] of this.#flocks) if (flock.lead === "world") this.#scatter(container, flock);
  }

  /** `push`, `world.step` and `pull`. */
  step(dt: number): Event[] {
    return this.#around(() => this.world.step(dt));
  }

  /** The same with `world.stepArrays`. */
  stepArrays(dt: number): EventArrays {
    return this.#around(() => this.world.stepArrays(dt));
  }

  #around<T>(step: () => T): T {
    this.push();
    const events = step();
    this.pull();
    return events;
  }

  /** Lets go of those whose colliders the world has removed. */
  *#living(): Iterable<Binding> {
    for (const [container, binding] of this.#bindings) {
      if (binding.collider.alive) yield binding;
      else this.unbind(container);
    }
  }

  #checkFree(container: Container): void {
    if (!(container instanceof Container)) throw check.wrong("container", "a Container", container);
    if (container.destroyed) throw new InvalidError("container has been destroyed", "container");
    if (this.colliderOf(container) ?? this.#flocks.has(container)) {
      throw new InvalidError("container is bound already: unbind it first", "container");
    }
    this.unbind(container);
  }

  #gather(container: Container, particles: readonly Vec2[], xy: Float64Array): Float64Array {
    const { a, b, c, d, tx, ty } = matrixIn(this.space, container);
    particles.forEach(({ x, y }, index) => {
      xy[2 * index] = a * x + c * y + tx;
      xy[2 * index + 1] = b * x + d * y + ty;
    });
    return xy;
  }

  #scatter(container: Container, { batch, particles, xy }: Flock): void {
    const { a, b, c, d, tx, ty } = matrixIn(this.space, container).invert();
    batch.positions(xy);
    particles.forEach((particle, index) => {
      const x = xy[2 * index]!;
      const y = xy[2 * index + 1]!;
      // A removed member reads as zeros, and its particle stays where it was.
      if (x === 0 && y === 0 && !batch[index]!.alive) return;
      particle.x = a * x + c * y + tx;
      particle.y = b * x + d * y + ty;
    });
  }
}
