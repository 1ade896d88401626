// The page's half of a world that is stepped in a worker: it only asks and draws.

import { ImageSource, Sprite, Texture } from "pixi.js";
import * as art from "../art/index.js";
import type { Stage, Update } from "../stage.js";
import type { Answer, Question } from "./simulation.js";

export function worker({ space, screen, input, overlay, fail }: Stage): Update {
  const { width, height } = screen;
  space.addChild(art.graphPaper(width, height));
  const balls = space.addChild(art.ballPit());
  const paddle = space.addChild(art.paddle());

  // The page's own world is empty, so its overlay gives way to the worker's picture.
  const picture = space.parent!.addChild(new Sprite({ label: "overlay" }));
  overlay.setShows("hud", false);

  const simulation = new Worker(new URL("./simulation.ts", import.meta.url), {
    type: "module",
  });
  // A script that cannot be fetched gives an event with no message.
  simulation.onerror = (event) => {
    event.preventDefault();
    fail(`The worker failed: ${event.message ?? "its script could not be loaded."}`);
  };

  // It speaks first, since a question sent while it loads would be lost.
  let [isBusy, steps, waited] = [true, 0, 0];
  let kick: Question["kick"] = null;
  simulation.onmessage = ({ data }: MessageEvent<Answer | "ready">) => {
    isBusy = false;
    if (data === "ready") return;
    steps = data.steps;
    balls.show(data.xy);
    paddle.position.copyFrom(data.paddle);
    paddle.rotation = data.paddle.angle;
    showOverlay(data.overlay);
  };

  function showOverlay(bitmap: ImageBitmap | null): void {
    picture.visible = bitmap !== null;
    if (!bitmap) return;
    const { source } = picture.texture;
    if (source instanceof ImageSource) {
      (source.resource as ImageBitmap).close();
      source.resource = bitmap;
      source.update();
    } else {
      picture.texture = new Texture({ source: new ImageSource({ resource: bitmap }) });
    }
  }

  return (dt) => {
    waited += dt;
    kick = input.pointer ?? kick;
    if (!isBusy) {
      const question = { width, height, dt: waited, kick, overlay: overlay.enabled };
      simulation.postMessage(question satisfies Question);
      [isBusy, waited, kick] = [true, 0, null];
    }
    return { balls: balls.particleChildren.length, steps };
  };
}
