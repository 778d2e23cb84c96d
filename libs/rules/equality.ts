import { OutOfSteps, type Steps } from './steps.js';
import { BYTES, keysOf, kindOf, LIST, lookUp, MAP, type MapValue, Time, TypeValue } from './value.js';

// Spares the stack. A body nests 64 levels at most, and a rule's brackets add 32.
const MAX_DEPTH = 256;

export function equal(a: unknown, b: unknown, steps: Steps, depth = 0): boolean {
  steps.spend(typeof a === 'string' && typeof b === 'string' && a.length === b.length ? 2 + a.length / 8 : 1);
  // Containers are compared even when they are one object, so that sharing cannot change the count of steps.
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  if (depth > MAX_DEPTH) throw new OutOfSteps();
  steps.spend(4);
  const kind = kindOf(a);
  if (kind !== kindOf(b)) return false;
  if (a instanceof Time) return a.nanos === (b as Time).nanos;
  if (a instanceof TypeValue) return a.of === (b as TypeValue).of;
  if (kind === LIST || kind === BYTES) {
    const [left, right] = [a as readonly unknown[], b as readonly unknown[]];
    return left.length === right.length && left.every((item, at) => equal(item, right[at], steps, depth + 1));
  }
  const keys = keysOf(a as MapValue, steps);
  if (keys.length !== keysOf(b as MapValue, steps).length) return false;
  return keys.every((key) => {
    steps.hash(key);
    return equal(lookUp(a as MapValue, key), lookUp(b as MapValue, key), steps, depth + 1);
  });
}

/** The first of each group of equal items, in order. */
export function distinct(items: readonly unknown[], steps: Steps): unknown[] {
  const [scalars, others] = [new Set<unknown>(), new Set<unknown>()];
  return items.filter((item) => {
    const isScalar = typeof item !== 'object';
    const [seen, key] = isScalar ? [scalars, item] : [others, fingerprint(item, steps, 0)];
    steps.spend(8);
    steps.hash(key);
    return seen.size < seen.add(key).size;
  });
}

/** Text that two values share exactly when they are equal. */
function fingerprint(value: unknown, steps: Steps, depth: number): string {
  if (depth > MAX_DEPTH) throw new OutOfSteps();
  const inner = (part: unknown): string => fingerprint(part, steps, depth + 1);
  const kind = kindOf(value);
  let text: string;
  if (kind === MAP) {
    const map = value as MapValue;
    const entries = keysOf(map, steps).map((key) => `${inner(key)}:${inner(lookUp(map, key))}`);
    steps.spend(entries.length * Math.log2(entries.length + 1) * 2);
    text = entries.sort().join();
  } else if (kind === LIST || kind === BYTES) text = Array.from(value as Iterable<unknown>, inner).join();
  else text = String(value instanceof Time ? value.nanos : value instanceof TypeValue ? value.of : value);
  steps.spend(16 + text.length / 4);
  return `${kind}.${text.length}.${text}`;
}
