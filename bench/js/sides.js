// Each library's way of doing a frame: new positions in, and every overlapping pair out as flat indices.

import rapier from "@dimforge/rapier2d-simd-compat";
import * as check2d from "check2d";
import Flatbush from "flatbush";
import { init, Shape, World } from "../../bindings/js/dist/index.js";

await Promise.all([init(), rapier.init()]);

export const swarm = {
  hitkit({ xy, radii }) {
    const batch = new World().addMany(
      Array.from(radii, (radius) => Shape.circle(radius)),
      xy,
    );
    return () => {
      batch.setPositions(xy);
      return batch.pairs();
    };
  },

  rapier2d({ xy, radii }) {
    const { ActiveCollisionTypes, ActiveEvents, ColliderDesc, EventQueue, World } = rapier;
    const [world, queue, touching] = [new World({ x: 0, y: 0 }), new EventQueue(true), new Map()];
    const colliders = Array.from(radii, (radius) => {
      const sensor = ColliderDesc.ball(radius).setSensor(true).setActiveEvents(ActiveEvents.COLLISION_EVENTS);
      return world.createCollider(sensor.setActiveCollisionTypes(ActiveCollisionTypes.FIXED_FIXED));
    });
    const [indices, to] = [new Map(colliders.map((collider, index) => [collider.handle, index])), { x: 0, y: 0 }];
    return () => {
      for (let i = 0; i < colliders.length; i++) {
        to.x = xy[2 * i];
        to.y = xy[2 * i + 1];
        colliders[i].setTranslation(to);
      }
      world.step(queue);
      queue.drainCollisionEvents((first, second, began) => {
        const [a, b] = [indices.get(first), indices.get(second)];
        const key = Math.min(a, b) * colliders.length + Math.max(a, b);
        if (began) touching.set(key, [a, b]);
        else touching.delete(key);
      });
      const pairs = [];
      for (const [a, b] of touching.values()) pairs.push(a, b);
      return pairs;
    };
  },

  check2d({ xy, radii }) {
    const system = new check2d.System();
    const bodies = Array.from(radii, (radius, index) => system.createCircle({}, radius, { userData: index }));
    return () => {
      bodies.forEach((body, i) => body.setPosition(xy[2 * i], xy[2 * i + 1], false));
      system.update();
      const pairs = [];
      system.checkAll(({ a, b }) => void (a.userData < b.userData && pairs.push(a.userData, b.userData)));
      return pairs;
    };
  },

  /** Written for this one scene: a counting sort into cells, and two runs of neighbours for each circle. */
  grid({ count, xy, radii, side }) {
    const [cell, columns] = [12, Math.ceil(side / 12) + 3];
    const [starts, keys, order] = [columns * columns + 2, count, count].map((length) => new Int32Array(length));
    const [[xs, ys, rs], pairs] = [[0, 1, 2].map(() => new Float64Array(count)), new Int32Array(8 * count)];
    return () => {
      starts.fill(0);
      for (let i = 0; i < count; i++) {
        keys[i] = ((xy[2 * i + 1] / cell) | 0) * columns + ((xy[2 * i] / cell) | 0) + 1;
        starts[keys[i] + 2]++;
      }
      for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
      for (let i = 0; i < count; i++) {
        const at = starts[keys[i] + 1]++;
        order[at] = i;
        xs[at] = xy[2 * i];
        ys[at] = xy[2 * i + 1];
        rs[at] = radii[i];
      }
      let length = 0;
      for (let a = 0; a < count; a++) {
        const key = keys[order[a]];
        for (let run = 0; run < 2; run++) {
          const end = starts[key + run * columns + 2];
          for (let b = run ? starts[key + columns - 1] : a + 1; b < end; b++) {
            const x = xs[a] - xs[b];
            const y = ys[a] - ys[b];
            const reach = rs[a] + rs[b];
            if (x * x + y * y >= reach * reach) continue;
            pairs[length++] = order[a];
            pairs[length++] = order[b];
          }
        }
      }
      return pairs.subarray(0, length);
    };
  },
};

export const bullets = {
  hitkit({ shots, enemies, radius, side }) {
    const world = new World();
    const fired = world.addMany(Shape.circle(radius), shots.xy, { role: "damage", layer: "bullet" });
    const targets = world.addMany(Shape.rect(side, side), enemies.xy, { layer: "enemy" });
    world.setCollides("enemy", "enemy", false);
    return () => {
      fired.setPositions(shots.xy);
      targets.setPositions(enemies.xy);
      const pairs = fired.pairs(targets);
      for (let i = 1; i < pairs.length; i += 2) pairs[i] += shots.count;
      return pairs;
    };
  },

  /** It cannot be updated, so the smaller set is indexed afresh. */
  flatbush({ shots, enemies, radius, side }) {
    return () => {
      const [index, pairs] = [new Flatbush(enemies.count, 8), []];
      for (let i = 0; i < enemies.xy.length; i += 2) {
        index.add(enemies.xy[i], enemies.xy[i + 1], enemies.xy[i] + side, enemies.xy[i + 1] + side);
      }
      index.finish();
      let shot, x, y;
      const visit = (enemy, left, top, right, bottom) => {
        const dx = x - Math.min(Math.max(x, left), right);
        const dy = y - Math.min(Math.max(y, top), bottom);
        if (dx * dx + dy * dy < radius * radius) pairs.push(shot, shots.count + enemy);
      };
      for (shot = 0; shot < shots.count; shot++) {
        x = shots.xy[2 * shot];
        y = shots.xy[2 * shot + 1];
        index.search(x - radius, y - radius, x + radius, y + radius, visit);
      }
      return pairs;
    };
  },

  check2d({ shots, enemies, radius, side }) {
    const system = new check2d.System();
    const boxes = Array.from({ length: enemies.count }, (_, i) =>
      system.createBox({}, side, side, { userData: shots.count + i }),
    );
    // Bullets stay out of the tree, and only ask it.
    const circles = Array.from({ length: shots.count }, (_, userData) => new check2d.Circle({}, radius, { userData }));
    return () => {
      boxes.forEach((box, i) => box.setPosition(enemies.xy[2 * i], enemies.xy[2 * i + 1], false));
      system.update();
      const pairs = [];
      const visit = ({ a, b }) => void pairs.push(a.userData, b.userData);
      circles.forEach((circle, i) => {
        circle.setPosition(shots.xy[2 * i], shots.xy[2 * i + 1], false);
        Object.assign(circle, (circle.bbox = circle.getAABBAsBBox()));
        system.checkOne(circle, visit);
      });
      return pairs;
    };
  },
};
