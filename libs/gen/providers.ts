// What strict structured outputs refuse, after each provider's published rules. docs/gen.md names the sources.
import { pointer } from '#protocol';
import { DEFINITIONS, type Keywords, type Schema, subschemasOf } from './schema.js';

interface Place {
  readonly path: readonly string[];
  readonly schema: Keywords;
}

interface Refusal {
  readonly by: string;
  readonly path: readonly string[];
  readonly what: string;
}

const [OPENAI, ANTHROPIC, BOTH] = ['OpenAI', 'Anthropic', 'OpenAI and Anthropic'];

const REFUSED_KEYWORDS: readonly (readonly [by: string, keywords: readonly (keyof Keywords)[]])[] = [
  [BOTH, ['not', 'prefixItems', 'uniqueItems', 'patternProperties', 'minProperties', 'maxProperties']],
  [ANTHROPIC, ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum', 'multipleOf']],
  [ANTHROPIC, ['minLength', 'maxLength', 'maxItems']],
];
const COMMON_FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

/** A sentence for each thing in an exported schema that a provider would refuse, starting with its JSON Pointer. */
export function providerWarnings(exported: Keywords): string[] {
  const { allOf, ...root } = exported;
  const places = placesIn(root, []);
  const refusals = [
    ...(root.type === 'object' ? [] : [{ by: OPENAI, path: [], what: 'a top level that is not one object' }]),
    ...(allOf ? [{ by: BOTH, path: ['allOf'], what: 'this copy of the contract, which holds its other rules' }] : []),
    ...places.flatMap(refusalsAt),
    ...recursion(places),
    ...excesses(places),
  ];
  return refusals.map(({ by, path, what }) => `#${pointer(path)}: ${by} would refuse ${what}.`);
}

function placesIn(schema: Schema, path: readonly string[]): Place[] {
  if (typeof schema === 'boolean') return [];
  const inner = subschemasOf(schema).filter(([[keyword]]) => keyword !== 'not' && keyword !== 'additionalProperties');
  return [{ path, schema }, ...inner.flatMap(([steps, each]) => placesIn(each, [...path, ...steps]))];
}

function refusalsAt({ path, schema }: Place): Refusal[] {
  const refusals: Refusal[] = [];
  const refuse = (by: string, what: string, ...steps: string[]): void => {
    refusals.push({ by, what, path: [...path, ...steps] });
  };
  const { type, anyOf, $ref, not, format, pattern = '', minItems = 0, additionalProperties = false } = schema;

  for (const [by, keywords] of REFUSED_KEYWORDS) {
    const found = keywords.filter((keyword) => keyword in schema);
    if (found.length > 0) refuse(by, found.join(', '));
  }
  if (!(type ?? anyOf ?? $ref ?? not)) refuse(BOTH, 'a value of any type');
  if (additionalProperties !== false) refuse(BOTH, 'an object that takes undeclared fields');
  if (format && !COMMON_FORMATS.includes(format)) refuse(format === 'uri' ? OPENAI : BOTH, `the format ${format}`);
  if (minItems > 1) refuse(ANTHROPIC, 'minItems above 1');
  if (pattern.match(/\\.|\[(?:\\.|[^\\\]])*\]|\(\?[=!]/gs)?.some((token) => /^(\(|\\[bB])/.test(token))) {
    refuse(ANTHROPIC, 'a pattern with a lookahead or a word boundary');
  }
  for (const name of optionalFields(schema)) refuse(OPENAI, 'an optional field', 'properties', name);
  return refusals;
}

function optionalFields({ properties = {}, required = [] }: Keywords): string[] {
  return Object.keys(properties).filter((name) => !required.includes(name));
}

/** The references that lead back to the definition in which they stand. */
function recursion(places: readonly Place[]): Refusal[] {
  const references = places.flatMap(({ path, schema: { $ref } }) =>
    $ref === undefined ? [] : [{ path, from: path[0] === '$defs' ? `${DEFINITIONS}${path[1]}` : '#', to: $ref }],
  );
  const next = new Map<string, string[]>();
  for (const { from, to } of references) next.set(from, [...(next.get(from) ?? []), to]);
  return references.flatMap(({ path, from, to }) => {
    const reached = new Set([to]);
    for (const each of reached) for (const further of next.get(each) ?? []) reached.add(further);
    return reached.has(from) ? [{ by: ANTHROPIC, path, what: 'a recursive reference' }] : [];
  });
}

function excesses(places: readonly Place[]): Refusal[] {
  const schemas = places.map(({ schema }) => schema);
  const fields = schemas.flatMap(({ properties = {} }) => Object.values(properties));
  const unions = fields.filter((field) => typeof field === 'object' && (field.anyOf ?? Array.isArray(field.type)));
  const depth = places.reduce(
    (most, { path }) => Math.max(most, path.filter((step) => step === 'properties').length),
    0,
  );
  const totals: [by: string, what: string, found: number, max: number][] = [
    [OPENAI, 'fields', fields.length, 5000],
    [OPENAI, 'levels of nesting', depth, 10],
    [OPENAI, 'enum values', schemas.flatMap((schema) => schema.enum ?? []).length, 1000],
    [ANTHROPIC, 'optional fields', schemas.flatMap(optionalFields).length, 24],
    [ANTHROPIC, 'fields that are unions', unions.length, 16],
  ];
  return totals
    .filter(([, , found, max]) => found > max)
    .map(([by, what, found, max]) => ({ by, path: [], what: `${found} ${what}, where its limit is ${max}` }));
}
