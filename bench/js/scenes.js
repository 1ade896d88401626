// Seeded scenes. In a pair of `bullets`, the bullets are numbered first and the enemies after them.

export function random(seed) {
  return (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
}

function crowd(between, count, size, slowest, fastest) {
  const [xy, velocities] = [new Float64Array(2 * count), new Float64Array(2 * count)];
  for (let i = 0; i < count; i++) {
    const [speed, angle] = [between(slowest, fastest), between(0, 2 * Math.PI)];
    xy.set([between(0, size[0]), between(0, size[1])], 2 * i);
    velocities.set([speed * Math.cos(angle), speed * Math.sin(angle)], 2 * i);
  }
  const advance = () => {
    for (let i = 0; i < xy.length; i++) {
      const next = xy[i] + velocities[i];
      if (next < 0 || next > size[i % 2]) velocities[i] = -velocities[i];
      xy[i] += velocities[i];
    }
  };
  return { count, xy, advance };
}

export function swarm(count) {
  const [between, side] = [random(12345), 24 * Math.sqrt(count)];
  const circles = crowd(between, count, [side, side], 0, 2);
  const [{ xy }, radii] = [circles, Float32Array.from({ length: count }, () => between(2, 6))];
  const gap = (a, b) => Math.hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1]) - radii[a] - radii[b];
  return { ...circles, side, radii, gap };
}

export function bullets() {
  const [between, field, radius, side] = [random(54321), [4000, 3000], 2, 48];
  const [shots, enemies] = [crowd(between, 20_000, field, 8, 8), crowd(between, 500, field, 0, 2)];
  const outside = (at, corner) => at - Math.min(Math.max(at, corner), corner + side);
  const gap = (a, b) =>
    Math.hypot(...[0, 1].map((i) => outside(shots.xy[2 * a + i], enemies.xy[2 * (b - shots.count) + i]))) - radius;
  const advance = () => [shots, enemies].forEach((it) => it.advance());
  return { shots, enemies, radius, side, gap, advance };
}
