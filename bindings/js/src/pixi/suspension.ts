// Disabling a collider while its container covers nothing. What the game sets meanwhile has the last word.

import type { Collider } from "../collider.js";

/** @internal */
export function suspend(collider: Collider): void {
  if (!collider.alive || !collider.enabled) return;
  collider.enabled = false;
  collider.world.roster.suspended.add(collider);
}

/** @internal */
export function resume(collider: Collider): void {
  if (collider.world.roster.suspended.has(collider) && collider.alive) collider.enabled = true;
}
