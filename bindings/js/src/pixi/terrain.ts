// A picture that shows just the pixels that a collider still has.

import { Container, type DestroyOptions, type Renderer, Sprite, Texture } from "pixi.js";
import * as check from "../check.js";
import { Collider } from "../collider.js";
import { InvalidError } from "../errors.js";
import { Mask } from "../mask.js";
import type { Shape } from "../shape.js";
import { gridOf } from "./pixel-grid.js";
import { type Picture, pictureOf } from "./textures.js";
import { BufferImageSource } from "./version.js";

/** How a `TerrainView` is painted. */
export interface TerrainOptions {
  /** What the ground looks like, a texel for each pixel of the mask. A smaller one repeats. */
  texture?: Texture | undefined;
  /** `0xRRGGBB`, for ground where the texture is clear or there is none. */
  color?: number | undefined;
  /** Needed only for a texture that lives on the GPU alone. */
  renderer?: Renderer | undefined;
}

/** Pixi uploads a texture whole, so a crater should touch only a small one. */
const SIDE = 256;

interface Chunk {
  x: number;
  y: number;
  shown: Mask;
  rgba: Uint8Array;
  texture: Texture;
}

/**
 * Draws a collider made by `Shape.pixels`, and follows whatever changes it: carving, painting, cutting loose or a
 * restore. Add it to the container whose coordinates are the world's, and `update` it each frame.
 */
export class TerrainView extends Container {
  readonly #chunks: Chunk[] = [];
  readonly #picture: Picture | null;
  readonly #color: number[];
  #scratch = new Mask(SIDE, SIDE);
  #shape: Shape | null = null;
  #wasAlive = true;

  constructor(
    /** The pixel collider that it shows. */
    readonly collider: Collider,
    options: TerrainOptions = {},
  ) {
    super();
    if (!(collider instanceof Collider)) throw check.wrong("collider", "a Collider", collider);
    const { color = 0x8b6b47 } = check.options(options, {
      color: check.rgb,
      texture: check.anything,
      renderer: check.anything,
    });
    this.#color = [color >> 16, (color >> 8) & 255, color & 255];
    this.#picture = options.texture ? pictureOf(options.texture, options.renderer) : null;
    this.update();
  }

  /** Redraws what has changed, and gives how many textures that took. It hides once the collider is removed. */
  update(): number {
    const { alive } = this.collider;
    if (alive !== this.#wasAlive) this.visible = this.#wasAlive = alive;
    if (!alive) return 0;
    const { shape, worldPose } = this.collider;
    this.position.copyFrom(worldPose);
    this.rotation = worldPose.angle;
    if (shape === this.#shape) return 0;
    const mask = shape.mask();
    if (!mask) throw new InvalidError("collider must have a shape made by Shape.pixels", "collider");
    this.#shape = shape;
    const { origin, step } = gridOf(shape, mask);
    this.scale.copyFrom(step);
    this.pivot.set(-origin.x / step.x, -origin.y / step.y);
    this.#cover(mask);
    return this.#chunks.filter((chunk) => this.#refresh(chunk, mask)).length;
  }

  /** Also frees its textures. */
  override destroy(options?: DestroyOptions): void {
    super.destroy(options);
    for (const { texture } of this.#chunks.splice(0)) texture.destroy(true);
  }

  #cover({ width, height }: Mask): void {
    const have = new Set(this.#chunks.map(({ x, y }) => `${x},${y}`));
    for (let y = 0; y < height; y += SIDE) {
      for (let x = 0; x < width; x += SIDE) {
        if (have.has(`${x},${y}`)) continue;
        const rgba = new Uint8Array(4 * SIDE * SIDE);
        const looks = { format: "rgba8unorm", alphaMode: "premultiplied-alpha", scaleMode: "nearest" } as const;
        const texture = new Texture({
          source: new BufferImageSource({ resource: rgba, width: SIDE, height: SIDE, ...looks }),
        });
        this.addChild(new Sprite({ texture, x, y }));
        this.#chunks.push({ x, y, shown: new Mask(SIDE, SIDE), rgba, texture });
      }
    }
  }

  #refresh(chunk: Chunk, mask: Mask): boolean {
    this.#scratch.fill(false);
    this.#scratch.draw(mask, { x: -chunk.x, y: -chunk.y });
    if (this.#scratch.equals(chunk.shown)) return false;
    [chunk.shown, this.#scratch] = [this.#scratch, chunk.shown];
    const [alpha, { rgba }, picture] = [chunk.shown.toAlpha(), chunk, this.#picture];
    for (let i = 0; i < alpha.length; i++) {
      if (alpha[i] === rgba[4 * i + 3]) continue;
      const [x, y] = [chunk.x + (i % SIDE), chunk.y + Math.floor(i / SIDE)];
      const at = picture ? 4 * ((y % picture.height) * picture.width + (x % picture.width)) : 0;
      const color = picture?.rgba[at + 3] ? picture.rgba.subarray(at, at + 3) : this.#color;
      if (alpha[i]) rgba.set(color, 4 * i);
      else rgba.fill(0, 4 * i, 4 * i + 3);
      rgba[4 * i + 3] = alpha[i]!;
    }
    chunk.texture.source.update();
    return true;
  }
}
