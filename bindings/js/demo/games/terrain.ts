// Ground that is carved and painted, with balls that roll on what is left.

import { Mask, Shape, type Vec2 } from "hitkit";
import { Binder, TerrainView } from "hitkit/pixi";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";

const skyline = (x: number) => 270 + 55 * Math.sin(x / 72) + 16 * Math.sin(x / 30);

export function terrain({ world, space, screen, input, blast }: Stage): Update {
  const { width, height } = screen;
  const origin = { x: 0, y: 0 };
  world.gravity = { x: 0, y: 700 };
  space.addChild(art.dusk(width, height));

  // Any mask will do for the ground: `maskFrom(texture)` makes one of a picture.
  const outline = Array.from({ length: width + 1 }, (_, x) => [x, skyline(x)]).flat();
  const hills = Shape.polygon([...outline, width, height, 0, height]);
  const mask = Mask.fromShape(hills, origin, width, height);
  const ground = world.add(Shape.pixels(mask), origin, { static: true });
  const texture = art.soil(width, height, skyline);
  const view = space.addChild(new TerrainView(ground, { texture, color: 0xd9b38c }));
  const edge = Shape.polyline([0, -height, 0, height, width, height, width, -height]);
  world.add(edge, origin, { static: true });

  const binder = new Binder(world, space);
  for (let i = 0; i < 60; i++) {
    const ball = art.ball(((i + 1) * width) / 61, 30 + 24 * (i % 6), i / 60);
    binder.bind(space.addChild(ball), {
      hitbox: "circle",
      velocity: origin,
      restitution: 0.4,
      friction: 0.1,
    });
  }

  let [builds, dug, built] = [false, 0, 0];
  function stroke(from: Vec2, to: Vec2): void {
    const brush = Shape.capsule(from, to, 28);
    if (builds) {
      built += world.paint(ground, brush, origin).changed;
      return;
    }
    const { changed, dirty } = world.carve(ground, brush, origin);
    if (changed === 0) return;
    dug += changed;
    // Crumbs that the brush has cut off would hang in the air.
    world.cutLoose(ground, dirty, 400);
    blast(to, 0.2, { palette: [0x9a6a45, 0xd9b38c], gravity: world.gravity });
  }

  let previous: Vec2 | null = null;
  return (dt) => {
    if (input.actionBegan) builds = !builds;
    if (input.pointer) stroke(previous ?? input.pointer, input.pointer);
    previous = input.pointer;
    binder.step(dt);
    view.update();
    return { tool: builds ? "build" : "dig", "pixels dug": dug, built };
  };
}
