// Runs every test file of this folder in turn. Node 20 takes no pattern of names, and Windows' shell expands none.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const names = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".test.js"));
const files = names.map((name) => join(import.meta.dirname, name));
const { status } = spawnSync(process.execPath, ["--test", "--test-concurrency=1", ...files], { stdio: "inherit" });
process.exit(status ?? 1);
