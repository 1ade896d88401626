// Starts the demo that the address names, with Pixi, the effects and the overlay.

import { init, World } from "hitkit";
import { DebugOverlay, HitSounds, ShakeContainer, Sparks } from "hitkit/pixi";
import { Application, Container } from "pixi.js";
import { type Demo, DEMOS } from "./demos.js";
import { claimDrags, Controls } from "./input.js";
import { find, showDemo, showFacts, showKey, showNotice } from "./page.js";

/** The overlay's marks. Each is shown only where the demo's key explains it. */
const MARKS = ["centers", "cells", "contacts", "paths", "hits"] as const;

async function play(demo: Demo): Promise<void> {
  // The view takes the shape of the room that it has, so that on a phone things stay large.
  const room = find("#screen").clientWidth;
  const height = Math.min(Math.max(innerHeight - 250, 300), 540);
  const width = Math.min(Math.max(Math.round((540 * room) / height), 480), 960);
  const resolution = Math.min((devicePixelRatio * room) / width, 2);
  const app = new Application();
  await Promise.all([
    init(),
    app.init({ width, height: 540, resolution, background: 0x0d1022 }),
  ]);
  app.canvas.style.maxWidth = `${(100 * width) / 540}svh`;
  find("#screen").prepend(app.canvas);
  showNotice(null);

  const input = new Controls();
  if (demo.action) input.listenToAction(find("#action"));
  if (demo.steers) {
    input.listenToSteering(find("#stick"));
    app.canvas.style.touchAction = "manipulation";
  } else {
    app.stage.eventMode = "static";
    app.stage.hitArea = app.screen;
    input.listenToPointer(app.stage);
    claimDrags(app.canvas);
  }

  const world = new World();
  const shaker = app.stage.addChild(new ShakeContainer());
  const space = shaker.addChild(new Container());
  const [sparks, sounds] = [new Sparks(), new HitSounds()];
  sounds.volume = 0.3;
  if (matchMedia("(prefers-reduced-motion)").matches) shaker.shake.maxOffset = 0;

  const overlay = app.stage.addChild(new DebugOverlay(world, space, app.screen));
  for (const mark of MARKS) overlay.settings.setShows(mark, mark in demo.key);
  find("#overlay").onclick = () => overlay.settings.toggle();
  showKey(demo, overlay.settings);

  const update = demo.start({
    world,
    space,
    screen: app.screen,
    input,
    overlay: overlay.settings,
    blast: (point, strength, looks) => {
      sparks.burst(point, { strength, ...looks });
      shaker.kick(strength / 2);
      sounds.play(strength);
    },
    fail: showNotice,
  });
  space.addChild(sparks);

  app.ticker.add(({ deltaMS, elapsedMS }) => {
    const dt = deltaMS / 1000;
    showFacts(update(dt));
    input.endFrame();
    sparks.update(dt);
    shaker.update(dt);
    overlay.update(elapsedMS / 1000);
    space.tint = overlay.settings.enabled ? 0x606070 : 0xffffff;
    find("#overlay").ariaPressed = String(overlay.settings.enabled);
  });
}

const query = new URLSearchParams(location.search);
const demo = DEMOS.find(({ name }) => query.has(name)) ?? DEMOS[0];
showDemo(demo);
addEventListener("error", ({ message }) => showNotice(message));
play(demo).catch(reportError);
