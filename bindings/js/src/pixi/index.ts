// hitkit/pixi: shapes from Pixi's objects, sprites bound to a world, and the overlay and effects on a stage.

import "./version.js";

export { paintDrawList } from "../canvas/paint.js";
export { Binder, type BindOptions, type Lead, type ParticleOptions } from "./binder.js";
export { cameraOf, DebugOverlay } from "./debug.js";
export { HitSounds, ShakeContainer, Sparks } from "./effects.js";
export { hitAreaFrom } from "./hit-area.js";
export type { Hitbox } from "./hitbox.js";
export { type PixiShape, shapeFrom } from "./shapes.js";
export { slice, type SliceOptions } from "./slices.js";
export { TerrainView, type TerrainOptions } from "./terrain.js";
export { maskFrom, type MaskOptions, pixelShapeFrom } from "./textures.js";
