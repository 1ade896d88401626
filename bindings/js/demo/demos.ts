// The list of demos, with what the page says of each.

import type { OverlayPart } from "hitkit";
import { horde } from "./games/horde.js";
import { picking } from "./games/picking.js";
import { platformer } from "./games/platformer.js";
import { shooter } from "./games/shooter.js";
import { terrain } from "./games/terrain.js";
import { worker } from "./games/worker.js";
import type { Stage, Update } from "./stage.js";

export interface Demo {
  /** In the address, and that of its file in `games`. */
  name: string;
  title: string;
  about: string;
  help: { keys: string; touch: string };
  /** Whether it is steered. If not, it is played by the pointer. */
  steers: boolean;
  /** The label of the round button, if it has one. */
  action?: string;
  /** What the overlay's parts are in this demo. The others are switched off. */
  key: Partial<Record<OverlayPart, string>>;
  /** Its other files in `games`. */
  files?: string[];
  start: (stage: Stage) => Update;
}

export const DEMOS: [Demo, ...Demo[]] = [
  {
    name: "horde",
    title: "A sword that misses nothing",
    about:
      "Hundreds of slimes are bodies that shove each other and squeeze round the pillars. " +
      "The sword's turn is swept, so it cuts all that is in its arc, at any frame rate.",
    help: {
      keys: "Arrows or WASD walk. Hold Space to swing.",
      touch: "The stick walks. Hold Swing to fight.",
    },
    steers: true,
    action: "Swing",
    key: {
      circles: "The hero, slimes and pillars",
      rects: "Walls",
      damage: "The sword, as it swings",
      triggers: "Where slimes can bite",
      paths: "Paths and arcs, as swept",
      hits: "Hits and new contacts",
    },
    start: horde,
  },
  {
    name: "platformer",
    title: "A hero who never snags",
    about:
      "One call moves the hero over seams, up slopes, through one-way planks and onto a lift. " +
      "The whole level is one collider. Can you reach every coin?",
    help: {
      keys: "Arrows or WASD run. Space jumps, and Down drops through a plank.",
      touch: "The stick runs. Down drops through a plank.",
    },
    steers: true,
    action: "Jump",
    key: {
      tiles: "The level's tiles",
      rects: "The hero and the lift",
      circles: "Coins",
      triggers: "Triggers, which block nothing",
      one_ways: "The side that blocks",
      contacts: "Contacts, with their normals",
    },
    start: platformer,
  },
  {
    name: "shooter",
    title: "20,000 bullets, each one swept",
    about:
      "The bullets are one batch, with no object for each hit. " +
      "The rocks collide by their pixels as they turn, so they cast true shadows in the fire.",
    help: {
      keys: "Arrows or WASD fly. Hold Space to focus the fire.",
      touch: "The stick flies. Hold Focus for a beam.",
    },
    steers: true,
    action: "Focus",
    key: {
      masks: "Rocks and ship, by pixel",
      circles: "Bullets",
    },
    start: shooter,
  },
  {
    name: "terrain",
    title: "Ground that you can dig",
    about:
      "The hills are one mask of pixels, to carve and to paint. " +
      "Balls roll on what is left as on a smooth slope, and fall asleep when they come to rest.",
    help: {
      keys: "Drag to dig. Space swaps between digging and building.",
      touch: "Drag on the hills.",
    },
    steers: false,
    action: "Dig or build",
    key: {
      masks: "The ground's pixels",
      circles: "Balls",
      sleepers: "Balls that are asleep",
      polygons: "The edge of the world",
    },
    start: terrain,
  },
  {
    name: "picking",
    title: "Clicks that go through holes",
    about:
      "One line gives a sprite a hit area of its solid pixels, however it is turned or scaled. " +
      "Overlaps are counted by the pixel too, and not by the box.",
    help: {
      keys: "Drag a shape. Try the star, through the ring.",
      touch: "Drag a shape. Try the star, through the ring.",
    },
    steers: false,
    key: { masks: "The edge of the solid pixels" },
    start: picking,
  },
  {
    name: "worker",
    title: "A world in a worker",
    about:
      "These balls are stepped on another thread, and their positions come to the page without a copy. " +
      "The worker paints the overlay too.",
    help: {
      keys: "Press or drag to scatter the balls.",
      touch: "Press or drag to scatter the balls.",
    },
    steers: false,
    key: {
      circles: "Balls and the paddle",
      polygons: "The tank",
      sleepers: "Balls that are asleep",
    },
    files: ["simulation"],
    start: worker,
  },
];
