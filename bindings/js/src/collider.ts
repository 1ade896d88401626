// The handle of one collider.

import * as check from "./check.js";
import { read } from "./reply.js";
import { rawShape, Shape } from "./shape.js";
import type { AnyData, Pose, Rect, Role, Vec2 } from "./values.js";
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

  /** @internal */
  constructor(world: World<Data>, handle: number, shape: Shape, data: Data) {
    this.#world = world;
    this.handle = handle;
    this.knownShape = shape;
    this.data = data;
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
    return !this.world.disposed && this.world.raw.alive(this.handle);
  }

  /** Where the shape's origin is; for a child, relative to its parent. Setting it is a teleport. */
  get position(): Readonly<Vec2> {
    return Object.freeze(read(this.world.raw.position(this.handle)).vector());
  }

  set position(position: Vec2) {
    const { x, y } = check.vector("position", position);
    this.world.raw.set_position(this.handle, x, y);
  }

  /** In radians; for a child, relative to its parent. */
  get angle(): number {
    return this.world.raw.angle(this.handle);
  }

  set angle(angle: number) {
    this.world.raw.set_angle(this.handle, check.number("angle", angle));
  }

  /** The position and the angle. */
  get pose(): Readonly<Pose & { angle: number }> {
    return Object.freeze(read(this.world.raw.pose(this.handle)).pose());
  }

  set pose(pose: Pose) {
    const { x, y, angle } = check.pose("pose", pose);
    this.world.raw.set_pose(this.handle, x, y, angle);
  }

  /** The pose in the world, even for a child. */
  get worldPose(): Readonly<Pose & { angle: number }> {
    return Object.freeze(read(this.world.raw.world_pose(this.handle)).pose());
  }

  /** The upright box around it, in the world. */
  get bounds(): Rect {
    return read(this.world.raw.bounds(this.handle)).rect();
  }

  /** The shape, with any edits made to it through the world. */
  get shape(): Shape {
    if (!this.knownShape || !this.alive) this.knownShape = Shape.wrap(this.world.raw.shape(this.handle));
    return this.knownShape;
  }

  set shape(shape: Shape) {
    this.world.raw.set_shape(this.handle, rawShape("shape", shape));
    this.knownShape = shape;
  }

  /** In pixels a second, or `null` if steps leave it where it is. */
  get velocity(): Readonly<Vec2> | null {
    return Object.freeze(read(this.world.raw.velocity(this.handle)).maybeVector());
  }

  set velocity(velocity: Vec2 | null) {
    this.world.raw.set_velocity(this.handle, velocity === null ? null : check.vector("velocity", velocity));
  }

  /** The normal of the only side that blocks, in the collider's own coordinates. */
  get oneWay(): Readonly<Vec2> | null {
    return Object.freeze(read(this.world.raw.one_way(this.handle)).maybeVector());
  }

  set oneWay(oneWay: Vec2 | null) {
    this.world.raw.set_one_way(this.handle, oneWay === null ? null : check.vector("oneWay", oneWay));
  }

  /** The name of its layer. A new name makes a new layer. */
  get layer(): string {
    return this.world.raw.layer(this.handle);
  }

  set layer(layer: string) {
    this.world.raw.set_layer(this.handle, check.text("layer", layer));
  }

  /** A disabled collider and its children meet nothing, stay where they are, and are skipped by queries. */
  get enabled(): boolean {
    return this.world.raw.enabled(this.handle);
  }

  set enabled(enabled: boolean) {
    this.world.raw.set_enabled(this.handle, check.flag("enabled", enabled));
  }

  /** What it does to those that it meets. */
  get role(): Role {
    return this.world.raw.role(this.handle) as Role;
  }

  /** Whether it is level geometry. */
  get static(): boolean {
    return this.world.raw.is_static(this.handle);
  }

  /** How many more hits a collider with `maxHits` can give. */
  get hitsLeft(): number | null {
    const reply = read(this.world.raw.hits_left(this.handle));
    return reply.flag() ? reply.number() : null;
  }

  /** The collider that it is attached to. */
  get parent(): Collider<Data> | null {
    const reply = read(this.world.raw.parent(this.handle));
    return reply.flag() ? this.world.roster.read(reply) : null;
  }

  /** The colliders attached directly to it, in order. */
  get children(): Collider<Data>[] {
    return read(this.world.raw.children(this.handle)).list(this.world.roster.read);
  }

  /** Decides how bodies share a blow or a push. */
  get mass(): number {
    return this.world.raw.mass(this.handle);
  }

  set mass(mass: number) {
    this.world.raw.set_mass(this.handle, check.number("mass", mass));
  }

  /** The share of its speed that a bounce gives back, from 0 to 1. */
  get restitution(): number {
    return this.world.raw.restitution(this.handle);
  }

  set restitution(restitution: number) {
    this.world.raw.set_restitution(this.handle, check.number("restitution", restitution));
  }

  /** A body rests on a slope whose tangent is no more than this. */
  get friction(): number {
    return this.world.raw.friction(this.handle);
  }

  set friction(friction: number) {
    this.world.raw.set_friction(this.handle, check.number("friction", friction));
  }

  /** A body keeps `exp(-damping)` of its velocity each second. */
  get damping(): number {
    return this.world.raw.damping(this.handle);
  }

  set damping(damping: number) {
    this.world.raw.set_damping(this.handle, check.number("damping", damping));
  }

  /** Multiplies the world's gravity for this body. */
  get gravityScale(): number {
    return this.world.raw.gravity_scale(this.handle);
  }

  set gravityScale(gravityScale: number) {
    this.world.raw.set_gravity_scale(this.handle, check.number("gravityScale", gravityScale));
  }

  /** Caps a body's speed, in pixels a second. */
  get maxSpeed(): number {
    return this.world.raw.max_speed(this.handle);
  }

  set maxSpeed(maxSpeed: number) {
    this.world.raw.set_max_speed(this.handle, check.number("maxSpeed", maxSpeed));
  }

  /** Pushes on a body throughout the next step. Forces add up, and that step clears them. */
  applyForce(force: Vec2): void {
    const { x, y } = check.vector("force", force);
    this.world.raw.apply_force(this.handle, x, y);
  }

  /** Changes a body's velocity at once, by the impulse over its mass. */
  applyImpulse(impulse: Vec2): void {
    const { x, y } = check.vector("impulse", impulse);
    this.world.raw.apply_impulse(this.handle, x, y);
  }
}
