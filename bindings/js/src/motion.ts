// The rules and the result of a move, and the clock that paces steps.

import { FilterOption, MoveOption, PlatformerOption } from "../generated/core.js";
import * as check from "./check.js";
import type { Collider } from "./collider.js";
import { type ChecksFor, done, fields, type Item, maybe, queue } from "./crossing.js";
import type { Held } from "./held.js";
import { read, type Reply } from "./reply.js";
import { type CastHit, readHits } from "./results.js";
import type { Roster } from "./roster.js";
import type { AnyData, Part, Turn, Vec2 } from "./values.js";
import { core } from "./wasm.js";

/** The settings of a `Platformer`. Distances are in pixels, and by default zero. */
export interface PlatformerOptions {
  /** The steepest floor, in radians, itself included. The default is 45°. */
  maxSlope?: number | undefined;
  /** How far a mover that began on a floor, and is not going up, is pulled down to stay on one. */
  snap?: number | undefined;
  /** The highest ledge that a mover on a floor walks up. */
  step?: number | undefined;
  /** How far a rising mover is nudged sideways to miss the corner of a ceiling. */
  corner?: number | undefined;
}

const RULES = {
  maxSlope: check.number,
  snap: check.number,
  step: check.number,
  corner: check.number,
} satisfies ChecksFor<typeof PlatformerOption>;

function rulesOf(options: unknown): Item {
  return fields(check.options(options, RULES), PlatformerOption);
}

/** The rules of a side-on game: a mover stands still on a slope, and cannot walk up what is too steep. */
export class Platformer {
  readonly #rules: Item;
  /** @internal The options of a move that has no others. */
  readonly manner: Item;

  constructor(options?: PlatformerOptions) {
    this.#rules = rulesOf(options);
    queue(this.#rules);
    done(core().check_platformer());
    this.manner = fields({ platformer: this.#rules }, MoveOption);
  }

  /** @internal */
  get rules(): Item {
    return this.#rules;
  }
}

/** How a collider moves. With a `turn`, it first turns as far as it can, and is eased off a wall where there is room. */
export interface MoveOptions extends Turn {
  /** What to do when blocked. The default is `"slide"`. */
  response?: "slide" | "stop" | "bounce" | undefined;
  /** Slides by these rules. It goes with no other response. */
  platformer?: Platformer | PlatformerOptions | undefined;
  /** Says what would happen, and changes nothing. */
  dryRun?: boolean | undefined;
  /** Ignores one-way sides, to drop through a platform. */
  drop?: boolean | undefined;
  /** Ends on whole numbers where there is room, and keeps the remainder for the next such move. */
  wholePixels?: boolean | undefined;
  /** Shoves the bodies in its way, and rows of them, as far as they have room. */
  push?: boolean | undefined;
  /** How far it is nudged sideways to slip past a corner, in any direction. */
  corner?: number | undefined;
  /** Of the solids that would block it, only those on these layers do. */
  layers?: string | Iterable<string> | undefined;
  /** These do not block it, nor do their children. */
  exclude?: Collider | Iterable<Collider> | undefined;
}

const MANNER = {
  response: check.text,
  platformer: (_: string, value: unknown) => (value instanceof Platformer ? value.rules : rulesOf(value)),
  dryRun: check.flag,
  drop: check.flag,
  wholePixels: check.flag,
  push: check.flag,
  corner: check.number,
} satisfies ChecksFor<typeof MoveOption>;

/** @internal */
export function moveChecks({ layers, exclude }: Record<"layers" | "exclude", check.Check<Item>>) {
  return { ...MANNER, layers, exclude, turn: check.number };
}

/** @internal Queues the options that `motion.rs` takes, and gives the turn. */
export function queueManner(
  checks: ReturnType<typeof moveChecks>,
  first?: Platformer | MoveOptions | null,
  second?: MoveOptions,
): number {
  // Most moves have no options to check.
  if (second === undefined && (first === undefined || first instanceof Platformer)) {
    queue(first?.manner ?? 0, 0);
    return 0;
  }
  let options = check.options(second, checks);
  if (first instanceof Platformer) options.platformer = first.rules;
  else options = Object.assign(check.options(first, checks), options);
  queue(fields(options, MoveOption), options.layers || options.exclude ? fields(options, FilterOption) : 0);
  return options.turn ?? 0;
}

/** How a move went. */
export class Move<Data = AnyData> {
  /** Where it ended; for a child, relative to its parent. */
  readonly position: Vec2;
  /** Its angle then; for a child, relative to its parent. */
  readonly angle: number;
  /** What blocked it, in order. */
  readonly hits: CastHit<Data>[];
  /** Whether it ended on a floor, and was not leaving it. */
  readonly onFloor: boolean;
  /** Whether it hit something too steep for a floor or a ceiling. */
  readonly onWall: boolean;
  /** Whether it hit a ceiling. */
  readonly onCeiling: boolean;
  /** Whether it overlapped a solid before it moved, and was pushed toward the way out. */
  readonly startedInside: boolean;
  /** What it stands on. */
  readonly floor: Collider<Data> | null;
  /** The normal of that floor. */
  readonly floorNormal: Vec2 | null;
  /** The tile or member of that floor that is most nearly under its middle. */
  readonly floorPart: Part | null;
  /** The normal of the last wall that it hit. */
  readonly wallNormal: Vec2 | null;
  /** The bodies that a `push` moved, and what stood on them, in order. */
  readonly pushed: Collider<Data>[];
  readonly #normals: Vec2[];
  readonly #up: Vec2 | null;

  private constructor(reply: Reply, roster: Roster<Data>) {
    this.position = reply.vector();
    this.angle = reply.number();
    this.hits = readHits(reply, roster);
    this.onFloor = reply.flag();
    this.onWall = reply.flag();
    this.onCeiling = reply.flag();
    this.startedInside = reply.flag();
    this.floor = reply.flag() ? roster.read(reply) : null;
    this.floorNormal = reply.maybeVector();
    this.floorPart = reply.part();
    this.wallNormal = reply.maybeVector();
    this.pushed = reply.list(roster.read);
    this.#normals = reply.points();
    this.#up = reply.maybeVector();
  }

  /** @internal */
  static read<Data>(reply: Reply, roster: Roster<Data>): Move<Data> {
    return new Move(reply, roster);
  }

  /** The game's velocity less what was blocked. */
  slide(velocity: Vec2): Vec2 {
    const { x, y } = check.vector("velocity", velocity);
    queue(this.#normals, maybe(this.#up));
    return read(core().clip(x, y, this.onFloor)).vector();
  }
}

/** Turns the time that frames take into a number of equal steps, so that a game plays the same at any frame rate. */
export class Clock {
  readonly #raw: Held;

  /**
   * @param rate Steps a second.
   * @param maxSteps The most steps that one frame may get. By default, a quarter of a second's worth.
   */
  constructor(rate: number, maxSteps?: number | { maxSteps?: number }) {
    queue(maybe(check.optional("maxSteps", maxSteps, check.count)));
    this.#raw = read(core().new_clock(check.number("rate", rate))).held();
  }

  /** Adds the seconds that a frame took, and gives the number of steps now due. */
  advance(elapsed: number): number {
    return read(core().clock_advance(this.#raw.key, check.number("elapsed", elapsed))).number();
  }

  /** Steps a second. */
  get rate(): number {
    return core().clock_rate(this.#raw.key);
  }

  /** The length of a step, in seconds. */
  get dt(): number {
    return core().clock_dt(this.#raw.key);
  }

  /** How far the frame is from the last step to the next, from 0 up to 1. */
  get alpha(): number {
    return core().clock_alpha(this.#raw.key);
  }
}
