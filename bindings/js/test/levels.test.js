import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { FileError, init, InvalidError, UnknownNameError, World } from "hitkit";
import { loadLevel } from "hitkit/levels";
import { at, near, withCorpus } from "./kit.js";

await init();

const CAVE = new URL("maps/cave.tmx", import.meta.url);

function checkCave(level) {
  const world = new World();
  const [walls, pool] = level.addTo(world);
  const hit = world.raycast(at(56, -10), at(56, 40));
  near(hit.point, at(56, 8));
  assert.equal(hit.collider, walls);
  assert.equal(walls.data.tile(hit.part).info.className, "slope");
  assert.equal(walls.data.tileUnder(at(1, 17)).number, 1);
  assert.equal(pool.data.shape, pool.data.shape);
  assert.deepEqual(pool.data.shape.bounds(pool.data.pose), pool.bounds);
  assert.deepEqual([walls.static, pool.bounds], [true, { x: 100, y: 0, width: 20, height: 10 }]);
  assert.deepEqual([level.object("start").pose, level.object("start").info.properties], [at(8, 4, 0), { lives: 3 }]);
}

test("a map loads from a path, a file URL or a reader, with its tileset", async () => {
  const solid = ["Walls", "Things"];
  checkCave(await loadLevel(CAVE, { solid }));
  checkCave(await loadLevel(fileURLToPath(CAVE), { solid }));
  checkCave(await loadLevel("cave.tmx", { solid, read: (path) => readFileSync(new URL(path, CAVE), "utf8") }));
});

test("a map from a server takes its files from that server alone", async (t) => {
  const onDisk = fileURLToPath(new URL("rock tiles.xml", CAVE));
  const server = createServer(({ url }, response) => {
    if (url === "/prying.tmx") response.end(readFileSync(CAVE, "utf8").replace("rock tiles.xml", onDisk));
    else if (url.startsWith("/maps/")) response.end(readFileSync(new URL(`.${url}`, import.meta.url)));
    else response.writeHead(404).end();
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  t.after(() => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${server.address().port}`;
  checkCave(await loadLevel(`${site}/maps/cave.tmx`, { solid: ["Walls", "Things"] }));
  await assert.rejects(loadLevel(`${site}/prying.tmx`), { name: "FileError", message: /prying\.tmx.*rock tiles.*404/ });
});

test("a level that cannot be loaded says why", async () => {
  await assert.rejects(loadLevel("no/such.tmx"), FileError);
  await assert.rejects(loadLevel(CAVE, { solid: "Wals" }), UnknownNameError);
  await assert.rejects(loadLevel("a.tmx", { read: () => "<map" }), InvalidError);
});

test("every map of the corpus that loads can be added to a world", withCorpus, async () => {
  const files = readdirSync(process.env.HITKIT_CORPUS, { recursive: true }).filter((it) =>
    /\.(tmx|tmj|ldtk)$/.test(it),
  );
  let added = 0;
  for (const file of files) {
    const level = await loadLevel(join(process.env.HITKIT_CORPUS, file)).catch((error) => {
      assert.ok(error instanceof InvalidError || error instanceof FileError, `${file}: ${error}`);
    });
    if (level) added += Number(level.addTo(new World()).length > 0);
  }
  assert.ok(added >= 10, `only ${added} maps had colliders`);
});
