// Sparks, shake and the hit sound, on a Pixi stage and through Web Audio.

import { Container, ParticleContainer, Texture } from "pixi.js";
import * as check from "../check.js";
import { type BurstOptions, HitSound, Particles, Shake } from "../effects.js";
import type { Vec2 } from "../values.js";
import { BufferImageSource, Particle } from "./version.js";

const DISC_RADIUS = 16;

let disc: Texture | undefined;

function discTexture(): Texture {
  if (disc && !disc.destroyed) return disc;
  const side = 2 * DISC_RADIUS;
  const resource = Uint8Array.from({ length: 4 * side * side }, (_, byte) => {
    const [x, y] = [(byte >> 2) % side, Math.floor((byte >> 2) / side)];
    const inside = DISC_RADIUS - Math.hypot(x + 0.5 - DISC_RADIUS, y + 0.5 - DISC_RADIUS);
    return 255 * Math.min(Math.max(inside, 0), 1);
  });
  const source = new BufferImageSource({
    resource,
    width: side,
    height: side,
    format: "rgba8unorm",
    alphaMode: "premultiplied-alpha",
  });
  return (disc = new Texture({ source }));
}

/** Draws a pool of particles. Add it to the container whose coordinates are the world's. */
export class Sparks extends Container {
  /** The pool that it draws. */
  readonly particles: Particles;
  readonly #spare: Particle[] = [];
  readonly #discs = new ParticleContainer({
    texture: discTexture(),
    dynamicProperties: { position: true, vertex: true, color: true },
  });

  constructor(options?: ConstructorParameters<typeof Particles>[0]) {
    super();
    this.particles = new Particles(options);
    this.addChild(this.#discs);
  }

  /** Starts sparks at a point, and gives how many. */
  burst(point: Vec2, options?: BurstOptions): number {
    return this.particles.burst(point, options);
  }

  /** Lets `dt` seconds pass. */
  update(dt: number): void {
    this.particles.update(dt);
    const shown = this.#discs.particleChildren;
    shown.length = 0;
    for (const { position, radius, color, alpha } of this.particles) {
      const spark = (this.#spare[shown.length] ??= new Particle({
        texture: discTexture(),
        anchorX: 0.5,
        anchorY: 0.5,
      }));
      spark.x = position.x;
      spark.y = position.y;
      spark.scaleX = spark.scaleY = radius / DISC_RADIUS;
      spark.tint = color;
      spark.alpha = alpha;
      shown.push(spark);
    }
    this.#discs.update();
  }
}

/** Shakes what is in it. Put it between the stage and the camera's container: it sets its own position. */
export class ShakeContainer extends Container {
  /** Its settings and its offset. */
  readonly shake = new Shake();

  /** Jolts it with a strength from 0 to 1. */
  kick(strength: number): void {
    this.shake.kick(strength);
  }

  /** Lets `dt` seconds pass. */
  update(dt: number): void {
    this.shake.update(dt);
    this.position.copyFrom(this.shake.offset);
  }
}

const STRENGTHS = 8;

/** A hail of hits should not sound as one loud one. */
const MIN_INTERVAL = 0.03;

/** Plays the hit sound through Web Audio. A browser stays silent until the player has pressed a key or clicked. */
export class HitSounds {
  /** From 0 to 1. */
  volume = 1;
  readonly #buffers: AudioBuffer[] = [];
  #context: BaseAudioContext | undefined;
  #lastPlayed = -Infinity;

  /** @param context The game's own, if it has one. */
  constructor(context?: BaseAudioContext) {
    this.#context = context;
  }

  /** Plays a hit with a strength from 0 to 1, and gives whether it was started. */
  play(strength: number): boolean {
    const buffer = this.#buffer(strength);
    const activation = (navigator as Partial<Navigator>).userActivation;
    if (!this.#context && activation?.hasBeenActive === false) return false;
    const context = (this.#context ??= new AudioContext());
    if (context instanceof AudioContext && context.state === "suspended") void context.resume();
    if (context.currentTime - this.#lastPlayed < MIN_INTERVAL) return false;
    this.#lastPlayed = context.currentTime;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: this.volume })).connect(context.destination);
    source.start();
    return true;
  }

  #buffer(strength: number): AudioBuffer {
    if (!(check.number("strength", strength) >= 0 && strength <= 1))
      throw check.wrong("strength", "from 0 to 1", strength);
    const level = Math.round(strength * (STRENGTHS - 1));
    if (!this.#buffers[level]) {
      const sound = new HitSound(level / (STRENGTHS - 1), level);
      const samples = Float32Array.from(sound.samples(), (sample) => sample / 32768);
      this.#buffers[level] = new AudioBuffer({ length: samples.length, sampleRate: HitSound.SAMPLE_RATE });
      this.#buffers[level].copyToChannel(samples, 0);
    }
    return this.#buffers[level];
  }
}
