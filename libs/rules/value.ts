// At run time a value is parsed JSON as it stands, or a Uint8Array, a Map from a literal, or one of the classes here.
import type { Steps } from './steps.js';
import { alternatives } from './wording.js';

/** Kinds are bits, so that a number is a set of them. */
export const BOOL = 1;
export const NUMBER = 2;
export const STRING = 4;
export const BYTES = 8;
export const LIST = 16;
export const MAP = 32;
export const TIMESTAMP = 64;
export const DURATION = 128;
export const TYPE = 256;
export const NULL = 512;
export const ANY = 1023;
export const KEY = BOOL | NUMBER | STRING;

const NOUNS = [
  'a bool',
  'a number',
  'a string',
  'bytes',
  'a list',
  'a map',
  'a timestamp',
  'a duration',
  'a type',
  'null',
];

export type MapValue = Readonly<Record<string, unknown>> | ReadonlyMap<unknown, unknown>;

/** A timestamp, counted from 1970, or a duration. */
export class Time {
  constructor(
    readonly kind: typeof TIMESTAMP | typeof DURATION,
    readonly nanos: bigint,
  ) {}
}

/** What `type()` returns. */
export class TypeValue {
  constructor(readonly of: number) {}
}

export const TYPE_NAMES: ReadonlyMap<string, TypeValue> = new Map(
  Object.entries({
    bool: BOOL,
    double: NUMBER,
    string: STRING,
    bytes: BYTES,
    list: LIST,
    map: MAP,
    type: TYPE,
    null_type: NULL,
  }).map(([name, kind]) => [name, new TypeValue(kind)]),
);

/**
 * The lack of a value. It is returned and not thrown, since `||` or `exists` may discard one for each item of a list.
 * `problem` never quotes data: it can end up in the log, from which a body could not be erased.
 */
export class Fault {
  at: number | undefined;

  constructor(
    readonly problem: string,
    readonly hint?: string,
  ) {}
}

/** 0 for what JSON cannot carry. */
export function kindOf(value: unknown): number {
  if (typeof value === 'string') return STRING;
  if (typeof value === 'number') return Number.isNaN(value) ? 0 : NUMBER;
  if (typeof value === 'boolean') return BOOL;
  if (typeof value !== 'object') return 0;
  if (value === null) return NULL;
  if (Array.isArray(value)) return LIST;
  if (value instanceof Time) return value.kind;
  if (value instanceof TypeValue) return TYPE;
  return value instanceof Uint8Array ? BYTES : MAP;
}

export function describe(kinds: number): string {
  if (kinds === ANY) return 'any value';
  return alternatives(NOUNS.filter((_, bit) => kinds & (1 << bit))) || 'a value that is not JSON';
}

/** Undefined if absent. Nothing is inherited, so `constructor` and `__proto__` are ordinary keys. */
export function lookUp(map: MapValue, key: unknown): unknown {
  if (map instanceof Map) return map.get(key);
  return typeof key === 'string' && Object.hasOwn(map, key) ? (map as Record<string, unknown>)[key] : undefined;
}

export function keysOf(map: MapValue, steps: Steps): unknown[] {
  const keys: unknown[] = map instanceof Map ? [...map.keys()] : Object.keys(map);
  // V8 sorts the keys of a large object each time that it lists them.
  steps.spend(4 + keys.length * (keys.length > 100 ? 24 : 4));
  return keys;
}
