// Keeps the particles of one container and their batch in step.

import type { Container, Matrix, ParticleContainer } from "pixi.js";
import type { Batch } from "../batch.js";
import type { ColliderOptions } from "../options.js";
import type { Shape } from "../shape.js";
import type { Vec2 } from "../values.js";
import type { World } from "../world.js";
import type { Lead } from "./binding.js";
import { matrixIn } from "./placement.js";
import { resume, suspend } from "./suspension.js";

/** @internal */
export class Flock {
  readonly batch: Batch;
  readonly #particles: readonly Vec2[];
  readonly #xy: Float64Array;
  #hadNoSize = false;

  constructor(
    world: World,
    private readonly space: Container,
    private readonly container: ParticleContainer,
    shape: Shape,
    private readonly lead: Lead,
    options: ColliderOptions,
  ) {
    this.#particles = container.particleChildren.slice();
    this.#xy = new Float64Array(2 * this.#particles.length);
    this.batch = world.addMany(shape, this.#gather(matrixIn(space, container)), options);
    if (!("data" in options)) this.#particles.forEach((particle, index) => (this.batch[index]!.data = particle));
  }

  push(teleports: boolean): void {
    const [{ batch }, matrix, follows] = [this, this.#matrix(), this.lead === "sprite"];
    if (!matrix) {
      this.#hadNoSize = true;
      for (const member of batch) suspend(member);
      return;
    }
    if (teleports || (follows && this.#hadNoSize)) batch.setPositions(this.#gather(matrix));
    else if (follows) batch.moveTo(this.#gather(matrix));
    batch.suspended().forEach(resume);
    this.#hadNoSize = false;
  }

  pull(): void {
    const matrix = this.lead === "world" && this.#matrix();
    if (!matrix) return;
    const [{ a, b, c, d, tx, ty }, { batch }] = [matrix.invert(), this];
    const xy = batch.positions(this.#xy);
    this.#particles.forEach((particle, index) => {
      const x = xy[2 * index]!;
      const y = xy[2 * index + 1]!;
      // A removed member reads as zeros, and its particle stays where it was.
      if (x === 0 && y === 0 && !batch[index]!.alive) return;
      particle.x = a * x + c * y + tx;
      particle.y = b * x + d * y + ty;
    });
  }

  /** `null` while the container has no size. */
  #matrix(): Matrix | null {
    const matrix = matrixIn(this.space, this.container);
    return matrix.a * matrix.d === matrix.b * matrix.c ? null : matrix;
  }

  #gather({ a, b, c, d, tx, ty }: Matrix): Float64Array {
    const xy = this.#xy;
    this.#particles.forEach(({ x, y }, index) => {
      xy[2 * index] = a * x + c * y + tx;
      xy[2 * index + 1] = b * x + d * y + ty;
    });
    return xy;
  }
}
