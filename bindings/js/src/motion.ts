// The rules and the result of a move, and the clock that paces steps.

import type { RawClock } from "../generated/core.js";
import * as check from "./check.js";
import type { Collider } from "./collider.js";
import { read, type Reply } from "./reply.js";
import { type CastHit, readHits } from "./results.js";
import type { Roster } from "./roster.js";
import type { AnyData, Vec2 } from "./values.js";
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

const RULES = { maxSlope: check.number, snap: check.number, step: check.number, corner: check.number };

/** The rules of a side-on game: a mover stands still on a slope, and cannot walk up what is too steep. */
export class Platformer {
  readonly #rules: PlatformerOptions;

  constructor(options?: PlatformerOptions) {
    this.#rules = check.options(options, RULES);
    core().check_platformer(this.#rules);
  }

  /** @internal */
  get rules(): PlatformerOptions {
    return this.#rules;
  }
}

/** How a collider moves. */
export interface MoveOptions {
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
}

const MANNER = {
  response: check.text,
  platformer: (_: string, value: unknown) => (value instanceof Platformer ? value.rules : check.options(value, RULES)),
  dryRun: check.flag,
  drop: check.flag,
  wholePixels: check.flag,
};

/** @internal What `motion.rs` reads. */
export function manner(first?: Platformer | MoveOptions | null, second?: MoveOptions): object | null {
  if (first instanceof Platformer) return { ...check.options(second, MANNER), platformer: first.rules };
  if (first === undefined && second === undefined) return null;
  return { ...check.options(first, MANNER), ...check.options(second, MANNER) };
}

/** How a move went. */
export class Move<Data = AnyData> {
  /** Where it ended; for a child, relative to its parent. */
  readonly position: Vec2;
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
  readonly #normals: number[];
  readonly #up: number[];

  /** @internal */
  constructor(reply: Reply, roster: Roster<Data>) {
    this.position = reply.vector();
    this.hits = readHits(reply, roster);
    this.onFloor = reply.flag();
    this.onWall = reply.flag();
    this.onCeiling = reply.flag();
    this.startedInside = reply.flag();
    this.floor = reply.flag() ? roster.read(reply) : null;
    this.floorNormal = reply.maybeVector();
    this.#normals = reply.few(2);
    this.#up = reply.few(2);
  }

  /** The game's velocity less what was blocked. */
  slide(velocity: Vec2): Vec2 {
    const { x, y } = check.vector("velocity", velocity);
    const [normals, up] = [new Float64Array(this.#normals), new Float64Array(this.#up)];
    return read(core().slide_along(x, y, normals, up, this.onFloor)).vector();
  }
}

/** Turns the time that frames take into a number of equal steps, so that a game plays the same at any frame rate. */
export class Clock {
  readonly #raw: RawClock;

  /**
   * @param rate Steps a second.
   * @param maxSteps The most steps that one frame may get. By default, a quarter of a second's worth.
   */
  constructor(rate: number, maxSteps?: number | { maxSteps?: number }) {
    this.#raw = core().RawClock.with(check.number("rate", rate), check.optional("maxSteps", maxSteps, check.count));
  }

  /** Adds the seconds that a frame took, and gives the number of steps now due. */
  advance(elapsed: number): number {
    return this.#raw.advance(check.number("elapsed", elapsed));
  }

  /** Steps a second. */
  get rate(): number {
    return this.#raw.rate();
  }

  /** The length of a step, in seconds. */
  get dt(): number {
    return this.#raw.dt();
  }

  /** How far the frame is from the last step to the next, from 0 up to 1. */
  get alpha(): number {
    return this.#raw.alpha();
  }
}
