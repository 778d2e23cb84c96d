import { equal } from './equality.js';
import { type Overload, overload } from './overload.js';
import type { Steps } from './steps.js';
import { listOf, union } from './type.js';
import {
  ANY,
  BOOL,
  BYTES,
  DURATION,
  Fault,
  KEY,
  LIST,
  lookUp,
  MAP,
  type MapValue,
  NUMBER,
  STRING,
  type Time,
  TIMESTAMP,
} from './value.js';

const ORDERS: Record<string, (sign: number) => boolean> = {
  '_<_': (sign) => sign < 0,
  '_<=_': (sign) => sign <= 0,
  '_>_': (sign) => sign > 0,
  '_>=_': (sign) => sign >= 0,
};

export const OPERATORS: readonly Overload[] = [
  overload('!_', [BOOL], BOOL, (_, a: boolean) => !a),
  overload('-_', [NUMBER], NUMBER, (_, a: number) => -a),
  overload('_==_', [ANY, ANY], BOOL, (steps, a: unknown, b: unknown) => equal(a, b, steps)),
  overload('_!=_', [ANY, ANY], BOOL, (steps, a: unknown, b: unknown) => !equal(a, b, steps)),
  ...Object.entries(ORDERS).flatMap(([name, holds]) => [
    ...[NUMBER, BOOL].map((kind) =>
      overload(name, [kind, kind], BOOL, (_, a: number, b: number) => holds(a === b ? 0 : a - b)),
    ),
    overload(name, [STRING, STRING], BOOL, (steps, a: string, b: string) => holds(compareText(steps, a, b))),
    overload(name, [BYTES, BYTES], BOOL, (steps, a: Uint8Array, b: Uint8Array) => {
      steps.scan(32 + Math.min(a.length, b.length));
      return holds(Buffer.compare(a, b));
    }),
    ...[TIMESTAMP, DURATION].map((kind) =>
      overload(name, [kind, kind], BOOL, (_, a: Time, b: Time) =>
        holds(a.nanos < b.nanos ? -1 : a.nanos > b.nanos ? 1 : 0),
      ),
    ),
  ]),

  arithmetic('_+_', (a, b) => finite(a + b)),
  arithmetic('_-_', (a, b) => finite(a - b)),
  arithmetic('_*_', (a, b) => finite(a * b)),
  arithmetic('_/_', (a, b) => (b === 0 ? new Fault('Division by zero') : finite(a / b))),
  overload('_%_', [NUMBER, NUMBER], NUMBER, (steps, a: number, b: number) => {
    if (b === 0) return new Fault('Division by zero');
    // The processor takes a turn for each bit by which the operands differ in size.
    steps.spend(Math.abs(a / b) > Number.MAX_SAFE_INTEGER ? 500 : 8);
    return finite(a % b);
  }),

  overload('_+_', [STRING, STRING], STRING, (steps, a: string, b: string) => {
    steps.scan(a.length + b.length);
    return a + b;
  }),
  overload('_+_', [BYTES, BYTES], BYTES, (steps, a: Uint8Array, b: Uint8Array) => {
    steps.scan(64 + a.length + b.length);
    return Buffer.concat([a, b]);
  }),
  overload(
    '_+_',
    [LIST, LIST],
    (args) => listOf(union(args.map((each) => each.item()))),
    (steps, a: unknown[], b: unknown[]) => {
      steps.spend(8 + a.length + b.length);
      return a.concat(b);
    },
  ),

  overload('@in', [ANY, LIST], BOOL, (steps, value: unknown, list: unknown[]) =>
    list.some((item) => equal(value, item, steps)),
  ),
  overload('@in', [KEY, MAP], BOOL, (steps, key: unknown, map: MapValue) => {
    steps.hash(key);
    return lookUp(map, key) !== undefined;
  }),
  overload(
    '_[_]',
    [LIST, NUMBER],
    (args) => union(args.slice(0, 1).map((list) => list.item())),
    (_, list: unknown[], index: number) => {
      if (!Number.isInteger(index)) return new Fault('The index is not a whole number');
      return index >= 0 && index < list.length ? list[index] : new Fault('The index is outside the list');
    },
  ),
  overload(
    '_[_]',
    [MAP, KEY],
    (args) => union(args.slice(0, 1).map((map) => map.field())),
    (steps, map: MapValue, key: unknown) => {
      steps.hash(key);
      const value = lookUp(map, key);
      return value === undefined ? new Fault('The key is absent', 'test for it with "in"') : value;
    },
  ),
];

export function finite(result: number): number | Fault {
  return Number.isFinite(result) ? result : new Fault('The number is too large');
}

function arithmetic(name: string, apply: (a: number, b: number) => number | Fault): Overload {
  return overload(name, [NUMBER, NUMBER], NUMBER, (_, a: number, b: number) => apply(a, b));
}

/** By code point, where JavaScript's `<` goes by UTF-16 unit. */
function compareText(steps: Steps, a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  steps.scan(2 * shorter);
  let at = 0;
  while (at < shorter && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
