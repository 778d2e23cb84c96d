import { expect, test } from 'vitest';
import type { Budget, Context } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { failureOf, job, member, sent, task } from './tasks.js';

test('T2: two agents that bounce a task stop at the limit and name the loop, and five rounds complete', async () => {
  const spine = await freshSpine();
  const terms = { budget: { hops: 12 }, retry: { attempts: 2, backoff: '0s' } };
  const [Draft, Review] = [task('draft', terms), task('review', terms)];
  const refused: number[] = [];
  const bounce = (next: typeof Draft) => async (request: { n: number }, ctx: Context) => {
    if (request.n === 0) return request;
    const objective = `In other words, for time ${request.n}`;
    return ctx.request('back', next, { n: request.n - 1 }, { objective }).catch((error) => {
      if (error.code === 'BUDGET_EXCEEDED') refused.push(ctx.attempt);
      throw error;
    });
  };
  const asker = member('asker', [Draft]);
  await spine.run(
    member('author', [Review]).on(Draft, bounce(Review)),
    member('critic', [Draft]).on(Review, bounce(Draft)),
    asker,
  );

  expect(await asker.request(Draft, { n: 9 })).toEqual({ n: 0 });
  const endless = await failureOf(asker.request(Draft, { n: -1 }));

  expect(endless.state).toBe('FAILED');
  expect(endless.reason).toMatch(/budget of 12 hops.*critic -> author -> critic/);
  expect(refused).toEqual([1]);
  expect(await sent(spine, 'review@1')).toHaveLength(5 + 6);
});

test('an ack that the budget refuses is not tried again', async () => {
  const spine = await freshSpine();
  const Ping = job('ping', { budget: { messages: 3 } });
  const asker = member('asker', [Ping]);
  await spine.run(
    member('echo', [Ping]).on(Ping, (ping, ctx) => ctx.emit(Ping, ping)),
    asker,
  );

  await asker.publish(Ping, { n: 1 });

  await expect
    .poll(async () => (await spine.admin.request<any>('{ deadLetters { reason attempts detail } }')).deadLetters)
    .toEqual([{ reason: 'REJECTED', attempts: 1, detail: expect.stringContaining('BUDGET_EXCEEDED') }]);
});

test('a retry spends again, and finding its sources again does not make a round stale', async () => {
  const spine = await freshSpine();
  const Research = task('research', { budget: { tokens: 100, cost: 1, staleRounds: 2 } });
  const left: Budget[] = [];
  const researcher = member('researcher').on(Research, async (request, ctx) => {
    void ctx.usage({ tokens: 10, cost: 0.25, sources: ['a', 'b'] });
    if (ctx.attempt === 1) throw new Error('crash');
    left.push(await ctx.budget(), await ctx.usage({ sources: ['a', 'b'] }));
    await expect(ctx.usage({ tokens: NaN })).rejects.toThrow('`tokens` must be a number, not NaN.');
    return request;
  });
  const asker = member('asker', [Research]);
  await spine.run(researcher, asker);

  await asker.request(Research, { n: 1 });

  expect(left).toMatchObject([
    { tokens: 80, cost: 0.5, staleRounds: 2, timeMs: Infinity },
    { tokens: 80, cost: 0.5, staleRounds: 1 },
  ]);
});

test('when the budget runs out, a join keeps the branches that fitted, and a requester gets the partial reply', async () => {
  const spine = await freshSpine();
  const Both = task('both', { budget: { messages: 2 }, conditions: { both: 'reply.n == 2' } });
  const Ask = task('ask');
  let gaps: unknown;
  const lead = member('lead', [Ask]).on(Both, async (request, ctx) => {
    const { replies, missing } = await ctx.join('two', { a: [Ask, request], b: [Ask, request] }, { deadline: '1h' });
    gaps = missing;
    return { n: Object.keys(replies).length };
  });
  const asker = member('asker', [Both]);
  await spine.run(
    lead,
    member('server').on(Ask, (request) => request),
    asker,
  );

  expect(await failureOf(asker.request(Both, { n: 1 }))).toMatchObject({ state: 'DECLINED', reply: { n: 1 } });
  expect(gaps).toMatchObject({ b: { state: 'REFUSED', cause: { code: 'BUDGET_EXCEEDED' } } });
});
