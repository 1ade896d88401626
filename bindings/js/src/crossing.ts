// What the core calls while it works: it takes options and lists from a queue, and reports errors.

import { fromCore, type HitkitError } from "./errors.js";
import type { Vec2 } from "./values.js";

/** Values that follow each other with no count before them. */
export class Run {
  constructor(readonly items: readonly Item[]) {}
}

/** An array is queued as its length and then its items, and a `Float64Array` likewise as points. */
export type Item = number | boolean | string | Vec2 | Run | Float64Array | readonly Item[];

/** It is written over, since emptying an array is slow. */
const values: (number | boolean | string)[] = [];
/** After a long list, the memory is given back. */
const KEPT = 1024;
let [size, taken] = [0, 0];
let reported: HitkitError | undefined;

function add(item: Item): void {
  if (typeof item !== "object") {
    values[size++] = item;
  } else if (item instanceof Run) {
    for (const part of item.items) add(part);
  } else if ("x" in item) {
    values[size++] = item.x;
    values[size++] = item.y;
  } else {
    values[size++] = item instanceof Float64Array ? item.length / 2 : item.length;
    for (const part of item) add(part);
  }
}

/** Sets what `queue.rs` takes in the very next call. Everything must be checked already, since a check can call in. */
export function queue(first: Item, second?: Item): void {
  if (size > KEPT) values.length = 0;
  size = taken = 0;
  add(first);
  if (second !== undefined) add(second);
}

export function maybe(item: Item | null | undefined): Item {
  return item === null || item === undefined ? false : new Run([true, item]);
}

/** Checked options, as a bit for each key of `checks` and then the values of those that are there. */
export function fields<Key extends string>(options: Partial<Record<Key, Item>>, checks: Record<Key, unknown>): Item {
  const items: Item[] = [0];
  let [bits, bit] = [0, 1];
  for (const key in checks) {
    const item = options[key];
    if (item !== undefined) {
      bits |= bit;
      items.push(item);
    }
    bit *= 2;
  }
  items[0] = bits;
  return new Run(items);
}

export function next(): number | boolean | string | undefined {
  return values[taken++];
}

export function report(kind: string, argument: string, message: string): void {
  reported = fromCore(kind, argument, message);
}

/** Throws the error of a call that has replied with zero. */
export function done(address: number): void {
  if (address === 0) throw reported!;
}
