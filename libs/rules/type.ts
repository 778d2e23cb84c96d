import { ANY, LIST, MAP, STRING } from './value.js';

/**
 * What is known of a value before it is seen. It errs only towards allowing more, so that the checker refuses nothing
 * that could work. Parts are found on demand, since a schema can be recursive.
 */
export interface Type {
  readonly kinds: number;
  /** If the value is a string, it is one of these. */
  readonly strings?: ReadonlySet<string> | undefined;
  /** The declared fields. */
  readonly names: readonly string[];
  /** Whether other fields can occur. Where nothing says, they can. */
  readonly others: 'refused' | 'allowed' | 'unsaid';
  /** Without an argument, these stand for any field and any item. */
  field(name?: string): Type;
  item(index?: number): Type;
}

export function typeOf(kinds: number, parts: Partial<Type> = {}): Type {
  return { kinds, names: [], others: 'unsaid', field: () => DYN, item: () => DYN, ...parts };
}

export const DYN: Type = typeOf(ANY);
export const NEVER: Type = typeOf(0);
/** Stands in for a schema that could not be followed, which may declare any name at any depth. */
export const UNKNOWN: Type = typeOf(ANY, { others: 'allowed', field: () => UNKNOWN, item: () => UNKNOWN });

export function listOf(item: Type): Type {
  return typeOf(LIST, { item: () => item });
}

/** A value of at least one of `types`. */
export function union(types: readonly Type[]): Type {
  const parts = [...new Set(types)].filter(({ kinds }) => kinds !== 0);
  if (parts.length < 2) return parts[0] ?? NEVER;
  const those = (kind: number): Type[] => parts.filter(({ kinds }) => kinds & kind);
  const [maps, lists, texts] = [those(MAP), those(LIST), those(STRING)];
  return {
    kinds: parts.reduce((all, { kinds }) => all | kinds, 0),
    strings: texts.every(({ strings }) => strings)
      ? new Set(texts.flatMap(({ strings = [] }) => [...strings]))
      : undefined,
    names: namesOf(parts),
    others: firstSaid(maps, ['allowed', 'unsaid', 'refused']),
    field: remembered((name) => union(maps.map((part) => part.field(name)))),
    item: remembered((index) => union(lists.map((part) => part.item(index)))),
  };
}

/** A value of all of `types`. They pool their declared names, as the parts of an `allOf` do in a contract. */
export function intersection(types: readonly Type[]): Type {
  const parts = [...new Set(types)].filter((type) => type !== DYN);
  if (parts.length < 2) return parts[0] ?? DYN;
  const [first, ...rest] = parts.flatMap(({ strings }) => (strings ? [strings] : []));
  return {
    kinds: parts.reduce((all, { kinds }) => all & kinds, ANY),
    strings: first && new Set([...first].filter((text) => rest.every((each) => each.has(text)))),
    names: namesOf(parts),
    others: firstSaid(parts, ['allowed', 'refused', 'unsaid']),
    field: remembered((name) => intersection(parts.map((part) => part.field(name)))),
    item: remembered((index) => intersection(parts.map((part) => part.item(index)))),
  };
}

function namesOf(parts: readonly Type[]): string[] {
  return [...new Set(parts.flatMap(({ names }) => names))];
}

function firstSaid(parts: readonly Type[], order: readonly Type['others'][]): Type['others'] {
  return order.find((answer) => parts.some(({ others }) => others === answer)) ?? 'unsaid';
}

/** Without this, unions that share their branches would be walked once for each path. */
function remembered<Key>(find: (key?: Key) => Type): (key?: Key) => Type {
  const known = new Map<Key | undefined, Type>();
  return (key) => {
    const type = known.get(key) ?? find(key);
    known.set(key, type);
    return type;
  };
}
