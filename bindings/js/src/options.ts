// The options of a world's calls, and their checks, in the order in which `options.rs` takes them.

import * as check from "./check.js";
import { Collider } from "./collider.js";
import { ForeignError } from "./errors.js";
import type { AnyData, Role, Vec2 } from "./values.js";
import type { World } from "./world.js";

/** @internal */
export function handleIn(world: World, name: string, value: unknown): number {
  if (!(value instanceof Collider)) throw check.wrong(name, "a Collider", value);
  if (value.world !== world) throw new ForeignError(`${name} belongs to another world`, name);
  return value.handle;
}

/** How a world finds the colliders that are near each other. All give identical results. */
export type BroadPhase = "auto" | "brute_force" | "sort_and_sweep" | "quadtree" | `grid:${number}`;

/** The settings of a new world. Each can be changed later. */
export interface WorldOptions {
  /** The acceleration of bodies, in pixels a second squared. The default is none. */
  gravity?: Vec2 | undefined;
  /** Tells floors from walls and ceilings. The default is `{ x: 0, y: -1 }`. */
  up?: Vec2 | undefined;
  /** The default, `"auto"`, is the one to use; the others are for comparing. */
  broadPhase?: BroadPhase | undefined;
}

/** All about a new collider but its shape and pose. */
export interface ColliderOptions<Data = AnyData> {
  /** The default is `"solid"`. */
  role?: Role | undefined;
  /** A new name makes a new layer, which collides with all. The default is `"default"`. */
  layer?: string | undefined;
  /** Level geometry: it is never pushed, and never meets other static colliders. */
  static?: boolean | undefined;
  /** A disabled collider meets nothing, and queries skip it. The default is `true`. */
  enabled?: boolean | undefined;
  /** The normal of the only side that blocks: `{ x: 0, y: -1 }` is a platform to jump up through. */
  oneWay?: Vec2 | null | undefined;
  /** Each step advances a collider that has one. A solid that has one and is not static is a body. */
  velocity?: Vec2 | null | undefined;
  /** Removes a damage collider at this hit, or at its first static solid. */
  maxHits?: number | null | undefined;
  /** Attaches it: its pose is relative to the parent, and it is moved, disabled and removed with it. */
  parent?: Collider<Data> | null | undefined;
  /** Spares the owner's family from this collider, without attaching it. */
  owner?: Collider<Data> | null | undefined;
  /** Anything of the game's. The default is `null`. */
  data?: Data | undefined;
  /** Decides how two bodies share a blow. The default is 1. */
  mass?: number | undefined;
  /** How much a body bounces, from 0, the default, to 1. */
  restitution?: number | undefined;
  /** How much a body is slowed along what it touches. The default is 0. */
  friction?: number | undefined;
  /** A body keeps `exp(-damping)` of its velocity each second. */
  damping?: number | undefined;
  /** Multiplies the world's gravity for this body. The default is 1. */
  gravityScale?: number | undefined;
  /** The fastest that a body goes, in pixels a second. */
  maxSpeed?: number | undefined;
}

/** Narrows a query. Queries skip disabled colliders, and ignore which layers collide. */
export interface Filter<Data = AnyData> {
  /** Only these layers. A name that the world does not have is an error. */
  layers?: string | Iterable<string> | undefined;
  /** Only these roles. By default casts see solids, and other queries every role. */
  roles?: Role | Iterable<Role> | undefined;
  /** Not these colliders, nor their children. */
  exclude?: Collider<Data> | Iterable<Collider<Data>> | undefined;
}

/** @internal */
export function checksFor(world: World) {
  const handle: check.Check<number> = (name, value) => handleIn(world, name, value);
  const { anything, count, flag, number, oneOrMore, text, vector } = check;
  return {
    handles: check.each(handle),
    filter: { layers: oneOrMore(text), roles: oneOrMore(text), exclude: oneOrMore(handle) },
    collider: {
      ...{ role: text, layer: text, static: flag, enabled: flag, oneWay: vector, velocity: vector },
      ...{ maxHits: count, parent: handle, owner: handle, mass: number, restitution: number },
      ...{ friction: number, damping: number, gravityScale: number, maxSpeed: number, data: anything },
    },
  };
}
