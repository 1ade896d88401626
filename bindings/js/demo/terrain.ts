// Ground that is carved and painted, with balls that bounce on what is left.

import { Mask, Shape } from "hitkit";
import { Binder, TerrainView } from "hitkit/pixi";
import { Graphics } from "pixi.js";
import { type Demo, HEIGHT, type Stage, WIDTH } from "./stage.js";

export function terrain({ world, space, onClick, paint, blast }: Stage): Demo {
  const skyline = Array.from({ length: WIDTH / 8 + 1 }, (_, i) => [
    8 * i,
    300 + 55 * Math.sin(i / 9) + 18 * Math.sin(i / 3.7),
  ]);
  const hills = Shape.polygon([...skyline.flat(), WIDTH, HEIGHT, 0, HEIGHT]);
  const origin = { x: 0, y: 0 };
  const ground = world.add(Shape.pixels(Mask.fromShape(hills, origin, WIDTH, HEIGHT)), origin, { static: true });
  const soil = new Graphics()
    .rect(0, 0, 48, 48)
    .fill(0x7a5638)
    .rect(0, 30, 48, 6)
    .circle(12, 12, 4)
    .circle(36, 20, 3)
    .fill(0x5f4029);
  const view = space.addChild(new TerrainView(ground, { texture: paint(soil, 48, 48) }));
  world.add(Shape.polyline([0, -HEIGHT, 0, HEIGHT, WIDTH, HEIGHT, WIDTH, -HEIGHT]), origin, { static: true });
  world.gravity = { x: 0, y: 700 };

  const binder = new Binder(world, space);
  for (let i = 0; i < 16; i++) {
    const ball = space.addChild(new Graphics({ x: 40 + 58 * i, y: 60 + 20 * (i % 5) }).circle(0, 0, 9).fill(0x7ee08a));
    binder.bind(ball, { hitbox: "circle", velocity: origin, restitution: 0.5, friction: 0.2 });
  }

  const brush = Shape.circle(40);
  let [carved, painted] = [0, 0];
  onClick((point, shift) => {
    if (shift) {
      painted += world.paint(ground, brush, point).changed;
      return;
    }
    const { changed, dirty } = world.carve(ground, brush, point);
    for (const crumb of world.cutLoose(ground, dirty, 400)) blast(crumb.offset, 0.1);
    carved += changed;
    blast(point, 0.7);
  });

  return {
    help: "A click digs, and with Shift builds.",
    update(dt) {
      binder.step(dt);
      view.update();
      return { carved, painted };
    },
  };
}
