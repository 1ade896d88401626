// Ties Pixi's containers and particles to the colliders of a world.

import { Container, ParticleContainer } from "pixi.js";
import type { Batch } from "../batch.js";
import * as check from "../check.js";
import type { Collider } from "../collider.js";
import { InvalidError } from "../errors.js";
import { checksFor, type ColliderOptions } from "../options.js";
import type { Event, EventArrays } from "../results.js";
import type { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import { checkWorld, type World } from "../world.js";
import { Binding, type Lead } from "./binding.js";
import { Flock } from "./flock.js";
import { type Hitbox, Outfitter } from "./hitbox.js";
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

const OWN_OPTIONS = ["hitbox", "lead", "threshold", "renderer"];

/** Checks only the names, so that a mistake is answered with all of them. The world checks the values. */
function checkOptions<Options>(world: World, options: Options, own: string[]): Options {
  if (typeof options !== "object" || options === null) throw check.wrong("options", "an object", options);
  const names = [...own, ...Object.keys(checksFor(world).collider)];
  check.options(options, Object.fromEntries(names.map((name) => [name, check.anything])));
  return options;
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
  #restores = 0;

  constructor(
    /** The world that holds the colliders. */
    readonly world: World,
    /** The container whose coordinates are the world's. */
    readonly space: Container,
  ) {
    checkWorld("world", world);
    if (!(space instanceof Container)) throw check.wrong("space", "a Container", space);
  }

  /** Gives a container a collider, whose `data` is by default the container. Destroying the container removes it. */
  bind(container: Container, options: BindOptions = {}): Collider {
    this.#checkFree(container);
    const { hitbox = "box", threshold, renderer, ...rest } = checkOptions(this.world, options, OWN_OPTIONS);
    const [lead, def] = splitLead(rest);
    const outfitter = new Outfitter(container, hitbox, { threshold, renderer });
    const binding = new Binding(this, container, outfitter, lead, { data: container, ...def });
    this.#bindings.set(container.once("destroyed", this.#onDestroyed), binding);
    return binding.collider;
  }

  /** Gives each particle now in a container a collider, all in one batch. Only positions are kept in step. */
  bindParticles(container: ParticleContainer, shape: Shape, options: ParticleOptions = {}): Batch {
    if (!(container instanceof ParticleContainer)) throw check.wrong("container", "a ParticleContainer", container);
    this.#checkFree(container);
    const flock = new Flock(
      this.world,
      this.space,
      container,
      shape,
      ...splitLead(checkOptions(this.world, options, ["lead"])),
    );
    this.#flocks.set(container.once("destroyed", this.#onDestroyed), flock);
    return flock.batch;
  }

  /** Removes a container's collider or batch from the world. Gives `false` if it had none. */
  unbind(container: Container): boolean {
    this.#catchUp();
    const [binding, flock] = [this.#bindings.get(container), this.#flocks.get(container)];
    if (binding?.collider.alive) this.world.remove(binding.collider);
    if (!this.world.disposed) flock?.batch.remove();
    if (binding ?? flock) container.off("destroyed", this.#onDestroyed);
    return this.#bindings.delete(container) || this.#flocks.delete(container);
  }

  /** The collider that a container is bound to. */
  colliderOf(container: Container): Collider | null {
    this.#catchUp();
    const collider = this.#bindings.get(container)?.collider;
    return collider?.alive ? collider : null;
  }

  /** Puts a container's colliders where it is now, meeting nothing on the way, as for a respawn. */
  teleport(container: Container): void {
    this.#catchUp();
    const [binding, flock] = [this.#bindings.get(container), this.#flocks.get(container)];
    if (!binding && !flock) throw new InvalidError("container is not bound", "container");
    binding?.push(true);
    flock?.push(true);
  }

  /** From Pixi to the world: every shape and angle, and the positions that sprites lead. Call it before a query. */
  push(): void {
    this.#push(this.#living());
    for (const flock of this.#flocks.values()) flock.push(false);
  }

  /** From the world to Pixi: the positions and angles that the world leads. What is nested in those goes with them. */
  pull(): void {
    const [nested, carried]: [[Binding, number][], Binding[]] = [[], []];
    for (const binding of this.#living()) {
      const depth = this.#leadsAbove(binding.container);
      if (binding.lead === "world" && depth === 0) binding.pull();
      else if (binding.lead === "world") nested.push([binding, depth]);
      else if (depth > 0) carried.push(binding);
    }
    for (const [binding] of nested.sort((a, b) => a[1] - b[1])) binding.pull();
    this.#push(carried);
    for (const flock of this.#flocks.values()) flock.pull();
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

  #push(bindings: Iterable<Binding>): void {
    const moves: [Collider, Vec2][] = [];
    for (const binding of bindings) {
      const [to, { collider }] = [binding.push(false), binding];
      if (!to) continue;
      if (collider.static && collider.role === "solid") {
        this.world.moveSolid(collider, { x: to.x - collider.position.x, y: to.y - collider.position.y });
      } else moves.push([collider, to]);
    }
    if (moves.length > 0) this.world.moveEachTo(moves);
  }

  /** How many of a container's ancestors the world leads. */
  #leadsAbove({ parent }: Container): number {
    if (!parent || parent === this.space) return 0;
    return this.#leadsAbove(parent) + Number(this.#bindings.get(parent)?.lead === "world");
  }

  /** Lets go of those whose colliders the world has removed. */
  *#living(): Iterable<Binding> {
    this.#catchUp();
    for (const [container, binding] of this.#bindings) {
      if (binding.collider.alive) yield binding;
      else this.unbind(container);
    }
  }

  /** After a restore, takes up the bindings whose colliders have come back. */
  #catchUp(): void {
    if (this.#restores === this.world.roster.restores || this.world.disposed) return;
    this.#restores = this.world.roster.restores;
    for (const collider of this.world) {
      const binding = Binding.of(collider);
      if (binding?.binder !== this || binding.container.destroyed) continue;
      const known = this.#bindings.get(binding.container);
      if (!known) binding.container.once("destroyed", this.#onDestroyed);
      if (!known?.collider.alive) this.#bindings.set(binding.container, binding);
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
}
