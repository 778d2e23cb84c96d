// What the manifest's own schema says of its members, so that nothing here needs a list of them.
import { closestMatch } from 'leven';
import { z } from 'zod';
import { manifestSchema } from '#protocol';

type Shape = z.core.JSONSchema.JSONSchema;

/** The top-level members that list entries. */
export const SECTIONS = Object.keys(manifestSchema.shape).filter((member) => member !== '$schema');

/** The known member that the last step of `path` is most likely a misspelling of. */
export function nearestMember(path: readonly string[]): string | undefined {
  let shapes = branchesOf(z.toJSONSchema(manifestSchema, { io: 'input' }));
  for (const step of path.slice(0, -1)) {
    shapes = shapes.flatMap(({ items, properties }) => branchesOf(items ?? properties?.[step]));
  }
  const known = shapes.flatMap(({ properties = {} }) => Object.keys(properties));
  const written = (path.at(-1) ?? '').toLowerCase();
  // Two edits cover a swap of neighbours. A short word is that near to many others.
  return closestMatch(written, known, { maxDistance: written.length <= 3 ? 1 : written.length <= 6 ? 2 : 3 });
}

function branchesOf(shape: Shape | Shape[] | boolean | unknown[] | undefined): Shape[] {
  if (typeof shape !== 'object' || Array.isArray(shape)) return [];
  return shape.anyOf?.flatMap(branchesOf) ?? [shape];
}
