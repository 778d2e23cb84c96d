import fc from 'fast-check';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { contract, requireSendable } from './contract.js';
import { tool } from './tool.js';

const declare = <Schema extends z.ZodType>(schema: Schema, name = 'claims.filed') =>
  contract(name, 1, { owner: 'intake', schema });

const Claim = declare(
  z
    .object({
      id: z.string(),
      cents: z.int().positive(),
      kind: z.enum(['water', 'fire']).default('water'),
      adjuster: z.string().nullish(),
      photo: z.url().optional(),
      lines: z.array(z.object({ text: z.string(), note: z.string().optional() })).optional(),
      payee: z
        .union([z.object({ iban: z.string(), bic: z.string().optional() }), z.object({ card: z.int() })])
        .optional(),
      cause: z
        .discriminatedUnion('by', [z.object({ by: z.literal('nature') }), z.object({ by: z.literal('person') })])
        .optional(),
    })
    .describe('Files a claim.'),
);
const Tree: z.ZodType = z.union([z.string(), z.array(z.lazy(() => Tree))]);

test('a tool has a name that model APIs accept, and the description of its schema', () => {
  expect(tool(Claim)).toMatchObject({ name: 'claims_filed', description: 'Files a claim.' });
  expect(tool(Claim, { name: 'file', description: 'Do.' })).toMatchObject({ name: 'file', description: 'Do.' });
  expect(tool(declare(z.object({}), `3d-scan.${'x'.repeat(56)}`)).name).toMatch(/^send_3d_scan_x{51}$/);
});

test('its parameters are closed, as the hub reads the schema', () => {
  const { parameters } = tool(declare(z.object({ inner: z.object({}), open: z.looseObject({}).optional() })));

  expect(parameters).toEqual({
    type: 'object',
    properties: {
      inner: { type: 'object', properties: {}, additionalProperties: false },
      open: { type: 'object', properties: {}, additionalProperties: {} },
    },
    required: ['inner'],
    additionalProperties: false,
  });
});

test('a valid call, as text or as a value, gives what `emit` takes', () => {
  const payload = { id: 'c-1', cents: 5 };
  const call = tool(Claim).parse(payload);

  expect([call, tool(Claim).parse(JSON.stringify(payload))]).toEqual([
    { ok: true, payload },
    { ok: true, payload },
  ]);
  if (call.ok) expectTypeOf(call.payload).toEqualTypeOf<z.input<typeof Claim.schema>>();
  expect(tool(declare(z.object({}))).parse('')).toEqual({ ok: true, payload: {} });
});

test('an invalid call lists each fault by its path', () => {
  expect(tool(Claim).parse({ cents: '5', photo: null, lines: [{ text: 'roof', colour: 'red' }] })).toEqual({
    ok: false,
    error: [
      'The arguments of claims_filed are not valid:',
      '- /id: is required',
      '- /cents: expected number, received string',
      '- /lines/0/colour: is not declared by the contract',
      'Correct them, and call claims_filed again.',
    ].join('\n'),
  });
});

test.each([
  ['{"id": ', '- (arguments): The text is not valid JSON'],
  ['{"id":"a","id":"b","cents":1}', '- (arguments): The text has the key "id" twice'],
  ['[]', '- (arguments): must be a JSON object'],
  [{ cents: 1n }, '- (arguments): must be JSON'],
  [{ id: 'c', cents: 1, lines: Array.from({ length: 23 }, () => ({})) }, '- /lines/19/text: is required\n- and 3 more'],
])('the call %# gets an explanation', (args, fault) => {
  expect(tool(Claim).parse(args)).toEqual({ ok: false, error: expect.stringContaining(fault) });
});

test('null leaves out a field that cannot be null, and stays where it can', () => {
  const args = { id: 'c', cents: 1, kind: null, adjuster: null, lines: [{ text: 't', note: null }] };

  expect(tool(Claim).parse({ ...args, payee: { iban: 'i', bic: null } })).toStrictEqual({
    ok: true,
    payload: { id: 'c', cents: 1, adjuster: null, lines: [{ text: 't' }], payee: { iban: 'i' } },
  });
  expect(args.kind).toBeNull();
});

test('a payload that is no plain object is the one argument, even where it refers to itself', () => {
  const { parameters, parse } = tool(declare(Tree));

  expect(parameters).toMatchObject({
    properties: { payload: { $ref: '#/$defs/payload' } },
    $defs: { payload: { anyOf: [{ type: 'string' }, { items: { $ref: '#/$defs/payload' } }] } },
  });
  expect(parse({ payload: ['a', ['b']] })).toEqual({ ok: true, payload: ['a', ['b']] });
  expect(parse({ payload: ['a', 1] })).toMatchObject({ error: expect.stringContaining('- /payload/1:') });
});

test.each([Claim, declare(Tree), declare(z.object({ data: z.base64() }).meta({ id: 'Named' }))])(
  "OpenAI's own client finds nothing to change in the strict parameters of schema %#",
  (declared) => {
    const { parameters } = tool(declared, { strict: true });

    expect(toStrictJsonSchema(structuredClone(parameters))).toEqual(parameters);
    expect(JSON.stringify(parameters)).not.toMatch(/"(oneOf|default|uri)"/);
  },
);

test.each([
  [z.record(z.string(), z.int()), 'an object with fields of any name'],
  [z.tuple([z.int()]), 'a tuple'],
  [z.unknown(), 'a value of any type'],
])('what strict mode cannot say is refused where the tool is made: %#', (field, fault) => {
  expect(() => tool(declare(z.object({ field })), { strict: true })).toThrow(
    `claims.filed@1 cannot be a strict tool: it has ${fault} at /properties/field.`,
  );
});

test('no call makes it throw, and whatever it accepts can be sent', () => {
  const { parse } = tool(Claim);
  const junk = fc.oneof(fc.constant(null), fc.jsonValue({ maxDepth: 2 }));
  const field = fc.constantFrom(...Object.keys(Claim.schema.shape), '__proto__', 'other');
  const nearMiss = fc.dictionary(field, junk, { maxKeys: 2 }).map((fields) => ({ id: 'c', cents: 1, ...fields }));

  fc.assert(
    fc.property(fc.oneof(fc.anything(), nearMiss), (args) => {
      const call = parse(args);
      expect(() => call.ok && requireSendable(Claim, call.payload)).not.toThrow();
    }),
    { numRuns: 500 },
  );
});
