// Starting the core, and reaching it once it has started.

import start, * as exports from "../generated/core.js";
import { HitkitError } from "./errors.js";
import { starter, type WasmSource } from "./files.js";

const startOnce = starter(start, () => new URL("../generated/core_bg.wasm", import.meta.url));

let started: WebAssembly.Memory | undefined;

/**
 * Loads the core. Await it before anything else, in each worker too; calling it again is harmless.
 * @param source The URL, path or bytes of `hitkit/core.wasm`, for when it does not lie beside the scripts.
 */
export async function init(source?: WasmSource): Promise<void> {
  started = (await startOnce(source)).memory;
}

/** @internal */
export function memory(): WebAssembly.Memory {
  if (!started) throw new HitkitError("hitkit is not ready: `await init()` before using it");
  return started;
}

/** @internal */
export function core(): typeof exports {
  memory();
  return exports;
}
