// The page around the demos: the canvas, input, effects and the F3 overlay.

import { init, World } from "hitkit";
import { DebugOverlay, HitSounds, ShakeContainer, Sparks } from "hitkit/pixi";
import { Application, Container, Rectangle, Texture } from "pixi.js";
import { picking } from "./picking.js";
import { platformer } from "./platformer.js";
import { shooter } from "./shooter.js";
import { type Demo, HEIGHT, type Stage, WIDTH } from "./stage.js";
import { terrain } from "./terrain.js";
import { worker } from "./worker.js";

const DEMOS = new Map<string, (stage: Stage) => Demo>(
  Object.entries({ shooter, platformer, terrain, picking, worker }),
);

function listenToKeys(): Stage["held"] {
  const down = new Set<string>();
  addEventListener("keydown", (event) => {
    down.add(event.code);
    if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => down.delete(event.code));
  addEventListener("blur", () => down.clear());
  return (...codes) => codes.some((code) => down.has(code));
}

async function main(): Promise<void> {
  const app = new Application();
  await Promise.all([init(), app.init({ width: WIDTH, height: HEIGHT, background: 0x141a2e })]);
  document.querySelector("main")!.append(app.canvas);

  const [world, space, shaker, sparks, sounds] = [
    new World(),
    new Container(),
    new ShakeContainer(),
    new Sparks(),
    new HitSounds(),
  ];
  const overlay = new DebugOverlay(world, space, app.screen);
  shaker.addChild(space);
  app.stage.addChild(shaker, overlay);
  app.stage.eventMode = "static";
  app.stage.hitArea = app.screen;

  const name = DEMOS.has(location.search.slice(1)) ? location.search.slice(1) : "shooter";
  document.querySelector(`a[href="?${name}"]`)!.ariaCurrent = "page";
  const demo = DEMOS.get(name)!({
    world,
    space,
    held: listenToKeys(),
    onClick: (handle) => app.stage.on("pointerdown", (event) => handle(space.toLocal(event.global), event.shiftKey)),
    paint: (target, width, height) => {
      const frame = new Rectangle(0, 0, width, height);
      return Texture.from(app.renderer.extract.canvas({ target, frame, antialias: true }) as HTMLCanvasElement);
    },
    blast: (point, strength) => {
      sparks.burst(point, { strength, count: [10, 30] });
      shaker.kick(strength / 2);
      sounds.play(strength);
    },
  });
  space.addChild(sparks);
  overlay.settings.near = demo.near ?? null;
  document.querySelector("#help")!.textContent = `${demo.help} F3 shows what collides.`;

  const status = document.querySelector<HTMLElement>("#status")!;
  app.ticker.add(({ deltaMS, elapsedMS }) => {
    const dt = deltaMS / 1000;
    const facts = { ...demo.update(dt), overlay: overlay.settings.enabled };
    sparks.update(dt);
    shaker.update(dt);
    overlay.update(elapsedMS / 1000);
    status.textContent = Object.entries(facts)
      .map((fact) => fact.join(" "))
      .join(" · ");
    status.dataset.facts = JSON.stringify(facts);
  });
}

main().catch((error: unknown) => {
  document.querySelector("#status")!.textContent = String(error);
  throw error;
});
