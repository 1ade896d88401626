// The demos' pictures. None knows of collision: a game of your own would use its own sprites.

export * from "./backdrops.js";
export * from "./horde.js";
export * from "./picking.js";
export * from "./platformer.js";
export * from "./shooter.js";
export * from "./terrain.js";
export * from "./worker.js";
