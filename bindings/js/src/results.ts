// What a world's calls give back.

import type { Collider } from "./collider.js";
import type { Reply } from "./reply.js";
import type { Roster } from "./roster.js";
import type { AnyData, Contact, Hit, Part, Vec2 } from "./values.js";

/** Where a ray, a cast shape or a mover is stopped, and by what. */
export interface CastHit<Data = AnyData> extends Hit {
  /** What was hit. */
  collider: Collider<Data>;
}

/** A solid that a collider rests against. */
export interface Touch<Data = AnyData> {
  /** The solid. */
  collider: Collider<Data>;
  /** A unit vector out of its surface. */
  normal: Vec2;
  /** Where they touch; the middle, if they lie face to face. */
  point: Vec2;
  /** Its tile or member there. */
  part: Part | null;
}

/** A tile that a shape overlaps: its collider and its cell. */
export type TileHit<Data = AnyData> = [Collider<Data>, { column: number; row: number }];

/** The way of a bouncing shape. */
export interface Trace<Data = AnyData> {
  /** Where its origin starts, turns and ends. */
  points: Vec2[];
  /** What it hit, in order. Each `time` is a fraction of the whole motion. */
  hits: CastHit<Data>[];
}

/** The kinds of event, in the order of their numbers in `EventArrays.kind`. */
export const EVENT_KINDS = ["hit", "enter", "exit", "contact", "crushed", "lost"] as const;

/** What an event reports. */
export type EventKind = (typeof EVENT_KINDS)[number];

/** Something that happened between two colliders. Either may have been removed by the time it is read. */
export interface Event<Data = AnyData> {
  /** What happened. */
  kind: EventKind;
  /** The trigger, the damage collider or the body. */
  a: Collider<Data>;
  /** What `a` met. */
  b: Collider<Data>;
  /** The fraction of the step, from 0 to 1; 0 for what happened before it. */
  time: number;
  /** Where they met. */
  point: Vec2;
  /** A unit vector from `b` toward `a`. */
  normal: Vec2;
  /** The velocity of `a` less that of `b`, just before. */
  velocity: Vec2;
  /** The tile or member of `b` that was met. */
  part: Part | null;
}

/** Pairs as flat arrays, with an item for each pair. */
export interface PairArrays {
  /** The number of pairs. */
  length: number;
  /** Each side's `index`, which `world.collider` turns into the collider. */
  a: Int32Array;
  /** The same for the other side. */
  b: Int32Array;
  /** Each side's place in its batch, or -1. */
  aMember: Int32Array;
  /** The same for the other side. */
  bMember: Int32Array;
}

/** A step's events as flat arrays, with an item for each event, or two for a vector. */
export interface EventArrays extends PairArrays {
  /** Indices into `EVENT_KINDS`. */
  kind: Int32Array;
  /** Fractions of the step, from 0 to 1. */
  time: Float64Array;
  /** An x and a y for each: where they met. */
  point: Float64Array;
  /** An x and a y for each: a unit vector from `b` toward `a`. */
  normal: Float64Array;
  /** An x and a y for each: the velocity of `a` less that of `b`, just before. */
  velocity: Float64Array;
}

/** Whom a moving solid moved. */
export interface SolidMove<Data = AnyData> {
  /** Those that stood on it, or on one of those. */
  carried: Collider<Data>[];
  /** Those that were in its way, or in the way of one that it moved. */
  pushed: Collider<Data>[];
  /** Those that had no room to give way. They are left touching the wall. */
  crushed: Collider<Data>[];
}

/** What the last `step` or `pairs` cost. */
export interface Stats {
  /** How many the world has, enabled or not. */
  colliders: number;
  /** The pairs of boxes that the broad phase compared. */
  candidatePairs: number;
  /** The pairs of shapes that were tested exactly. */
  exactTests: number;
  /** The pairs or events found. */
  hits: number;
}

/** The first thing that keeps two colliders from colliding, or else `"overlap"`. */
export type Reason =
  | "disabled"
  | "family"
  | "ignored"
  | "layers"
  | "static"
  | "roles"
  | "excluded"
  | "one_way"
  | "no_pixels"
  | "swept"
  | "apart"
  | "touching"
  | "overlap";

/** Why two colliders do or do not collide. */
export interface Explanation {
  /** The first thing that keeps them from colliding, or else `"overlap"`. */
  reason: Reason;
  /** The gap between their shapes, whatever the reason. */
  distance: number;
  /** How their shapes overlap, whatever the reason. */
  contact: Contact | null;
  /** A sentence with the numbers. */
  toString(): string;
}

/** @internal */
export function readHits<Data>(reply: Reply, roster: Roster<Data>): CastHit<Data>[] {
  return reply.list(() => {
    const collider = roster.read(reply);
    const { time, point, normal, startedInside, part } = reply.hit();
    return { collider, time, point, normal, startedInside, part };
  });
}

/** @internal */
export function readEvents<Data>(reply: Reply, roster: Roster<Data>): Event<Data>[] {
  return reply.list(() => ({
    kind: EVENT_KINDS[reply.number()]!,
    a: roster.read(reply),
    b: roster.read(reply),
    time: reply.number(),
    point: reply.vector(),
    normal: reply.vector(),
    velocity: reply.vector(),
    part: reply.part(),
  }));
}

function sides(integers: Int32Array, length: number): PairArrays {
  const column = (index: number) => integers.subarray(index * length, (index + 1) * length);
  return { length, a: column(0), b: column(1), aMember: column(2), bMember: column(3) };
}

/** @internal */
export function readPairArrays(reply: Reply): PairArrays {
  const integers = reply.integers();
  return sides(integers, integers.length / 4);
}

/** @internal */
export function readEventArrays(reply: Reply): EventArrays {
  const [integers, time] = [reply.integers(), reply.numbers()];
  const vectors = { point: reply.numbers(2), normal: reply.numbers(2), velocity: reply.numbers(2) };
  return { ...sides(integers, time.length), kind: integers.subarray(4 * time.length), time, ...vectors };
}
