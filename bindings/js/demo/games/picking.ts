// Clicks pass through clear pixels, to whatever lies behind.

import { Binder, hitAreaFrom } from "hitkit/pixi";
import type { Sprite } from "pixi.js";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";

export function picking({ world, space, screen, input, overlay }: Stage): Update {
  const [x, y] = [screen.width / 2, screen.height / 2];
  const paper = space.addChild(art.graphPaper(screen.width, screen.height));
  paper.eventMode = "static";
  paper.on("pointerdown", () => (picked = null));
  const gears = [art.gear(x * 0.42, 105, 1), art.gear(x * 1.58, 430, 1.15)];
  const moons = [art.moon(x * 1.6, 110, 1), art.moon(x * 0.4, 430, -1)];
  const sprites = [...gears, ...moons, art.star(x, y), art.ring(x, y)];

  overlay.fillOpacity = 0;
  const binder = new Binder(world, space);
  let picked: Sprite | null = null;
  let grip = { x: 0, y: 0 };
  for (const sprite of sprites) {
    // This is all that picking takes. It follows the sprite's texture and anchor.
    sprite.hitArea = hitAreaFrom(sprite);
    sprite.eventMode = "static";
    sprite.cursor = "grab";
    sprite.on("pointerdown", ({ global }) => {
      picked = sprite;
      grip = { x: sprite.x - global.x, y: sprite.y - global.y };
    });
    // The world is needed only to find which of them overlap.
    binder.bind(space.addChild(sprite), { hitbox: "pixels" });
  }

  return (dt) => {
    for (const gear of gears) gear.rotation += dt / 2;
    if (picked && input.pointer && screen.contains(input.pointer.x, input.pointer.y)) {
      picked.position.set(input.pointer.x + grip.x, input.pointer.y + grip.y);
    }
    binder.step(dt);

    const pairs = world.pairs();
    const lit = new Set(pairs.flat().map((collider) => collider.data as Sprite));
    for (const sprite of sprites) sprite.blendMode = lit.has(sprite) ? "add" : "normal";
    return { picked: picked?.label ?? "nothing", overlaps: pairs.length };
  };
}
