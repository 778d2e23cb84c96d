import type { z } from 'zod';

type Path = readonly PropertyKey[];

interface Sorted {
  /** The fields that are at fault only for being null. */
  nulls: Path[];
  others: number;
}

/**
 * Parses `value` after deleting from it each field that is null and may not be. Models write null for a field that they
 * mean to leave out, and in strict mode they have no other way.
 */
export function parseDroppingNulls(schema: z.ZodType, value: object): z.ZodSafeParseResult<unknown> {
  for (;;) {
    const parsed = schema.safeParse(value);
    const { nulls } = sort(parsed.error?.issues ?? [], value, []);
    if (nulls.length === 0) return parsed;
    for (const path of nulls) Reflect.deleteProperty(Object(valueAt(value, path.slice(0, -1))), path.at(-1) ?? '');
  }
}

function sort(issues: readonly z.core.$ZodIssue[], value: object, base: Path): Sorted {
  const sorted: Sorted = { nulls: [], others: 0 };
  for (const issue of issues) {
    const path = [...base, ...issue.path];
    const branches = issue.code === 'invalid_union' ? issue.errors.map((branch) => sort(branch, value, path)) : [];
    // The branch with the least else wrong is the one that was meant.
    const [meant] = branches.sort((a, b) => a.others - b.others || b.nulls.length - a.nulls.length);
    if (typeof path.at(-1) === 'string' && valueAt(value, path) === null) sorted.nulls.push(path);
    else if (!meant) sorted.others++;
    else {
      sorted.nulls.push(...meant.nulls);
      sorted.others += meant.others;
    }
  }
  return sorted;
}

function valueAt(value: unknown, path: Path): unknown {
  const inside = (outer: unknown, step: PropertyKey): unknown =>
    Object.getOwnPropertyDescriptor(Object(outer), step)?.value;
  return path.reduce(inside, value);
}
