import type { z } from 'zod';

type Path = readonly PropertyKey[];

/**
 * Parses as a reader must: ignoring fields that it does not know, even under `z.strictObject`. The hub routes a version
 * with a new optional field to every reader on that understanding.
 */
export function parseOpenly<Schema extends z.ZodType>(
  schema: Schema,
  payload: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  const parsed = schema.safeParse(payload);
  const unknown = parsed.success ? undefined : unknownFields(parsed.error.issues, []);
  if (!unknown?.length) return parsed;

  const pruned = structuredClone(payload);
  const removed = unknown.filter((path) => remove(pruned, path));
  // A check that an unknown field had cut short may now find more of them.
  return removed.length > 0 ? parseOpenly(schema, pruned) : parsed;
}

/** Undefined where anything else is wrong. */
function unknownFields(issues: readonly z.core.$ZodIssue[], base: Path): Path[] | undefined {
  const found: Path[] = [];
  for (const issue of issues) {
    const path = [...base, ...issue.path];
    const branches = issue.code === 'invalid_union' ? issue.errors.map((branch) => unknownFields(branch, path)) : [];
    const [nearest] = branches.filter((paths) => paths !== undefined).sort((a, b) => a.length - b.length);
    if (issue.code === 'unrecognized_keys') found.push(...issue.keys.map((key) => [...path, key]));
    else if (nearest) found.push(...nearest);
    else return undefined;
  }
  return found;
}

function remove(value: unknown, [step, ...rest]: Path): boolean {
  if (typeof value !== 'object' || value === null || step === undefined || !Object.hasOwn(value, step)) return false;
  return rest.length > 0 ? remove(Reflect.get(value, step), rest) : Reflect.deleteProperty(value, step);
}
