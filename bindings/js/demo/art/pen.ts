// Drawing on canvases, so that the demos have no pictures to load.

import { CanvasSource, Color, Sprite, Texture } from "pixi.js";

export type Pen = CanvasRenderingContext2D;
type Paint = string | CanvasGradient;

const TURN = 2 * Math.PI;

export function texture(
  width: number,
  height: number,
  draw: (pen: Pen) => void,
  resolution = 2,
): Texture {
  const resource = document.createElement("canvas");
  [resource.width, resource.height] = [width * resolution, height * resolution];
  const pen = resource.getContext("2d")!;
  pen.scale(resolution, resolution);
  draw(pen);
  return new Texture({ source: new CanvasSource({ resource, resolution }) });
}

/** A square texture that is drawn about its middle. */
export function centered(radius: number, draw: (pen: Pen) => void): Texture {
  return texture(2 * radius, 2 * radius, (pen) => {
    pen.translate(radius, radius);
    draw(pen);
  });
}

export function figure(
  label: string,
  x: number,
  y: number,
  radius: number,
  draw: (pen: Pen) => void,
): Sprite {
  return new Sprite({ label, x, y, anchor: 0.5, texture: centered(radius, draw) });
}

export function disc(pen: Pen, paint: Paint, x: number, y: number, radius: number): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

export function box(
  pen: Pen,
  paint: Paint,
  x: number,
  y: number,
  width: number,
  height: number,
  corner = 0,
): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corner);
  pen.fill();
}

export function polygon(pen: Pen, paint: Paint, xy: number[]): void {
  pen.fillStyle = paint;
  pen.beginPath();
  for (let i = 0; i < xy.length; i += 2) pen.lineTo(xy[i]!, xy[i + 1]!);
  pen.fill();
}

export function hole(pen: Pen, x: number, y: number, radius: number): void {
  pen.globalCompositeOperation = "destination-out";
  disc(pen, "black", x, y, radius);
  pen.globalCompositeOperation = "source-over";
}

/** Corners all round the origin, each at its own distance. */
export function radial(corners: number, distance: (corner: number) => number): number[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (TURN * i) / corners;
    return [distance(i) * Math.sin(angle), -distance(i) * Math.cos(angle)];
  }).flat();
}

/** The area under a curve. */
export function below(
  width: number,
  height: number,
  curve: (x: number) => number,
): number[] {
  const top = Array.from({ length: width + 1 }, (_, x) => [x, curve(x)]);
  return [...top.flat(), width, height, 0, height];
}

export function fade(
  pen: Pen,
  top: number,
  bottom: number,
  ...colors: string[]
): CanvasGradient {
  const gradient = pen.createLinearGradient(0, top, 0, bottom);
  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
  return gradient;
}

/** From 0 to 1, and the same for the same number. */
export function noise(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
}

export function hue(degrees: number): number {
  return new Color({ h: degrees % 360, s: 90, l: 66 }).toNumber();
}

/** What has been made once, and is shared by many sprites. */
export const shared: Record<string, Texture> = {};

export function marble(): Texture {
  return (shared.marble ??= centered(9, (pen) => {
    disc(pen, fade(pen, -9, 9, "#fff", "#aaa"), 0, 0, 9);
    disc(pen, "#fff", -3, -3.5, 2.5);
  }));
}

export function backdrop(
  width: number,
  height: number,
  draw: (pen: Pen) => void,
): Sprite {
  return new Sprite(texture(width, height, draw, 1));
}
