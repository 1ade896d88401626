// Values that live in the core's memory. `held.rs` trusts their addresses, so only replies make one.

import { wrong } from "./check.js";
import { core } from "./wasm.js";

const unreachable = new FinalizationRegistry((address: number) => core().release(address));

/** It is freed with the garbage. */
export class Held {
  readonly #address: number;

  /** @param early Whether `free` may be called. */
  constructor(address: number, early = false) {
    this.#address = address;
    unreachable.register(this, address, early ? this : undefined);
  }

  /** For a constructor that plain JavaScript can call, though it is private. */
  static checked(value: unknown, what: string, maker: string): Held {
    if (!(value instanceof Held)) throw wrong(what, `made by ${maker}`, value);
    return value;
  }

  get address(): number {
    return this.#address;
  }

  /** Its holder must not use it again. */
  free(): void {
    if (unreachable.unregister(this)) core().release(this.#address);
  }
}
