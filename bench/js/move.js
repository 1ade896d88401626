// One platformer move on tiles, as `bench/python/move.py` makes it.

import { init, Platformer, Shape, World } from "../../bindings/js/dist/index.js";

await init();

const [ROUNDS, MOVES] = [15, 4000];

export function play() {
  const world = new World();
  const rows = Array.from({ length: 10 }, (_, row) => Array(64).fill(Number(row >= 8)));
  world.add(Shape.tiles(rows, { x: 16, y: 16 }), { x: 0, y: 0 }, { static: true });
  const [hero, rules] = [world.add(Shape.rect(12, 24), { x: 40, y: 104 }), new Platformer({ snap: 4 })];
  const times = [];
  let moved;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (let i = 0; i < MOVES; i++) moved = world.move(hero, { x: i % 1000 < 501 ? 1.5 : -1.5, y: 0.4 }, rules);
    times.push((performance.now() - start) / 1000 / MOVES);
  }
  return { seconds: times.sort((a, b) => a - b)[ROUNDS >> 1], position: [moved.position.x, moved.position.y] };
}
