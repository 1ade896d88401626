// 20,000 swept bullets, as one batch, against rocks that collide by their pixels.

import { EVENT_KINDS, Shape } from "hitkit";
import { Binder } from "hitkit/pixi";
import type { Sprite } from "pixi.js";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";

const [BULLETS, STREAMS, BULLET_SPEED, SHIP_SPEED] = [20_000, 25, 420, 320];
const ROCK_LIFE = 6000;

interface Rock {
  sprite: Sprite;
  life: number;
}

const clamp = (value: number, most: number) => Math.min(Math.max(value, 20), most - 20);

export function shooter({ world, space, screen, input, overlay, blast }: Stage): Update {
  const { width, height } = screen;
  const binder = new Binder(world, space);
  space.addChild(art.stars(width, height));
  const cloud = space.addChild(art.bullets(BULLETS));
  const colors = art.rainbow(STREAMS);
  const ship = space.addChild(art.ship(width / 2, height - 50));
  const owner = binder.bind(ship, { hitbox: "pixels" });
  // Thin outlines alone, or the overlay of so many bullets would be a blur.
  [overlay.lineWidth, overlay.fillOpacity] = [1, 0];

  const rocks = Array.from({ length: Math.floor(width / 70) }, (_, i): Rock => {
    const sprite = space.addChild(art.rock(45 + 70 * i, 50 + ((i * 97) % 220), i));
    const rock = { sprite, life: ROCK_LIFE };
    binder.bind(sprite, { hitbox: "pixels", data: rock });
    return rock;
  });

  const xy = new Float64Array(2 * BULLETS);
  const velocities = new Float64Array(2 * BULLETS);
  const bullets = world.addMany(Shape.circle(1), xy, { role: "damage", owner });
  let [time, spread, hits, destroyed] = [0, 2.2, 0, 0];

  /** Fires a bullet again from the ship, as though that had been `ago` seconds ago. */
  function fire(index: number, ago: number): void {
    const stream = Math.floor(STREAMS * Math.random());
    cloud.particleChildren[index]!.color = colors[stream]!;
    const across = (stream + 0.4 * Math.random()) / STREAMS - 0.5;
    const angle = spread * (across + 0.05 * Math.sin(5 * (time - ago)));
    const [x, y] = [BULLET_SPEED * Math.sin(angle), -BULLET_SPEED * Math.cos(angle)];
    velocities.set([x, y], 2 * index);
    xy.set([ship.x + x * ago, ship.y - 22 + y * ago], 2 * index);
  }
  for (let i = 0; i < BULLETS; i++) fire(i, 1.2 * Math.random());

  function drift(rock: Rock, dt: number): void {
    const { sprite } = rock;
    sprite.rotation += (0.6 * dt) / sprite.scale.x;
    sprite.y += 55 * dt;
    sprite.tint = art.heat(1 - rock.life / ROCK_LIFE);
    if (rock.life <= 0) {
      blast(sprite, 0.6, { count: 40 });
      destroyed++;
    } else if (sprite.y < height + 60) {
      return;
    }
    rock.life = ROCK_LIFE;
    sprite.position.set(width * Math.random(), -60);
    binder.teleport(sprite);
  }

  return (dt) => {
    time += dt;
    spread += ((input.action ? 0.2 : 2.2) - spread) * Math.min(10 * dt, 1);
    ship.x = clamp(ship.x + SHIP_SPEED * dt * input.x, width);
    ship.y = clamp(ship.y + SHIP_SPEED * dt * input.y, height);
    for (const rock of rocks) drift(rock, dt);

    // A batch crosses into the core once a call, and its events are typed arrays.
    bullets.setPositions(xy);
    bullets.setVelocities(velocities);
    const events = binder.stepArrays(dt);
    bullets.positions(xy);
    for (let i = 0; i < events.length; i++) {
      if (EVENT_KINDS[events.kind[i]!] !== "hit") continue;
      (world.collider(events.b[i]!)!.data as Rock).life--;
      hits++;
      fire(events.aMember[i]!, dt * Math.random());
    }
    cloud.particleChildren.forEach((dot, i) => {
      if (!screen.contains(xy[2 * i]!, xy[2 * i + 1]!)) fire(i, dt * Math.random());
      dot.x = xy[2 * i]!;
      dot.y = xy[2 * i + 1]!;
    });
    return { bullets: bullets.length, "rocks broken": destroyed, hits };
  };
}
