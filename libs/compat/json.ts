import { type Budget, Exhausted } from './budget.js';

export const JSON_TYPES = ['string', 'number', 'boolean', 'null', 'object', 'array'] as const;
export type JsonType = (typeof JSON_TYPES)[number];
export type Scalar = string | number | boolean | null;
export type Json = Scalar | readonly Json[] | { readonly [key: string]: Json };
export type JsonObject = Readonly<Record<string, unknown>>;

/** Levels of objects and arrays that code which recurses, `JSON.stringify` included, can be trusted with. */
export const MAX_NESTING = 300;

/** Undefined for what JSON cannot carry, such as NaN. */
export function typeOf(value: unknown): JsonType | undefined {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'number') return Number.isFinite(value) ? 'number' : undefined;
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value !== 'object') return undefined;
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : 'object';
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value !== 'object' || value === null;
}

/** Goes level by level, so that it costs no stack, and meets a part that is shared only once on each. */
export function isNestedTooDeeply(value: unknown): boolean {
  let level = new Set([value].filter((part) => !isScalar(part)));
  for (let depth = 0; depth < MAX_NESTING && level.size > 0; depth++) {
    const parts = [...level].flatMap((container): unknown[] => Object.values(container as object));
    level = new Set(parts.filter((part) => !isScalar(part)));
  }
  return level.size > 0;
}

/** Text that two values share exactly when JSON Schema calls them equal. */
export function canonical(value: unknown, budget: Budget, keyword: string, depth = 0): string {
  if (depth > MAX_NESTING) throw new Exhausted(keyword);
  budget.spend(typeof value === 'string' ? 4 + (value.length >> 4) : 4, keyword);
  if (typeof value === 'string') return JSON.stringify(value);
  const inner = (part: unknown): string => canonical(part, budget, keyword, depth + 1);
  if (isArray(value)) return `[${value.map(inner).join()}]`;
  if (!isObject(value)) return String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${inner(key)}:${inner(value[key])}`).join()}}`;
}

/** The positions of the first two equal items. */
export function firstDuplicate(items: readonly unknown[], budget: Budget): [number, number] | undefined {
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const text = canonical(item, budget, 'uniqueItems');
    const earlier = seen.get(text);
    if (earlier !== undefined) return [earlier, index];
    seen.set(text, index);
  }
  return undefined;
}

export function codePointLength(text: string): number {
  let length = 0;
  for (let at = 0; at < text.length; length++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return length;
}

export function childPointer(pointer: string, key: string | number): string {
  return `${pointer}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;
}
