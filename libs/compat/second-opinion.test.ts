import { removeUriSchemePlugin } from '@hyperjump/browser';
import {
  registerSchema,
  type SchemaObject,
  setShouldValidateFormat,
  setShouldValidateSchema,
  unregisterSchema,
  validate,
} from '@hyperjump/json-schema/draft-2020-12';
import '@hyperjump/json-schema/formats';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Evaluation } from './evaluation.js';
import { checkCompatibility, checkReader, compileSchema, type JsonSchema } from './index.js';
import { isArray, isObject, type Json } from './json.js';
import { parseSchema } from './parse-schema.js';
import { pick } from './reader-view.js';
import type { SchemaNode } from './schema-node.js';

const SEED = 20_301;

setShouldValidateFormat(true);
setShouldValidateSchema(false);
for (const scheme of ['http', 'https', 'file']) removeUriSchemePlugin(scheme);

/** A validator that shares no code with ours. */
async function secondOpinion(schema: JsonSchema): Promise<(value: unknown) => boolean> {
  const uri = 'urn:spine:second-opinion';
  registerSchema(schema as SchemaObject, uri, 'https://json-schema.org/draft/2020-12/schema');
  try {
    const validator = await validate(uri);
    return (value) => validator(value as Parameters<typeof validator>[0]).valid;
  } finally {
    unregisterSchema(uri);
  }
}

// Few names and small numbers, so that two random schemas, and a random value, often have to do with one another.
const NAMES = ['a', 'b', 'ab', 'c'];
const TEXTS = ['', 'a', 'b', 'ab', 'ba', 'abc', 'c', '1', '😀', '2030-01-31'];
const NUMBERS = [-1, 0, 0.5, 1, 1.5, 2, 3, 4, 6];
const PATTERNS = ['a', '^a', 'b$', '^[ab]*$', '^.$', '^(?!a)', '\\d', '^(ab|c)+$'];
const TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'object', 'array'];

const name = fc.constantFrom(...NAMES);
const names = fc.uniqueArray(name, { maxLength: 2 });
const count = fc.nat(3);
const number = fc.constantFrom(...NUMBERS);
const pattern = fc.constantFrom(...PATTERNS);
const scalar = fc.constantFrom<Json>(null, true, false, ...NUMBERS, ...TEXTS);

function mapOf<T>(key: fc.Arbitrary<string>, value: fc.Arbitrary<T>, maxKeys: number): fc.Arbitrary<Record<string, T>> {
  return fc.dictionary(key, value, { maxKeys, noNullPrototype: true });
}

function values(depth: number): fc.Arbitrary<Json> {
  if (depth === 0) return scalar;
  const part = values(depth - 1);
  return fc.oneof(scalar, fc.array(part, { maxLength: 4 }), mapOf(name, part, 3));
}

/** Some of the keywords, each with a chance of one in `rarity`. */
function some(keywords: Record<string, fc.Arbitrary<unknown>>, rarity: number): fc.Arbitrary<Record<string, unknown>> {
  const entries = Object.entries(keywords).map(([keyword, value]) =>
    fc.oneof(
      { weight: rarity - 1, arbitrary: fc.constant([]) },
      { weight: 1, arbitrary: value.map((each): [string, unknown][] => [[keyword, each]]) },
    ),
  );
  return fc.tuple(...entries).map((chosen) => Object.fromEntries(chosen.flat()));
}

function typed(types: string[], keywords: Record<string, fc.Arbitrary<unknown>>): fc.Arbitrary<JsonSchema> {
  return fc
    .tuple(fc.constantFrom(...types, ...types, undefined), some(keywords, 3))
    .map(([type, rest]) => (type ? { type, ...rest } : rest));
}

const leaf = fc.oneof(
  fc.boolean(),
  fc.uniqueArray(fc.constantFrom(...TYPES), { minLength: 1, maxLength: 3 }).map((type) => ({ type })),
  fc
    .uniqueArray(values(1), { minLength: 1, maxLength: 3, selector: (each) => JSON.stringify(each) })
    .map((list) => ({ enum: list })),
  scalar.map((value) => ({ const: value })),
  typed(['string'], { minLength: count, maxLength: count, pattern }),
  fc.constant({ type: 'string', format: 'date' }),
  typed(['number', 'integer'], {
    minimum: number,
    maximum: number,
    exclusiveMinimum: number,
    exclusiveMaximum: number,
    multipleOf: fc.constantFrom(0.5, 1.5, 2, 3),
  }),
);

/** Schemas that use every keyword, and may refer to their own root from a field or an item. */
function schemas(depth: number): fc.Arbitrary<JsonSchema> {
  if (depth === 0) return leaf;
  const inner = schemas(depth - 1);
  const part = fc.oneof({ weight: 7, arbitrary: inner }, { weight: 1, arbitrary: fc.constant({ $ref: '#' }) });
  const extra = fc.oneof(fc.constant(false), part);
  const list = fc.array(inner, { minLength: 1, maxLength: 3 });
  const merged = (...parts: fc.Arbitrary<JsonSchema>[]): fc.Arbitrary<JsonSchema> =>
    fc.tuple(...parts).map((each) => Object.assign({}, ...each) as JsonSchema);

  const object = merged(
    typed(['object'], { required: names, additionalProperties: extra }),
    fc.record({ properties: mapOf(name, part, 3) }),
    some(
      {
        patternProperties: mapOf(pattern, part, 2),
        propertyNames: leaf,
        minProperties: count,
        maxProperties: count,
        dependentRequired: mapOf(name, names, 2),
        dependentSchemas: mapOf(name, inner, 1),
        unevaluatedProperties: extra,
      },
      7,
    ),
  );
  const array = merged(
    typed(['array'], { items: part, prefixItems: list, minItems: count, uniqueItems: fc.boolean(), contains: part }),
    some({ maxItems: count, minContains: count, maxContains: count, unevaluatedItems: extra }, 5),
  );
  const combined = merged(
    some({ allOf: list, anyOf: list, oneOf: list, not: inner }, 3),
    // oxlint-disable-next-line unicorn/no-thenable -- `then` is a keyword of JSON Schema.
    fc.oneof(fc.constant({}), fc.record({ if: inner, then: inner, else: inner }, { requiredKeys: ['if'] })),
  );
  return fc.oneof(leaf, object, object, array, combined, merged(object, combined), merged(array, combined));
}

/** Pairs that are unrelated, and pairs that differ in one place, as two versions of a contract do. */
function pairs(depth: number): fc.Arbitrary<[JsonSchema, JsonSchema]> {
  const edited = fc
    .tuple(schemas(depth), fc.nat(), fc.option(schemas(1)), fc.boolean())
    .map(([schema, choice, graft, isReversed]): [JsonSchema, JsonSchema] => {
      const copy = structuredClone(schema);
      const places = subschemasOf(copy);
      const place = places[choice % places.length] ?? {};
      const keywords = Object.keys(place);
      if (graft === null) delete place[keywords[(choice >> 8) % keywords.length] ?? ''];
      else Object.assign(place, graft);
      return isReversed ? [copy, schema] : [schema, copy];
    });
  return fc.oneof(fc.tuple(schemas(depth), schemas(depth)), edited, edited);
}

function subschemasOf(schema: unknown): Record<string, unknown>[] {
  if (isArray(schema)) return schema.flatMap(subschemasOf);
  if (!isObject(schema) || '$ref' in schema) return [];
  const inner = Object.entries(schema).flatMap(([keyword, value]) => {
    if (['enum', 'const', 'dependentRequired'].includes(keyword)) return [];
    const isMap = ['properties', 'patternProperties', 'dependentSchemas'].includes(keyword) && isObject(value);
    return subschemasOf(isMap ? Object.values(value) : value);
  });
  return [schema, ...inner];
}

/** Random values seldom satisfy a demanding schema, so the checker is asked for some that do. */
function valuesNear(schema: JsonSchema): unknown[] {
  const readers = [false, { type: 'string' }, { type: 'object' }, { maxItems: 1, maxProperties: 1, maxLength: 1 }];
  return readers
    .map((reader) => checkCompatibility(schema, reader))
    .flatMap((r) => ('witness' in r ? [r.witness] : []));
}

const samples = fc.sample(values(2), { seed: SEED, numRuns: 80 });

test('the validator agrees with another, and explains each refusal', async () => {
  for (const schema of fc.sample(schemas(2), { seed: SEED, numRuns: 300 })) {
    const [ours, theirs] = [compileSchema(schema), await secondOpinion(schema)];
    const disputed = [...samples, ...valuesNear(schema)].filter((value) => {
      const [issue] = ours.validate(value);
      return !issue !== theirs(value) || issue?.message === 'does not match the schema';
    });
    expect({ schema, disputed }).toEqual({ schema, disputed: [] });
  }
});

test('another validator confirms each witness, and finds no value that refutes a proof', async () => {
  const verdicts = { compatible: 0, breaking: 0, unknown: 0 };
  const generated = [1, 2].flatMap((depth) => fc.sample(pairs(depth), { seed: SEED, numRuns: 400 }));
  for (const [writer, reader] of generated) {
    const result = checkCompatibility(writer, reader);
    verdicts[result.verdict]++;
    const [writes, reads] = [await secondOpinion(writer), await secondOpinion(reader)];
    const tried = result.verdict === 'breaking' ? [result.witness] : [...samples, ...valuesNear(writer)];
    const isBroken = tried.some((value) => writes(value) && !reads(value));
    expect({ writer, reader, isBroken }).toEqual({ writer, reader, isBroken: result.verdict === 'breaking' });
  }
  expect(verdicts.unknown).toBe(0);
  expect(Math.min(verdicts.compatible, verdicts.breaking)).toBeGreaterThan(200);
});

test('a value that is known to break a pair is never missed, however many schemas hem it in', async () => {
  const cases = fc.sample(fc.tuple(values(2), fc.array(schemas(2), { minLength: 4, maxLength: 8 })), {
    seed: SEED,
    numRuns: 300,
  });
  for (const [value, parts] of cases) {
    const [met, unmet]: [JsonSchema[], JsonSchema[]] = [[true], [false]];
    for (const [index, part] of parts.entries()) {
      // With an id of its own, `#` in a part still means that part.
      const resource = typeof part === 'boolean' ? part : { $id: `urn:part:${index}`, ...part };
      ((await secondOpinion(part))(value) ? met : unmet).push(resource);
    }
    const { verdict } = checkCompatibility({ allOf: met }, { anyOf: unmet });
    expect({ value, met, unmet, verdict }).toEqual({ value, met, unmet, verdict: 'breaking' });
  }
});

test('a contract never breaks its own readers, whichever fields they pick', () => {
  fc.assert(
    fc.property(schemas(2), fc.option(names, { nil: undefined }), (schema, fields) => {
      // The title keeps the checker from seeing that the two are the same text.
      const retitled = typeof schema === 'boolean' ? schema : { ...schema, title: 'Reader' };
      expect(checkReader(schema, retitled, fields)).toEqual({ verdict: 'compatible' });
    }),
    { seed: SEED, numRuns: 400 },
  );
});

test('picking fields never refuses what the whole schema accepts', () => {
  fc.assert(
    fc.property(schemas(2), names, (schema, fields) => {
      const { root } = parseSchema(schema);
      const picked = pick(root, new Set(fields));
      const accepts = (node: SchemaNode, value: unknown) => new Evaluation().accepts(node, value);
      const lost = [...samples, ...valuesNear(schema)].filter(
        (value) => accepts(root, value) && !accepts(picked, value),
      );
      expect(lost).toEqual([]);
    }),
    { seed: SEED, numRuns: 300 },
  );
});

test('every model-labelled pair gets its label, and each break a confirmed witness', async () => {
  const lines = readFileSync(new URL('labelled-pairs.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  for (const { id, compatible, writer, reader } of lines.map((line) => JSON.parse(line))) {
    const result = checkCompatibility(writer, reader);
    const [writes, reads] = [await secondOpinion(writer), await secondOpinion(reader)];
    const isShown = result.verdict === 'breaking' && writes(result.witness) && !reads(result.witness);
    expect([id, result.verdict, isShown]).toEqual([id, compatible ? 'compatible' : 'breaking', !compatible]);
  }
});

// Durations and host names are left out: ours follow ISO 8601, and do not decode punycode.
test.each([
  ['date', '2024-02-29'],
  ['time', '23:59:59.5+01:30'],
  ['date-time', '2100-02-28T19:30:00Z'],
  ['email', 'a.b+c@ex-ample.com'],
  ['ipv4', '192.0.25.255'],
  ['ipv6', '1:2::a:192.0.2.1'],
  ['ipv6', '1:2:3:4:5:6:7:8'],
  ['uri', 'a+b://u:p@h:80/%20/?q#f'],
  ['uri-reference', 'a/b:c?d'],
  ['iri', 'a://é/é?é'],
  ['uuid', '3f2b8c1e-7a4d-4e6b-9c0a-5d1e2f3a4b5c'],
  ['json-pointer', '/a~0/~1'],
])('the format %s agrees with another validator on slips in %s', async (format, text) => {
  const [ours, theirs] = [compileSchema({ format }), await secondOpinion({ format })];
  const slips = [...Array(text.length).keys()].flatMap((at) =>
    ['', ...Array.from('0139azZ:/.-@%#~ é')].flatMap((char) =>
      [at, at + 1].map((end) => text.slice(0, at) + char + text.slice(end)),
    ),
  );
  expect(ours.validate(text)).toEqual([]);
  expect(slips.filter((slip) => (ours.validate(slip).length === 0) !== theirs(slip))).toEqual([]);
});
