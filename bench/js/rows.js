// The JavaScript rows of the benchmark. `--list` names them, and a name measures one.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import * as scenes from "./scenes.js";

const [WARM_UP, ROUNDS, FRAMES] = [3, 11, 10];

/** Peers in `f32` may differ about pairs that are this close to touching. */
const SLACK = 1e-3;

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const rank = ({ times }, share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)];

function keys(pairs) {
  const found = new Set();
  for (let i = 0; i < pairs.length; i += 2) found.add([pairs[i], pairs[i + 1]].sort((a, b) => a - b).join());
  return found;
}

function compare(name, scene, ours, theirs) {
  for (const key of [...ours, ...theirs]) {
    if (ours.has(key) === theirs.has(key) || Math.abs(scene.gap(...key.split(",").map(Number))) < SLACK) continue;
    throw new Error(`hitkit and ${name} differ about the pair ${key}`);
  }
}

/** Each side has its own copy of the scene. They take turns, and their last frames of each turn are compared. */
async function race(kind, makeScene, peers, goal) {
  const makers = (await import("./sides.js"))[kind];
  const sides = ["hitkit", ...peers].map((name) => {
    const scene = makeScene();
    return { name, scene, frame: makers[name](scene), times: [] };
  });
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const side of sides) {
      let pairs;
      for (let frame = 0; frame < FRAMES; frame++) {
        side.scene.advance();
        const start = cpuSeconds();
        pairs = side.frame();
        if (round >= 0) side.times.push(cpuSeconds() - start);
      }
      side.found = keys(pairs);
      compare(side.name, side.scene, sides[0].found, side.found);
    }
  }
  const [ours, ...theirs] = sides;
  const medians = Object.fromEntries(theirs.map((side) => [side.name, rank(side, 0.5)]));
  return { hitkit: rank(ours, 0.5), slowest: rank(ours, 0.99), peers: medians, goal, hits: ours.found.size };
}

/** Pixels lie within their boxes, so with them hitkit must find some of the loop's pairs, and otherwise all. */
async function bound(isAnimated, goal) {
  const { scene, sides } = await import("./bound.js");
  const [ours, theirs] = Object.values(sides).map((make) => {
    const own = scene(isAnimated);
    return { advance: own.advance, ...make(own), times: [] };
  });
  for (let round = -4 * WARM_UP; round < 2 * ROUNDS; round++) {
    for (const side of [ours, theirs]) {
      for (let frame = 0; frame < 3 * FRAMES; frame++) {
        side.advance();
        const start = performance.now();
        side.frame();
        if (round >= 0) side.times.push((performance.now() - start) / 1000);
      }
    }
    const [found, boxes] = [ours.pairs(), new Set(theirs.pairs())];
    const isAlike = found.every((pair) => boxes.has(pair)) && found.length >= boxes.size * (isAnimated ? 0.25 : 1);
    if (!isAlike) throw new Error("hitkit and the double loop differ");
  }
  const peers = { "a double loop": rank(theirs, 0.5) };
  return { hitkit: rank(ours, 0.5), slowest: rank(ours, 0.99), peers, goal, hits: ours.pairs().length };
}

/** The sides' games drift apart, so each is held to the walls, and they must count about as many hits. */
async function room() {
  const TICKS = 300;
  const { scene, sides } = await import("./room.js");
  const [ours, theirs] = Object.values(sides).map((make) => {
    const own = scene();
    return { ...own, tick: make(own), times: [] };
  });
  for (let round = -4 * WARM_UP; round < 2 * ROUNDS; round++) {
    for (const side of [ours, theirs]) {
      for (let tick = 0; tick < TICKS; tick++) {
        side.advance();
        const start = performance.now();
        side.tick();
        if (round >= 0) side.times.push((performance.now() - start) / 1000);
      }
      if (side.anyInWall()) throw new Error("a walker is in a wall");
    }
  }
  // Sweeps find the grazes of walkers that the loops miss.
  const isAlike =
    Math.abs(ours.tally.walls / theirs.tally.walls - 1) < 0.1 && ours.tally.walkers >= theirs.tally.walkers;
  if (!isAlike) throw new Error(`hitkit and rbush differ: ${JSON.stringify([ours.tally, theirs.tally])}`);
  const peers = { rbush: rank(theirs, 0.5) };
  return { hitkit: rank(ours, 0.5), slowest: rank(ours, 0.99), peers, goal: { faster: 1 } };
}

async function move() {
  const [python, goal] = [process.env.HITKIT_PYTHON, { within: 1.5 }];
  if (!python) return { goal, skipped: "set HITKIT_PYTHON to a Python that has the package" };
  const { play } = await import("./move.js");
  const script = fileURLToPath(new URL("../python/move.py", import.meta.url));
  const [ours, theirs] = [{ times: [] }, { times: [] }];
  for (let round = 0; round < 5; round++) {
    const [node, other] = [play(), JSON.parse(execFileSync(python, [script], { encoding: "utf8" }))];
    if (String(node.position) !== String(other.position)) throw new Error("Node and Python differ");
    ours.times.push(node.seconds);
    theirs.times.push(other.seconds);
  }
  return { hitkit: rank(ours, 0.5), peers: { Python: rank(theirs, 0.5) }, goal };
}

function download() {
  const module = readFileSync(new URL("../../bindings/js/generated/core_bg.wasm", import.meta.url));
  const hitkit = gzipSync(module, { level: 9 }).length;
  return { unit: "bytes", hitkit, peers: { budget: 450_000 }, goal: { within: 1 }, note: "the core's wasm, gzipped" };
}

const swarm = () => scenes.swarm(10_000);

const ROWS = {
  "js/swarm/10k": () => race("swarm", swarm, ["rapier2d", "check2d"], { faster: 8 }),
  "js/swarm/grid": () => race("swarm", swarm, ["grid"], { faster: 1.5 }),
  "js/bullets": () => race("bullets", scenes.bullets, ["flatbush", "check2d"], { faster: 6 }),
  "js/bound/boxes": () => bound(false, { faster: 1 }),
  "js/bound/pixels": () => bound(true, { faster: 0.5 }),
  "js/move": move,
  "js/room": room,
  "js/download": download,
};

const name = process.argv[2];
if (name === "--list") {
  console.log(Object.keys(ROWS).join("\n"));
} else if (Object.hasOwn(ROWS, name)) {
  console.log(JSON.stringify(await ROWS[name]()));
} else {
  console.error("usage: rows.js --list | NAME");
  process.exitCode = 1;
}
