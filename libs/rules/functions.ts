import { distinct } from './equality.js';
import { finite, OPERATORS } from './operators.js';
import { type Overload, overload } from './overload.js';
import type { Steps } from './steps.js';
import { characters, STRING_FUNCTIONS } from './strings.js';
import { TIME_FUNCTIONS } from './time.js';
import { listOf, union } from './type.js';
import {
  ANY,
  BOOL,
  BYTES,
  Fault,
  KEY,
  keysOf,
  kindOf,
  LIST,
  MAP,
  type MapValue,
  NUMBER,
  STRING,
  TYPE,
  TypeValue,
} from './value.js';

const WHOLE = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const BOOLS = new Map([
  ...['true', 'True', 'TRUE', 't', '1'].map((text) => [text, true] as const),
  ...['false', 'False', 'FALSE', 'f', '0'].map((text) => [text, false] as const),
]);
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

const ALL: readonly Overload[] = [
  ...OPERATORS,
  ...STRING_FUNCTIONS,
  ...TIME_FUNCTIONS,
  ...['size', '.size'].flatMap((name) => [
    overload(name, [LIST | BYTES], NUMBER, (_, { length }: unknown[]) => length),
    overload(name, [STRING], NUMBER, characters),
    overload(name, [MAP], NUMBER, (steps, map: MapValue) => keysOf(map, steps).length),
  ]),
  overload(
    '.distinct',
    [LIST],
    (args) => listOf(union(args.map((list) => list.item()))),
    (steps, list: unknown[]) => distinct(list, steps),
  ),
  { ...overload('.sum', [LIST], NUMBER, sum), items: NUMBER },

  overload('int', [NUMBER | STRING], NUMBER, whole),
  overload('uint', [NUMBER | STRING], NUMBER, (steps, value: number | string) => {
    const result = whole(steps, value);
    return typeof result === 'number' && Number(value) < 0 ? new Fault('The number is negative') : result;
  }),
  overload('double', [NUMBER | STRING], NUMBER, (steps, value: number | string) => toNumber(steps, value, DECIMAL)),
  overload('string', [KEY], STRING, (steps, value: boolean | number | string) => {
    steps.spend(typeof value === 'number' ? 24 : 0);
    return String(value);
  }),
  overload('string', [BYTES], STRING, (steps, bytes: Uint8Array) => {
    steps.scan(64 + 2 * bytes.length);
    try {
      return utf8.decode(bytes);
    } catch {
      steps.spend(2000);
      return new Fault('The bytes are not UTF-8');
    }
  }),
  overload('bytes', [BYTES], BYTES, (_, same: Uint8Array) => same),
  overload('bytes', [STRING], BYTES, (steps, text: string) => {
    steps.scan(64 + 3 * text.length);
    return Buffer.from(text);
  }),
  overload('bool', [BOOL], BOOL, (_, same: boolean) => same),
  overload('bool', [STRING], BOOL, (steps, text: string) => {
    steps.hash(text);
    return BOOLS.get(text) ?? new Fault('The text is not a bool');
  }),
  overload('type', [ANY], TYPE, (_, value: unknown) => new TypeValue(kindOf(value))),
  overload('dyn', [ANY], ANY, (_, same: unknown) => same),
];

export const FUNCTION_NAMES: readonly string[] = [...new Set(ALL.map(({ name }) => name))];

export function overloadsOf(name: string, isMethod: boolean): Overload[] {
  return ALL.filter((each) => each.name === (isMethod ? `.${name}` : name));
}

/** An operator or a function as it is written. */
export function spelling(name: string): string {
  return /^[a-z]/i.test(name) ? name : name.replaceAll(/[_@]/g, '') || name;
}

function sum(steps: Steps, list: readonly unknown[]): number | Fault {
  steps.spend(list.length);
  let total = 0;
  for (const item of list) {
    if (typeof item !== 'number') return new Fault('"sum" met an item that is not a number');
    total += item;
  }
  return finite(total);
}

function toNumber(steps: Steps, value: number | string, syntax: RegExp): number | Fault {
  if (typeof value === 'number') return value;
  steps.spend(16 + value.length);
  return syntax.test(value) ? finite(Number(value)) : new Fault('The text is not such a number');
}

function whole(steps: Steps, value: number | string): number | Fault {
  const number = toNumber(steps, value, WHOLE);
  if (number instanceof Fault) return number;
  return Number.isSafeInteger(Math.trunc(number))
    ? Math.trunc(number)
    : new Fault('The number is too large to be exact');
}
