// The lines marked @ts-expect-error are tests too: `npm run typecheck` fails if one of them compiles.
import { expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { agent } from './agent.js';
import { Decline } from './context.js';
import { contract } from './contract.js';
import { manifestOf } from './declaration.js';

const schema = z.object({ id: z.string(), kind: z.enum(['water', 'fire']) });
const Score = contract('score', 1, {
  owner: 'risk',
  schema: z.object({
    risk: z.number(),
    band: z.enum(['low', 'high']).default('low'),
    notes: z.array(z.string()).optional(),
  }),
});
const Rate = contract('rate', 1, { owner: 'intake', schema, reply: Score, deadline: '5m', budget: { hops: 9 } });
const Claim = contract('claim', 1, { owner: 'intake', schema });
const scorer = () => agent('scorer', { team: 'risk', sends: [Rate, Claim], startsRuns: false });
type Scored = z.output<typeof Score.schema>;

test('the handler of a task must return its reply, and any other may return anything', () => {
  expectTypeOf(scorer().on(Rate, () => ({ risk: 1, band: 'low' }))).toHaveProperty('run');
  scorer().on(Rate.pick('id'), async ({ id }) => (id ? { risk: 1, band: 'high', notes: [id] } : { risk: 0 }));
  scorer().on(Rate, () => {
    throw new Decline('No.');
  });
  scorer().on(Claim, (claim) => [claim]);
  // @ts-expect-error It returns nothing.
  scorer().on(Rate, () => {});
  // @ts-expect-error Nor does this.
  scorer().on(Rate.pick('id'), async () => {});
  // @ts-expect-error One path returns nothing.
  scorer().on(Rate, ({ id }) => (id ? { risk: 1 } : undefined));
  // @ts-expect-error The type is wrong.
  scorer().on(Rate, () => ({ risk: 'high' }));
  // @ts-expect-error The reply has no such field.
  scorer().on(Rate, async () => ({ risk: 1, why: 'rain' }));
});

test('a request and a join take the payload of a task, and give its reply', () => {
  scorer().on(Claim, async (claim, ctx) => {
    expectTypeOf(await ctx.request('a', Rate, claim)).toEqualTypeOf<Scored>();
    expectTypeOf(await scorer().request(Rate, { id: 'c', kind: 'fire' })).toEqualTypeOf<Scored>();
    const { replies, missing } = await ctx.join('b', { x: [Rate, { id: 'c', kind: 'fire' }] }, { deadline: '1m' });
    expectTypeOf(replies).toEqualTypeOf<{ x?: Scored }>();
    expectTypeOf(missing.x?.reply).toEqualTypeOf<Scored | undefined>();
    // @ts-expect-error It is no task.
    await ctx.request('c', Claim, claim);
    // @ts-expect-error The request has no such field.
    await ctx.request('d', Rate, { ...claim, extra: 1 });
    // @ts-expect-error A field is missing.
    await ctx.join('e', { x: [Rate, { id: 'c' }] }, { deadline: '1m' });
    // @ts-expect-error It is no task.
    await ctx.join('f', { x: [Claim, claim] }, { deadline: '1m' });
    // @ts-expect-error A join needs a deadline.
    await ctx.join('g', { x: [Rate, claim] }, {});
  });
});

test('declaring a task declares its reply, which neither side lists', () => {
  const { contracts, agents } = manifestOf(agent('asker', { team: 'intake', sends: [Rate], startsRuns: false }));

  expect(contracts).toMatchObject([
    { name: 'score', ifAbsent: true },
    { name: 'rate', reply: 'score@1', deadline: '5m', budget: { hops: 9 } },
  ]);
  expect(agents).toEqual([{ name: 'asker', team: 'intake', sends: ['rate@1'], reads: [], startsRuns: false }]);
});

test('a reply that is no contract, and a request for what is no task, are refused by name', async () => {
  expect(() => contract('bad', 1, { owner: 'a', schema, reply: schema as never })).toThrow(/`reply` of bad@1 must be/);
  await expect(scorer().request(Claim as never, {} as never)).rejects.toThrow(/claim@1 names no `reply`/);
});
