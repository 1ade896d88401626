// Clicks pass through clear pixels, to whatever lies behind.

import { Binder, hitAreaFrom } from "hitkit/pixi";
import { Graphics, Sprite } from "pixi.js";
import { type Demo, HEIGHT, type Stage, WIDTH } from "./stage.js";

export function picking({ world, space, onClick, paint }: Stage): Demo {
  const star = paint(new Graphics().star(100, 100, 5, 98, 42).fill(0xffd23e), 200, 200);
  const ring = paint(new Graphics().circle(100, 100, 98).fill(0x5aa0ff).circle(100, 100, 60).cut(), 200, 200);
  const sprites = [
    new Sprite({ label: "star", texture: star, x: WIDTH / 2 }),
    new Sprite({ label: "ring", texture: ring, x: WIDTH / 2, scale: { x: 1.3, y: 1 } }),
    new Sprite({ label: "left star", texture: star, x: 170, scale: { x: -1.4, y: 0.8 } }),
    new Sprite({ label: "right ring", texture: ring, x: WIDTH - 170, scale: { x: 0.7, y: 1.4 } }),
  ];
  const binder = new Binder(world, space);
  let picked: Sprite | undefined;
  for (const sprite of sprites) {
    sprite.anchor.set(0.5);
    sprite.y = HEIGHT / 2;
    sprite.eventMode = "static";
    sprite.cursor = "pointer";
    sprite.hitArea = hitAreaFrom(sprite);
    sprite.on("pointerdown", (event) => {
      picked = sprite;
      event.stopPropagation();
    });
    // Picking needs no world: this is for the overlay.
    binder.bind(space.addChild(sprite), { hitbox: "pixels", static: true });
  }
  onClick(() => (picked = undefined));

  return {
    help: "Click a shape, or through a hole in it.",
    update(dt) {
      for (const sprite of sprites) {
        if (sprite.x !== WIDTH / 2) sprite.rotation += dt / 2;
        sprite.tint = sprite === picked ? 0xff7070 : 0xffffff;
      }
      binder.push();
      return { picked: picked?.label ?? "nothing" };
    },
  };
}
