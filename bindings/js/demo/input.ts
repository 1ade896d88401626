// The keyboard, the touch pad and the pointer, as one `Input`.

import type { Vec2 } from "hitkit";
import type { Container } from "pixi.js";
import type { Input } from "./stage.js";

const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  action: ["Space", "Button"],
};

/** How far the stick's knob goes, in CSS pixels, and the share of that which is ignored. */
const [THROW, DEAD_ZONE] = [32, 0.25];

/** Keeps drags from the browser. Chromium takes a quick one for a fling, and spends the next tap on stopping it. */
export function claimDrags(element: HTMLElement): void {
  element.addEventListener("touchmove", (event) => event.preventDefault(), {
    passive: false,
  });
}

export class Controls implements Input {
  isIdle = true;
  readonly #down = new Set<string>();
  /** What has gone down since the last frame, so that a tap between two frames counts. */
  readonly #fresh = new Set<string>();
  #tilt = { x: 0, y: 0 };
  #drag: Vec2 | null = null;
  #tap: Vec2 | null = null;

  get x(): number {
    return (
      Number(this.#holds(KEYS.right)) - Number(this.#holds(KEYS.left)) || this.#tilt.x
    );
  }

  get y(): number {
    return Number(this.#holds(KEYS.down)) - Number(this.#holds(KEYS.up)) || this.#tilt.y;
  }

  get action(): boolean {
    return this.#holds(KEYS.action);
  }

  get actionBegan(): boolean {
    return KEYS.action.some((code) => this.#fresh.has(code));
  }

  get pointer(): Vec2 | null {
    return this.#drag ?? this.#tap;
  }

  endFrame(): void {
    this.#fresh.clear();
    this.#tap = null;
  }

  /** Takes the arrows, WASD and a stick on the page. */
  listenToSteering(stick: HTMLElement): void {
    this.#listenToKeys([KEYS.left, KEYS.right, KEYS.up, KEYS.down].flat());
    const tilt = (x: number, y: number) => {
      const scale = Math.max(Math.hypot(x, y), THROW);
      const axis = (offset: number) =>
        Math.abs(offset / scale) < DEAD_ZONE ? 0 : offset / scale;
      this.#tilt = { x: axis(x), y: axis(y) };
      stick.querySelector("span")!.style.translate =
        `${(THROW * x) / scale}px ${(THROW * y) / scale}px`;
    };
    const follow = ({ pointerId, offsetX, offsetY }: PointerEvent) => {
      if (stick.hasPointerCapture(pointerId))
        tilt(offsetX - stick.clientWidth / 2, offsetY - stick.clientHeight / 2);
    };
    stick.addEventListener("pointerdown", (event) => {
      this.isIdle = false;
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", follow);
    claimDrags(stick);
    for (const end of ["pointerup", "pointercancel"])
      stick.addEventListener(end, () => tilt(0, 0));
  }

  /** Takes Space and a button on the page. */
  listenToAction(button: HTMLElement): void {
    this.#listenToKeys(KEYS.action);
    button.addEventListener("pointerdown", ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.#press("Button");
    });
    for (const end of ["pointerup", "pointercancel"])
      button.addEventListener(end, () => this.#down.delete("Button"));
    // A long press would open a menu.
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Takes presses and drags on a stage. */
  listenToPointer(stage: Container): void {
    stage.on("pointerdown", ({ global }) => (this.#drag = this.#tap = global.clone()));
    stage.on("globalpointermove", ({ global }) => (this.#drag &&= global.clone()));
    for (const end of ["pointerup", "pointercancel", "blur"])
      addEventListener(end, () => (this.#drag = null));
  }

  #listenToKeys(codes: string[]): void {
    addEventListener("keydown", (event) => {
      // The browser's shortcuts stay its own, as do the keys that scroll the source.
      if (
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        event.target instanceof HTMLPreElement
      )
        return;
      if (!codes.includes(event.code)) return;
      event.preventDefault();
      this.#press(event.code);
    });
    addEventListener("keyup", ({ code }) => this.#down.delete(code));
    addEventListener("blur", () => this.#down.clear());
  }

  #press(code: string): void {
    if (!this.#down.has(code)) this.#fresh.add(code);
    this.#down.add(code);
    this.isIdle = false;
  }

  #holds(codes: string[]): boolean {
    return codes.some((code) => this.#down.has(code) || this.#fresh.has(code));
  }
}
