// Refuses a Pixi that is too old, and lends the other modules the names that such a Pixi lacks.
//
// Imported by name, those would stop the modules from linking, with a bare SyntaxError, before this check could run.

import * as pixi from "pixi.js";

const [major = 0, minor = 0] = pixi.VERSION.split(".").map(Number);
if (major < 8 || (major === 8 && minor < 7)) {
  throw new Error(
    `hitkit/pixi needs Pixi 8.7 or later, and found ${pixi.VERSION}. Run \`npm install pixi.js@8\`, ` +
      "or keep this Pixi and import only hitkit, hitkit/canvas and hitkit/levels, which work beside any.",
  );
}

// One by one, so that a bundler can still drop the rest of Pixi.
export const BufferImageSource = pixi.BufferImageSource;
export const buildLine = pixi.buildLine;
export const CanvasSource = pixi.CanvasSource;
export type CanvasSource = pixi.CanvasSource;
export const DOMAdapter = pixi.DOMAdapter;
export const GraphicsContext = pixi.GraphicsContext;
export type GraphicsContext = pixi.GraphicsContext;
export const Particle = pixi.Particle;
export type Particle = pixi.Particle;
export const shapeBuilders = pixi.shapeBuilders;
export const triangulateWithHoles = pixi.triangulateWithHoles;
export const ViewContainer = pixi.ViewContainer;
