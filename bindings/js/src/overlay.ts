// The debug overlay.

import * as check from "./check.js";
import type { Collider } from "./collider.js";
import { type Camera, type Color, DrawList, fromRgba, toRgba } from "./draw.js";
import { handleIn } from "./options.js";
import { core } from "./wasm.js";
import { checkWorld, type World } from "./world.js";

/** Something that the overlay shows. Each has a switch and a colour. */
export type OverlayPart =
  | "rects"
  | "circles"
  | "polygons"
  | "masks"
  | "tiles"
  | "damage"
  | "triggers"
  | "centers"
  | "one_ways"
  | "cells"
  | "contacts"
  | "paths"
  | "hits"
  | "hud";

/** Draws a world as it collides. It is off until `toggle`, which games put on F3, and costs nothing while off. */
export class Overlay {
  readonly #raw = core().RawOverlay.off();
  #near: readonly [Collider, number] | null = null;

  /** Whether it draws anything. */
  get enabled(): boolean {
    return this.#raw.enabled();
  }

  set enabled(enabled: boolean) {
    this.#raw.set_enabled(check.flag("enabled", enabled));
  }

  /** Turns it on if it is off, and off if it is on. */
  toggle(): void {
    this.enabled = !this.enabled;
  }

  /** Whether a part is switched on. */
  shows(part: OverlayPart): boolean {
    return this.#raw.shows(check.text("part", part));
  }

  /** Switches a part on or off. */
  setShows(part: OverlayPart, shows: boolean): void {
    this.#raw.set_shows(check.text("part", part), check.flag("shows", shows));
  }

  /** The colour of a part. */
  color(part: OverlayPart): Color {
    return fromRgba(this.#raw.color(check.text("part", part)));
  }

  /** @param color `0xRRGGBB`, or `{ color, alpha }`. */
  setColor(part: OverlayPart, color: number | Color): void {
    this.#raw.set_color(check.text("part", part), toRgba("color", color));
  }

  /** The width of outlines, in screen pixels. Zero switches them off. */
  get lineWidth(): number {
    return this.#raw.line_width();
  }

  set lineWidth(lineWidth: number) {
    this.#raw.set_line_width(check.number("lineWidth", lineWidth));
  }

  /** From 0 to 1. Zero switches fills off. */
  get fillOpacity(): number {
    return this.#raw.fill_opacity();
  }

  set fillOpacity(fillOpacity: number) {
    this.#raw.set_fill_opacity(check.number("fillOpacity", fillOpacity));
  }

  /** `[collider, distance]` shows only what is within that distance of the collider, and `null` shows all. */
  get near(): readonly [Collider, number] | null {
    return this.#near;
  }

  set near(near: readonly [Collider, number] | null) {
    if (near === null) {
      this.#raw.clear_near();
    } else {
      const pair = check.sequence("near", near);
      const { world } = Object(pair[0]) as Collider;
      const [handle, distance] = [handleIn(world, "near[0]", pair[0]), check.number("near[1]", pair[1])];
      this.#raw.set_near(world.raw, handle, distance);
    }
    this.#near = near && [near[0], near[1]];
  }

  /** Adds to `list` what the camera sees. Call it once a frame; `dt` fades the hits, so give 0 while paused. */
  draw(world: World, camera: Camera, dt: number, list: DrawList): void {
    DrawList.append(list, camera, (view) =>
      this.#raw.draw(checkWorld("world", world).raw, view, check.number("dt", dt)),
    );
  }

  /** The HUD's lines of text; none while it is off. `stepSeconds` is by default what the last step took. */
  hud(world: World, frameSeconds: number, stepSeconds?: number): string[] {
    const { raw } = checkWorld("world", world);
    const step = check.number("stepSeconds", stepSeconds ?? world.stepSeconds);
    return this.#raw.hud(raw, check.number("frameSeconds", frameSeconds), step);
  }
}
