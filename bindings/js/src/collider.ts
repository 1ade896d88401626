// The handle of one collider.

import * as check from "./check.js";
import { done, maybe, queue } from "./crossing.js";
import { read } from "./reply.js";
import { rawShape, Shape } from "./shape.js";
import type { AnyData, Pose, Rect, Role, Vec2 } from "./values.js";
import { core } from "./wasm.js";
import type { World } from "./world.js";

/** @internal A handle's number is a multiple of this, plus the collider's index. */
export const INDICES = 2 ** 24;

/**
 * A collider of a world. There is one such object for each, so compare them with `===` and use them as keys.
 * Once it is removed `alive`, `data` and `index` can still be read, and any other use throws a `StaleError`.
 * Vectors come out frozen, since changing a copy would do nothing: assign a whole new one.
 */
export class Collider<Data = AnyData> {
  readonly #world: World<Data>;
  /** @internal */
  readonly handle: number;
  /** @internal What `shape` gives, until an edit makes it out of date. */
  knownShape: Shape | null;
  /** @internal What a binding knows of it. It is replaced and never changed, so snapshots can hold it. */
  tie: unknown = null;
  /** Anything of the game's, such as its sprite. */
  data: Data;

  private constructor(world: World<Data>, handle: number, shape: Shape, data: Data) {
    this.#world = world;
    this.handle = handle;
    this.knownShape = shape;
    this.data = data;
  }

  /** @internal */
  static wrap<Data>(world: World<Data>, handle: number, shape: Shape, data: Data): Collider<Data> {
    return new Collider(world, handle, shape, data);
  }

  /** The world that it was added to. */
  get world(): World<Data> {
    return this.#world;
  }

  /** A small number that no other living collider of the world has. Lists and ties are in this order. */
  get index(): number {
    return this.handle % INDICES;
  }

  /** Whether it is in its world now. */
  get alive(): boolean {
    return !this.world.disposed && core().alive(this.world.address, this.handle);
  }

  /** Where the shape's origin is; for a child, relative to its parent. Setting it is a teleport. */
  get position(): Readonly<Vec2> {
    return Object.freeze(read(core().position(this.world.address, this.handle)).vector());
  }

  set position(position: Vec2) {
    const { x, y } = check.vector("position", position);
    done(core().set_position(this.world.address, this.handle, x, y));
  }

  /** In radians; for a child, relative to its parent. */
  get angle(): number {
    return read(core().angle(this.world.address, this.handle)).number();
  }

  set angle(angle: number) {
    done(core().set_angle(this.world.address, this.handle, check.number("angle", angle)));
  }

  /** The position and the angle. */
  get pose(): Readonly<Pose & { angle: number }> {
    return Object.freeze(read(core().own_pose(this.world.address, this.handle)).pose());
  }

  set pose(pose: Pose) {
    const { x, y, angle } = check.pose("pose", pose);
    done(core().set_pose(this.world.address, this.handle, x, y, angle));
  }

  /** The pose in the world, even for a child. */
  get worldPose(): Readonly<Pose & { angle: number }> {
    return Object.freeze(read(core().world_pose(this.world.address, this.handle)).pose());
  }

  /** The upright box around it, in the world. */
  get bounds(): Rect {
    return read(core().bounds(this.world.address, this.handle)).rect();
  }

  /** The shape, with any edits made to it through the world. */
  get shape(): Shape {
    if (!this.knownShape || !this.alive)
      this.knownShape = Shape.wrap(read(core().shape(this.world.address, this.handle)).held());
    return this.knownShape;
  }

  set shape(shape: Shape) {
    done(core().set_shape(this.world.address, this.handle, rawShape("shape", shape)));
    this.knownShape = shape;
  }

  /** In pixels a second, or `null` if steps leave it where it is. */
  get velocity(): Readonly<Vec2> | null {
    return Object.freeze(read(core().velocity(this.world.address, this.handle)).maybeVector());
  }

  set velocity(velocity: Vec2 | null) {
    queue(maybe(velocity === null ? null : check.vector("velocity", velocity)));
    done(core().set_velocity(this.world.address, this.handle));
  }

  /** The normal of the only side that blocks, in the collider's own coordinates. */
  get oneWay(): Readonly<Vec2> | null {
    return Object.freeze(read(core().one_way(this.world.address, this.handle)).maybeVector());
  }

  set oneWay(oneWay: Vec2 | null) {
    queue(maybe(oneWay === null ? null : check.vector("oneWay", oneWay)));
    done(core().set_one_way(this.world.address, this.handle));
  }

  /** The name of its layer. A new name makes a new layer. */
  get layer(): string {
    return read(core().layer(this.world.address, this.handle)).text();
  }

  set layer(layer: string) {
    done(core().set_layer(this.world.address, this.handle, check.text("layer", layer)));
  }

  /** A disabled collider and its children meet nothing, stay where they are, and are skipped by queries. */
  get enabled(): boolean {
    return read(core().enabled(this.world.address, this.handle)).flag();
  }

  set enabled(enabled: boolean) {
    done(core().set_enabled(this.world.address, this.handle, check.flag("enabled", enabled)));
    this.world.roster.suspended.delete(this);
  }

  /** What it does to those that it meets. */
  get role(): Role {
    return read(core().role(this.world.address, this.handle)).text() as Role;
  }

  /** Whether it is level geometry. */
  get static(): boolean {
    return read(core().is_static(this.world.address, this.handle)).flag();
  }

  /** How many more hits a collider with `maxHits` can give. */
  get hitsLeft(): number | null {
    const reply = read(core().hits_left(this.world.address, this.handle));
    return reply.flag() ? reply.number() : null;
  }

  /** The collider that it is attached to. */
  get parent(): Collider<Data> | null {
    const reply = read(core().parent(this.world.address, this.handle));
    return reply.flag() ? this.world.roster.read(reply) : null;
  }

  /** The colliders attached directly to it, in order. */
  get children(): Collider<Data>[] {
    return read(core().children(this.world.address, this.handle)).list(this.world.roster.read);
  }

  /** Decides how bodies share a blow or a push. */
  get mass(): number {
    return read(core().mass(this.world.address, this.handle)).number();
  }

  set mass(mass: number) {
    done(core().set_mass(this.world.address, this.handle, check.number("mass", mass)));
  }

  /** The share of its speed that a bounce gives back, from 0 to 1. */
  get restitution(): number {
    return read(core().restitution(this.world.address, this.handle)).number();
  }

  set restitution(restitution: number) {
    done(core().set_restitution(this.world.address, this.handle, check.number("restitution", restitution)));
  }

  /** A body rests on a slope whose tangent is no more than this. */
  get friction(): number {
    return read(core().friction(this.world.address, this.handle)).number();
  }

  set friction(friction: number) {
    done(core().set_friction(this.world.address, this.handle, check.number("friction", friction)));
  }

  /** A body keeps `exp(-damping)` of its velocity each second. */
  get damping(): number {
    return read(core().damping(this.world.address, this.handle)).number();
  }

  set damping(damping: number) {
    done(core().set_damping(this.world.address, this.handle, check.number("damping", damping)));
  }

  /** Multiplies the world's gravity for this body. */
  get gravityScale(): number {
    return read(core().gravity_scale(this.world.address, this.handle)).number();
  }

  set gravityScale(gravityScale: number) {
    done(core().set_gravity_scale(this.world.address, this.handle, check.number("gravityScale", gravityScale)));
  }

  /** Caps a body's speed, in pixels a second. */
  get maxSpeed(): number {
    return read(core().max_speed(this.world.address, this.handle)).number();
  }

  set maxSpeed(maxSpeed: number) {
    done(core().set_max_speed(this.world.address, this.handle, check.number("maxSpeed", maxSpeed)));
  }

  /** Pushes on a body throughout the next step. Forces add up, and that step clears them. */
  applyForce(force: Vec2): void {
    const { x, y } = check.vector("force", force);
    done(core().apply_force(this.world.address, this.handle, x, y));
  }

  /** Changes a body's velocity at once, by the impulse over its mass. */
  applyImpulse(impulse: Vec2): void {
    const { x, y } = check.vector("impulse", impulse);
    done(core().apply_impulse(this.world.address, this.handle, x, y));
  }
}
