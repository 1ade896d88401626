// 20,000 swept bullets, as one batch, against rocks and a ship that collide by their pixels.

import { EVENT_KINDS, Shape } from "hitkit";
import { Binder } from "hitkit/pixi";
import { Graphics, Particle, ParticleContainer, Sprite } from "pixi.js";
import { type Demo, HEIGHT, type Stage, WIDTH } from "./stage.js";

const [BULLETS, BULLET_SPEED, SHIP_SPEED, ROCK_LIFE] = [20_000, 420, 320, 2500];

export function shooter({ world, space, held, paint, blast }: Stage): Demo {
  const binder = new Binder(world, space);
  const hull = new Graphics().poly([20, 0, 40, 40, 20, 30, 0, 40]).fill(0xe8f0ff).circle(20, 20, 4).fill(0x3a7bff);
  const ship = new Sprite({ texture: paint(hull, 40, 40), anchor: 0.5, x: WIDTH / 2, y: HEIGHT - 50 });
  const owner = binder.bind(ship, { hitbox: "pixels" });

  const stone = paint(new Graphics().star(32, 32, 7, 31, 19).fill(0xc08a5c).circle(26, 28, 6).fill(0x8a5f3c), 64, 64);
  const rocks = Array.from({ length: 12 }, (_, i) => {
    const sprite = new Sprite({ texture: stone, anchor: 0.5, x: 50 + 78 * i, y: 60 + ((i * 97) % 220) });
    sprite.scale.set(0.7 + (i % 4) * 0.2);
    return binder.bind(sprite, { hitbox: "pixels", layer: "rock", data: { sprite, life: ROCK_LIFE } }).data as Rock;
  });

  const dot = paint(new Graphics().circle(2, 2, 1.5).fill(0x58e0ff), 4, 4);
  const particles = Array.from(
    { length: BULLETS },
    () => new Particle({ texture: dot, anchorX: 0.5, anchorY: 0.5, alpha: 0.6 }),
  );
  const cloud = new ParticleContainer({ texture: dot, particles });
  cloud.update();
  space.addChild(cloud, ship, ...rocks.map((rock) => rock.sprite));
  const bullets = binder.bindParticles(cloud, Shape.circle(1.5), { role: "damage", owner, lead: "world" });

  const [xy, velocities] = [new Float64Array(2 * BULLETS), new Float64Array(2 * BULLETS)];
  /** Fires a bullet again from the ship, as though that had been `seconds` ago. */
  function fire(index: number, seconds: number): void {
    const angle = (Math.random() - 0.5) * (held("Space") ? 0.15 : 2.6);
    const [x, y] = [BULLET_SPEED * Math.sin(angle), -BULLET_SPEED * Math.cos(angle)];
    velocities.set([x, y], 2 * index);
    xy.set([ship.x + x * seconds, ship.y - 20 + y * seconds], 2 * index);
  }
  for (let i = 0; i < BULLETS; i++) fire(i, 1.2 * Math.random());

  let [hits, score] = [0, 0];
  return {
    help: "Arrows fly. Space narrows the fire.",
    near: [binder.colliderOf(rocks[2]!.sprite)!, 60],
    update(dt) {
      const steer = (less: string, more: string) => SHIP_SPEED * dt * (Number(held(more)) - Number(held(less)));
      ship.x = Math.min(Math.max(ship.x + steer("ArrowLeft", "ArrowRight"), 20), WIDTH - 20);
      ship.y = Math.min(Math.max(ship.y + steer("ArrowUp", "ArrowDown"), 20), HEIGHT - 20);
      for (const rock of rocks) {
        rock.sprite.rotation += dt / rock.sprite.scale.x;
        rock.sprite.y += 25 * dt;
        if (rock.life <= 0) {
          blast(rock.sprite, 0.6);
          score++;
        } else if (rock.sprite.y < HEIGHT + 50) {
          continue;
        }
        rock.life = ROCK_LIFE;
        rock.sprite.position.set(WIDTH * Math.random(), 0);
        binder.teleport(rock.sprite);
      }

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
      for (let i = 0; i < BULLETS; i++) {
        if (xy[2 * i]! < 0 || xy[2 * i]! > WIDTH || xy[2 * i + 1]! < 0) fire(i, dt * Math.random());
      }
      return { bullets: bullets.length, hits, score, x: Math.round(ship.x) };
    },
  };
}

interface Rock {
  sprite: Sprite;
  life: number;
}
