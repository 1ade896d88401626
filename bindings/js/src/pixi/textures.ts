// The pixels of Pixi's textures, as Pixi draws them.

import { type Renderer, Texture, type TextureSource } from "pixi.js";
import * as check from "../check.js";
import { InvalidError } from "../errors.js";
import { Mask } from "../mask.js";
import { Shape } from "../shape.js";
import { DOMAdapter } from "./version.js";

/** How a texture's pixels are read. */
export interface MaskOptions {
  /** Pixels whose alpha is above this are set. The default is 127. */
  threshold?: number | undefined;
  /** Needed only for a texture that lives on the GPU alone, such as a `RenderTexture`. */
  renderer?: Renderer | undefined;
}

/** @internal Four bytes a texel, row by row. */
export interface Picture {
  rgba: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

interface Known {
  /** Kept weakly: a sheet's frames are mostly asked for together, and its pixels are large. */
  rgba?: WeakRef<Picture["rgba"]>;
  /** By frame and threshold. */
  shapes: Map<string, Shape>;
}

const known = new WeakMap<TextureSource, Known>();

/** How often pixels that had been read have changed. */
let changes = 0;

function knownOf(source: TextureSource): Known {
  let found = known.get(source);
  if (!found) {
    known.set(source, (found = { shapes: new Map() }));
    const forget = () => {
      known.delete(source);
      source.off("update", forget).off("resize", forget);
      changes++;
    };
    // An update that changes the size is reported only as a resize.
    source.on("update", forget).on("resize", forget);
  }
  return found;
}

function readSource(source: TextureSource, renderer?: Renderer): Picture["rgba"] {
  const { pixelWidth: width, pixelHeight: height, format } = source;
  const resource: unknown = source.resource;
  const isBytes = resource instanceof Uint8Array || resource instanceof Uint8ClampedArray;
  if (isBytes && /^(rgba|bgra)8unorm/.test(format)) return resource;
  if (source.uploadMethodId === "image" || source.uploadMethodId === "video") {
    const context = DOMAdapter.get().createCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    context.drawImage(resource as CanvasImageSource, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  }
  if (renderer) return renderer.extract.pixels(new Texture({ source })).pixels;
  throw new InvalidError("texture has its pixels on the GPU alone: pass `{ renderer }` to read them", "texture");
}

function checkTexture(texture: Texture): void {
  if (!(texture instanceof Texture)) throw check.wrong("texture", "a Texture", texture);
  if (texture.destroyed) throw new InvalidError("texture has been destroyed", "texture");
}

/** @internal A frame at its source's resolution, turned upright and with its trimmed margin put back. */
export function pictureOf(texture: Texture, renderer?: Renderer): Picture {
  checkTexture(texture);
  const { source, orig, uvs } = texture;
  const { resolution, pixelWidth, pixelHeight } = source;
  const [width, height] = [Math.round(orig.width * resolution), Math.round(orig.height * resolution)];
  const rgba = new Uint8Array(4 * width * height);
  if (texture === Texture.EMPTY) return { rgba, width, height };
  const entry = knownOf(source);
  const sheet = entry.rgba?.deref() ?? readSource(source, renderer);
  entry.rgba = new WeakRef(sheet);
  const quad = (texture.trim as Texture["trim"] | undefined) ?? { x: 0, y: 0, width: orig.width, height: orig.height };
  // The corners' texture coordinates already say how the frame is turned or mirrored in its sheet.
  for (let y = 0; y < height; y++) {
    const v = ((y + 0.5) / resolution - quad.y) / quad.height;
    for (let x = 0; x < width && v >= 0 && v < 1; x++) {
      const u = ((x + 0.5) / resolution - quad.x) / quad.width;
      if (u < 0 || u >= 1) continue;
      const column = Math.floor((uvs.x0 + u * (uvs.x1 - uvs.x0) + v * (uvs.x3 - uvs.x0)) * pixelWidth);
      const row = Math.floor((uvs.y0 + u * (uvs.y1 - uvs.y0) + v * (uvs.y3 - uvs.y0)) * pixelHeight);
      const [from, to] = [4 * (row * pixelWidth + column), 4 * (y * width + x)];
      for (let channel = 0; channel < 4; channel++) rgba[to + channel] = sheet[from + channel]!;
    }
  }
  return { rgba, width, height };
}

/**
 * A texture's solid pixels as a shape, in Pixi's units from the top-left corner of the untrimmed frame.
 * It is cached until the texture's source is updated or resized.
 */
export function pixelShapeFrom(texture: Texture, options?: MaskOptions): Shape {
  checkTexture(texture);
  const { threshold } = check.options(options, { threshold: check.byte, renderer: check.anything });
  const { source, frame, orig, rotate } = texture;
  const trim = texture.trim as Texture["trim"] | undefined;
  const key = [
    frame.x,
    frame.y,
    frame.width,
    frame.height,
    orig.width,
    orig.height,
    trim?.x,
    trim?.y,
    rotate,
    threshold,
  ].join();
  const { shapes } = knownOf(source);
  let shape = shapes.get(key);
  if (!shape || shape.disposed) {
    const { rgba, width, height } = pictureOf(texture, options?.renderer);
    shape = Shape.pixels(Mask.fromRgba(rgba, width, height, threshold)).scaled(1 / source.resolution);
    shapes.set(key, shape);
  }
  return shape;
}

/** A texture's solid pixels: the untrimmed, upright frame, with one bit for each texel. */
export function maskFrom(texture: Texture, options?: MaskOptions): Mask {
  return pixelShapeFrom(texture, options).mask()!;
}

/** @internal `pixelShapeFrom` for every frame of a game: it makes no key unless something has changed. */
export class PixelShapes {
  readonly #known = new WeakMap<
    Texture,
    { shape: Shape; changes: number; source: TextureSource; corners: Texture["uvs"] }
  >();

  constructor(private readonly options: MaskOptions) {}

  of(texture: Texture): Shape {
    const { source, uvs } = texture;
    let known = this.#known.get(texture);
    const { x0, y0, x2, y2 } = known?.corners ?? uvs;
    const hasFrame = x0 === uvs.x0 && y0 === uvs.y0 && x2 === uvs.x2 && y2 === uvs.y2;
    if (known?.changes !== changes || known.source !== source || !hasFrame || known.shape.disposed) {
      known = { shape: pixelShapeFrom(texture, this.options), changes, source, corners: { ...uvs } };
      this.#known.set(texture, known);
    }
    return known.shape;
  }
}
