import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { compileSchema } from '#compat';
import { agent, contract } from '#sdk';
import { undeclaredFields } from '../../libs/sdk/undeclared-fields.js';

const declare = (schema: z.ZodType) => contract('c', 1, { owner: 'a', schema });
const line = z.object({ a: z.int() });
const Tree: z.ZodType = z.lazy(() => z.object({ a: z.array(Tree).optional() }));

test.each<[string, z.ZodType, unknown]>([
  ['/b', line, { a: 1, b: 2 }],
  ['/constructor', line, { a: 1, constructor: 2 }],
  ['/a/1/b', z.object({ a: z.array(line).nullable() }), { a: [{ a: 1 }, { a: 1, b: 2 }] }],
  ['/x~1y/b', z.record(z.string(), line), { 'x/y': { a: 1, b: 2 } }],
  ['/1/b', z.tuple([z.int(), line]), [1, { a: 1, b: 2 }]],
  ['/c', z.union([line, z.object({ b: z.int() })]), { a: 1, c: 2 }],
  ['/c', z.intersection(line, z.object({ b: z.int() })), { a: 1, b: 1, c: 2 }],
  ['/a/0/a/0/b', Tree, { a: [{ a: [{ b: 1 }] }] }],
])('the undeclared field %s is refused before any hub is asked', async (path, schema, payload) => {
  const declared = declare(schema);

  await expect(agent('a', { team: 'a', sends: [declared] }).publish(declared, payload)).rejects.toMatchObject({
    code: 'CONTRACT_VIOLATION',
    message: expect.stringContaining(path),
    details: { issues: [{ path }] },
  });
});

test('no payload that the hub admits is refused for an undeclared field', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const { schema } = fc.letrec<{ schema: z.ZodType }>((tie) => {
    const inner = tie('schema');
    const optional = inner.map((one) => one.optional());
    const shape = fc.dictionary(name, optional, { maxKeys: 2 });
    return {
      schema: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom<z.ZodType>(z.int(), z.unknown(), z.json(), Tree),
        shape.map((fields) => z.object(fields)),
        shape.map((fields) => z.looseObject(fields)),
        fc.tuple(shape, inner).map(([fields, rest]) => z.object(fields).catchall(rest)),
        inner.map((one) => z.array(one)),
        inner.map((one) => z.tuple([one])),
        inner.map((one) => z.record(z.string(), one)),
        inner.map((one) => z.looseRecord(z.string().regex(/^a/), one)),
        fc.tuple(inner, inner).map((both) => z.union(both)),
        fc.tuple(inner, inner).map(([left, right]) => z.intersection(left, right)),
      ),
    };
  });
  const { value } = fc.letrec<{ value: unknown }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, undefined),
      fc.dictionary(name, tie('value'), { maxKeys: 2 }),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
  }));
  let refused = 0;

  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 30, maxLength: 30 }), (one, payloads) => {
      const { jsonSchema } = declare(one);
      const hub = compileSchema(jsonSchema, { closed: true });
      for (const payload of payloads.filter((each) => undeclaredFields(jsonSchema, each).length > 0)) {
        refused++;
        expect(hub.validate(JSON.parse(JSON.stringify(payload)))).not.toEqual([]);
      }
    }),
    { numRuns: 1000 },
  );

  expect(refused).toBeGreaterThan(100);
});
