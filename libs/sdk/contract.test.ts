// The lines marked @ts-expect-error are tests too: `npm run typecheck` fails if one of them compiles.
import { expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { agent } from './agent.js';
import { contract } from './contract.js';
import { manifestOf } from './declaration.js';

const Claim = contract('claim', 1, {
  owner: 'intake',
  schema: z.object({
    id: z.string(),
    cents: z.int(),
    kind: z.enum(['water', 'fire']).default('water'),
    lines: z.array(z.object({ text: z.string() })).optional(),
  }),
});
const Payout = contract('payout', 1, {
  owner: 'risk',
  schema: z.object({ id: z.string(), cents: z.int() }),
  lease: '5s',
});
const Loose = contract('loose', 1, {
  owner: 'risk',
  schema: z.object({
    tags: z.record(z.string(), z.number()),
    anything: z.unknown(),
    json: z.json(),
    pair: z.tuple([z.string(), z.number()]),
    either: z.union([z.object({ a: z.string() }), z.object({ b: z.number() })]).nullable(),
  }),
});

test('the types allow what the contract declares, and nothing else', () => {
  const decider = agent('decider', { team: 'risk', sends: [Claim, Payout, Loose] });

  decider.on(Claim.pick('id', 'cents'), (claim, ctx) => {
    expectTypeOf(claim).toEqualTypeOf<{ id: string; cents: number }>();
    ctx.emit(Payout, claim);
    ctx.emit(Claim, { ...claim, kind: 'fire', lines: [{ text: 'roof' }] });
    ctx.emit(Loose, { tags: { a: 1 }, anything: { b: [2] }, json: { c: [null] }, pair: ['d', 4], either: { b: 1 } });
    ctx.emit(Loose, {} as z.input<typeof Loose.schema>);
    ctx.emit(Claim, {} as z.input<typeof Claim.schema>);

    // @ts-expect-error -- the reader did not pick this field
    expect(claim.kind).toBeUndefined();
    const wider = { ...claim, note: 'extra' };
    // @ts-expect-error -- an extra field, and not in a literal
    ctx.emit(Payout, wider);
    const lines = [{ text: 'roof', cents: 1 }];
    // @ts-expect-error -- an extra field, further down
    ctx.emit(Claim, { ...claim, lines });
    // @ts-expect-error -- a missing field
    ctx.emit(Payout, { id: claim.id });
    // @ts-expect-error -- a null
    ctx.emit(Payout, { ...claim, cents: null });
  });

  // @ts-expect-error -- no such field
  expect(() => Claim.pick('amount')).toThrow('Cannot pick "amount": claim@1 is not a z.object with that field.');
});

test('a reader gets its own fields with their defaults, and is not troubled by the rest', () => {
  expect(Claim.pick('id', 'kind').parse({ id: 'c', cents: 'not my field', added: true })).toEqual({
    id: 'c',
    kind: 'water',
  });
});

test('a manifest has each agent, and once each contract that they use', () => {
  const decider = agent('decider', { team: 'risk', sends: [Payout] }).on(Claim.pick('id'), () => {});
  const bank = agent('bank', { team: 'pay' }).on(Payout, () => {});

  const { agents, contracts } = manifestOf(Payout, decider, bank);

  expect(agents).toEqual([
    { name: 'decider', team: 'risk', sends: ['payout@1'], reads: [{ contract: 'claim@1', fields: ['id'] }] },
    { name: 'bank', team: 'pay', sends: [], reads: ['payout@1'] },
  ]);
  expect(contracts).toMatchObject([
    { name: 'payout', version: 1, owner: 'risk', lease: '5s' },
    { name: 'claim', schema: { required: ['id', 'cents'] } },
  ]);
});

test('a declaration that cannot work is refused where it is written', () => {
  const schema = z.object({});

  expect(() => contract('two words', 1, { owner: 'a', schema })).toThrow(/"two words@1" cannot be a contract/);
  expect(() => contract('zero', 0, { owner: 'a', schema })).toThrow(/a version from 1/);
  expect(() => contract('when', 1, { owner: 'a', schema: z.object({ at: z.date() }) })).toThrow(
    /when@1 has no JSON Schema/,
  );
  expect(() => agent('a', { team: 't' }).on(Claim, () => {}, { concurrency: 0 })).toThrow(/`concurrency` must be/);
  expect(() =>
    agent('a', { team: 't' })
      .on(Claim, () => {})
      .on(Claim.pick('id'), () => {}),
  ).toThrow(/already has a handler/);
});

test('a reader ignores unknown fields inside strict unions too, and still refuses what is wrong', () => {
  const part = z.union([z.strictObject({ a: z.int() }), z.strictObject({ a: z.int(), b: z.int() }), z.null()]);
  const Strict = contract('strict', 1, { owner: 'a', schema: z.strictObject({ part }) });
  const payload = { part: { a: 1, b: 2, added: 3 }, added: 4 };

  expect(Strict.parse(payload)).toEqual({ part: { a: 1, b: 2 } });
  expect(payload.part.added).toBe(3);
  expect(() => Strict.parse({ part: { a: 'one' }, added: 4 })).toThrow(
    expect.objectContaining({ code: 'CONTRACT_VIOLATION' }),
  );
});

test('a contract with no owner is used and not registered, so it takes no terms', () => {
  const Foreign = contract('foreign', 1, { schema: z.string() });

  expect(manifestOf(agent('a', { team: 'risk', sends: [Foreign] }))).toMatchObject({
    contracts: [],
    agents: [{ sends: ['foreign@1'] }],
  });
  expect(() => contract('foreign', 1, { schema: z.string(), lease: '5s' })).toThrow(/no `owner`.* cannot set `lease`/);
});
