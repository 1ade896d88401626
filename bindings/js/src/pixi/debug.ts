// The debug overlay on a Pixi stage.

import { Bounds, type Container, type DestroyOptions, Matrix, Sprite, Texture } from "pixi.js";
import { paintDrawList, paintHud } from "../canvas/paint.js";
import { Camera, DrawList } from "../draw.js";
import { Overlay } from "../overlay.js";
import { checkWorld, type World } from "../world.js";
import { matrixIn } from "./placement.js";
import { CanvasSource, DOMAdapter } from "./version.js";

interface Screen {
  readonly width: number;
  readonly height: number;
}

/** Well within what a camera takes. */
const MAX_SIDE = 32768;

/** The camera through which a screen shows `space`, which may be moved, turned, flipped and evenly scaled. */
export function cameraOf(space: Container, screen: Screen): Camera {
  const matrix = matrixIn(null, space);
  const { a, b, c, d } = matrix;
  const yUp = a * d - b * c < 0;
  const view = { topLeft: matrix.applyInverse({ x: 0, y: 0 }), zoom: Math.hypot(a, b), yUp };
  return new Camera(screen.width, screen.height, { ...view, angle: Math.atan2(yUp ? b : -b, a) });
}

/** A camera that sees all that the screen shows of `space`, and the skew that a camera cannot have. */
function viewOf(space: Container, screen: Screen): { camera: Camera; toScreen: Matrix } | null {
  const matrix = matrixIn(null, space);
  const { a, b, c, d } = matrix;
  const zoom = Math.sqrt(Math.abs(a * d - b * c));
  if (!(zoom > 0)) return null;
  const isEven = Math.abs(a * c + b * d) + Math.abs(a * a + b * b - c * c - d * d) < 1e-9 * zoom ** 2;
  if (isEven) return { camera: cameraOf(space, screen), toScreen: Matrix.IDENTITY };
  const seen = new Bounds();
  seen.addFrame(0, 0, screen.width, screen.height, matrix.clone().invert());
  const scale = Math.min(zoom, MAX_SIDE / Math.max(seen.width, seen.height));
  const camera = new Camera(seen.width * scale, seen.height * scale, { topLeft: seen, zoom: scale });
  return { camera, toScreen: matrix.append(new Matrix(1 / scale, 0, 0, 1 / scale, seen.x, seen.y)) };
}

/** The overlay and its HUD, on F3. Add it to the stage last, outside the camera, and `update` it each frame. */
export class DebugOverlay extends Sprite {
  /** Its switches and colours. */
  readonly settings = new Overlay();
  readonly #list = new DrawList();
  readonly #keys = new AbortController();
  /** That of the renderer, which is known once it has drawn the stage. */
  #resolution = 1;

  /**
   * @param space The container whose coordinates are the world's.
   * @param screen `app.screen`.
   * @param key The `KeyboardEvent.key` that toggles it, or `null` for none.
   */
  constructor(
    /** The world that it shows. */
    public world: World,
    /** The container whose coordinates are the world's. */
    public space: Container,
    private readonly screen: Screen,
    { key = "F3" }: { key?: string | null } = {},
  ) {
    super({
      texture: new Texture({
        source: new CanvasSource({ resource: DOMAdapter.get().createCanvas(1, 1) }),
        dynamic: true,
      }),
    });
    checkWorld("world", world);
    this.visible = false;
    this.eventMode = "none";
    this.onRender = (renderer) => (this.#resolution = renderer.resolution);
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== key) return;
      // In a browser F3 would open the search bar.
      event.preventDefault();
      if (!event.repeat) this.settings.toggle();
    };
    if (key !== null) globalThis.addEventListener("keydown", onKey, { signal: this.#keys.signal });
  }

  /** @param dt The seconds that the last frame took. */
  update(dt: number): void {
    this.visible = this.settings.enabled;
    if (!this.visible) return;
    const [{ width, height }, source] = [this.screen, this.texture.source as CanvasSource];
    this.#list.clear();
    const view = viewOf(this.space, this.screen);
    if (view) this.settings.draw(this.world, view.camera, dt, this.#list);
    source.resize(width, height, this.#resolution);
    const [context, density] = [source.context2D, source.resolution];
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    if (view) {
      const { a, b, c, d, tx, ty } = view.toScreen;
      context.transform(a, b, c, d, tx, ty);
      paintDrawList(context, this.#list);
      context.setTransform(density, 0, 0, density, 0, 0);
    }
    paintHud(context, this.settings, this.settings.hud(this.world, dt));
    source.update();
  }

  /** Also stops listening for its key. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    const { texture } = this;
    this.#keys.abort();
    super.destroy(options);
    texture.destroy(true);
  }
}
