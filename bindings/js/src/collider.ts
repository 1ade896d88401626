// The handle of one collider.

import * as check from "./check.js";
import { done, maybe, queue } from "./crossing.js";
import { ForeignError } from "./errors.js";
import { read } from "./reply.js";
import { rawShape, Shape } from "./shape.js";
import { SharedProperties } from "./table.js";
import type { AnyData, Vec2 } from "./values.js";
import { core } from "./wasm.js";
import type { World } from "./world.js";

/** @internal An id is a multiple of this, plus the collider's index. */
export const INDICES = 2 ** 24;

/** @internal The low bits of an id. `%` gives the same, but slowly once the id is past 32 bits. */
export function indexOf(id: number): number {
  return id & (INDICES - 1);
}

/**
 * A collider of a world. There is one such object for each, so compare them with `===` and use them as keys.
 * Once it is removed `alive`, `data`, `id` and `index` can still be read. While an event names it, so can its `layer`,
 * `role`, `static`, `parent`, `owner` and last `pose`. Any other use throws a `StaleError`.
 * Vectors come out frozen, since changing a copy would do nothing: assign a whole new one.
 */
export class Collider<Data = AnyData> extends SharedProperties {
  readonly #world: World<Data>;
  /** A number to store beside a saved world, for `world.find`. Unlike `index`, it goes to no other collider. */
  readonly id: number;
  /** @internal What `shape` gives, until an edit makes it out of date. */
  knownShape: Shape | null;
  /** @internal What a binding knows of it. It is replaced and never changed, so snapshots can hold it. */
  tie: unknown = null;
  /** @internal Called before it is moved, so that what the game has written to its sprite comes first. */
  catchUp: (() => void) | null = null;
  #data: Data | null;
  #keeper: WeakRef<Map<Collider<Data>, Data>> | null = null;

  private constructor(world: World<Data>, id: number, shape: Shape | null, data: Data) {
    super();
    this.#world = world;
    this.id = id;
    this.knownShape = shape;
    this.#data = data;
  }

  /** @internal */
  static wrap<Data>(world: World<Data>, id: number, shape: Shape | null, data: Data): Collider<Data> {
    return new Collider(world, id, shape, data);
  }

  /** Anything of the game's, such as its sprite. */
  get data(): Data {
    return (this.#keeper ? (this.#keeper.deref()?.get(this) ?? null) : this.#data) as Data;
  }

  set data(data: Data) {
    if (this.#keeper) this.#keeper.deref()?.set(this, data);
    else this.#data = data;
  }

  /** @internal Hands its `data` to a map that it holds only weakly, or with `null` takes it back. */
  keepDataIn(keeper: Map<Collider<Data>, Data> | null): void {
    const { data } = this;
    [this.#keeper, this.#data] = [keeper && new WeakRef(keeper), null];
    this.data = data;
  }

  /** The world that it was added to. */
  get world(): World<Data> {
    return this.#world;
  }

  /** A small number that no other living collider of the world has. Lists and ties are in this order. */
  get index(): number {
    return indexOf(this.id);
  }

  /** Whether it is in its world now. */
  get alive(): boolean {
    return !this.world.disposed && core().alive(this.world.key, this.id);
  }

  /** The shape, with any edits made to it through the world. */
  get shape(): Shape {
    if (!this.knownShape || this.knownShape.disposed || !this.alive)
      this.knownShape = Shape.wrap(read(core().shape(this.world.key, this.id)).held("shape"));
    return this.knownShape;
  }

  set shape(shape: Shape) {
    done(core().set_shape(this.world.key, this.id, rawShape("shape", shape)));
    this.knownShape = shape;
  }

  /** The name of its layer. A new name makes a new layer. */
  get layer(): string {
    return read(core().layer(this.world.key, this.id)).text();
  }

  set layer(layer: string) {
    done(core().set_layer(this.world.key, this.id, check.text("layer", layer)));
  }

  /** A disabled collider and its children meet nothing, stay where they are, and are skipped by queries. */
  override get enabled(): boolean {
    return super.enabled;
  }

  override set enabled(enabled: boolean) {
    super.enabled = enabled;
    this.world.roster.suspended.delete(this);
  }

  /** Whether it is level geometry. */
  get static(): boolean {
    return read(core().is_static(this.world.key, this.id)).flag();
  }

  /** The collider that it is attached to. When this is set, it stays where it is in the world. */
  get parent(): Collider<Data> | null {
    const reply = read(core().parent(this.world.key, this.id));
    return reply.flag() ? this.world.roster.read(reply) : null;
  }

  set parent(parent: Collider<Data> | null) {
    queue(maybe(parent === null ? null : handleIn(this.world, "parent", parent)));
    done(core().set_parent(this.world.key, this.id));
  }

  /** The owner that it was given, until that is removed. */
  get owner(): Collider<Data> | null {
    const reply = read(core().owner(this.world.key, this.id));
    return reply.flag() ? this.world.roster.read(reply) : null;
  }

  /** The colliders attached directly to it, in order. */
  get children(): Collider<Data>[] {
    return read(core().children(this.world.key, this.id)).list(this.world.roster.read);
  }

  /** Pushes on a body throughout the next step. Forces add up, and that step clears them. */
  applyForce(force: Vec2): void {
    const { x, y } = check.vector("force", force);
    done(core().apply_force(this.world.key, this.id, x, y));
  }

  /** Changes a body's velocity at once, by the impulse over its mass. */
  applyImpulse(impulse: Vec2): void {
    const { x, y } = check.vector("impulse", impulse);
    done(core().apply_impulse(this.world.key, this.id, x, y));
  }

  /** Its role, layer and position, as in `<Collider 3: solid on "walls" at (16.0, 32.0)>`. */
  override toString(): string {
    const reply = this.world.disposed ? null : read(core().describe(this.world.key, this.id));
    return reply?.flag() ? reply.text() : `<Collider ${this.index}: removed>`;
  }

  /** @internal What Node's `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}

/** @internal */
export function handleIn(world: object, name: string, value: unknown): number {
  if (!(value instanceof Collider)) throw check.wrong(name, "a Collider", value);
  if (value.world !== world) throw new ForeignError(`${name} belongs to another world`, name);
  return value.id;
}
