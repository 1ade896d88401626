// What the core calls while it works: it takes options and lists from a queue, and reports errors.

import type { Check } from "./check.js";
import { camelCase, fromCore, type HitkitError } from "./errors.js";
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

/** An enum that `take_options!` exports: the Rust name of each option that a call takes. */
type Names = Readonly<Record<number, string>>;

type CamelCase<Name> = Name extends `${infer Word}_${infer Rest}`
  ? `${Word}${Capitalize<CamelCase<Rest>>}`
  : Name & string;

/** How a Rust name is spelled here. */
type Spelled<Name> = CamelCase<Name extends `is_${infer Rest}` ? Rest : Name>;

/** A check for each option that the core takes, and for no other. */
export type ChecksFor<Enum> = Record<Spelled<keyof Enum>, Check<Item>>;

const spellings = new Map<Names, string[]>();

/** The options' names here, by their number in the core. */
function spelled(names: Names): string[] {
  let list = spellings.get(names);
  if (!list) {
    spellings.set(names, (list = []));
    for (let name; (name = names[list.length]);) list.push(camelCase(name.replace(/^is_/, "")));
  }
  return list;
}

/** Checked options, matched to the core's by name: a bit for each of `names`, then the values of those given. */
export function fields(options: Partial<Record<string, Item>>, names: Names): Item {
  const items: Item[] = [0];
  let [bits, bit] = [0, 1];
  for (const name of spelled(names)) {
    const item = options[name];
    if (item !== undefined) {
      bits |= bit;
      if (item instanceof Run) items.push(...item.items);
      else items.push(item);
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
