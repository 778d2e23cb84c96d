import { z } from 'zod';
import { pointer } from '#protocol';

export interface Translated {
  jsonSchema: object;
  /** Pointers to the fields with rules that JSON Schema cannot state. */
  refinements: string[];
}

/** The JSON Schema of what a zod schema takes in. zod drops in silence what it cannot express, so that is looked for here. */
export function toJsonSchema(schema: z.ZodType): Translated {
  const refinements = new Set<string>();
  const jsonSchema = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ zodSchema, path }) => {
      const { def } = zodSchema._zod;
      const checks = (def.checks ?? []).map((check) => check._zod.def);
      const regexes = checks.flatMap((check) => (isRegexCheck(check) ? check.pattern : []));
      // Without its flag the hub's pattern would refuse what the SDK accepts.
      const flagged = regexes.find(({ flags }) => /[ims]/.test(flags));
      if (flagged) throw new Error(`a JSON Schema pattern has no flags, so write ${String(flagged)} without them`);
      const checksAfterwards = def.type === 'pipe' && def.out._zod.def.type !== 'transform';
      if (checksAfterwards || checks.some(({ check }) => check === 'custom')) refinements.add(fieldAt(path));
    },
  });
  return { jsonSchema, refinements: [...refinements].sort() };
}

function isRegexCheck(check: z.core.$ZodCheckDef): check is z.core.$ZodCheckRegexDef {
  return 'format' in check && check.format === 'regex';
}

/** From a path in the schema to one in the payload. */
function fieldAt(path: readonly (string | number)[]): string {
  const steps: (string | number)[] = [];
  for (let at = 0; at < path.length; at++) {
    if (path[at] === 'properties' || path[at] === 'prefixItems') steps.push(path[++at] ?? '');
    else if (path[at] === 'items' || path[at] === 'additionalProperties') steps.push('*');
  }
  return pointer(steps);
}
