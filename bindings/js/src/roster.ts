// Finds the one `Collider` object for each handle that the core names.

import { type Collider, indexOf } from "./collider.js";
import type { Reply } from "./reply.js";

/** How many departed colliders may gather before it is worth asking which are still needed. */
const SLACK = 1024;

export class Roster<Data> {
  /** The collider that last had each index, removed or not. */
  #latest: Collider<Data>[] = [];
  /** Removed colliders whose index has gone to another. An event may still name them. */
  #departed = new Map<number, Collider<Data>>();
  #pruneAt = SLACK;
  /** How often it has been brought back. */
  restores = 0;
  /** Those that a binding has disabled for a while. Setting `enabled` takes a collider out. */
  suspended = new Set<Collider<Data>>();

  /** @param named Gives the handles of the removed colliders that events name. */
  constructor(private readonly named: () => Float64Array) {}

  enrol(collider: Collider<Data>): Collider<Data> {
    const former = this.#latest[collider.index];
    this.#latest[collider.index] = collider;
    if (former && this.suspended.size > 0) this.suspended.delete(former);
    if (former && this.#departed.set(former.id, former).size > this.#pruneAt) this.#prune();
    return collider;
  }

  at(index: number): Collider<Data> | null {
    return this.#latest[index] ?? null;
  }

  find(id: number): Collider<Data> | undefined {
    const latest = this.#latest[indexOf(id)];
    return latest?.id === id ? latest : this.#departed.get(id);
  }

  readonly read = (reply: Reply): Collider<Data> => this.find(reply.number())!;

  /** For when a step has delivered every waiting event. */
  forgetDeparted(): void {
    if (this.#departed.size > 0) this.#prune();
  }

  clear(): void {
    this.#latest = [];
    this.suspended.clear();
    this.#departed.clear();
  }

  /** Gives a function that brings the roster, and each collider's data, back to how they are now. */
  save(): () => void {
    const [latest, departed] = [this.#latest.slice(), new Map(this.#departed)];
    const [data, shapes] = [latest.map((it) => it.data), latest.map((it) => it.knownShape)];
    const [ties, suspended] = [latest.map((it) => it.tie), [...this.suspended]];
    return () => {
      this.restores++;
      [this.#latest, this.#departed] = [latest.slice(), new Map(departed)];
      this.suspended = new Set(suspended);
      latest.forEach((collider, index) => {
        collider.data = data[index]!;
        collider.knownShape = shapes[index]!;
        collider.tie = ties[index];
      });
    };
  }

  /** This also keeps the memory of a world that never steps bounded. */
  #prune(): void {
    const needed = new Set(this.named());
    for (const handle of this.#departed.keys()) if (!needed.has(handle)) this.#departed.delete(handle);
    this.#pruneAt = SLACK + 2 * needed.size;
  }
}
