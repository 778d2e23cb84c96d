import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, type Context, contract } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { enter } from '../protocol/scene.js';
import { atWork, locksSeenBy, yardEntries } from './yard.js';

const Chore = contract('chore', 1, { schema: z.object({ step: z.int() }), owner: 'intake', retry: { attempts: 1 } });

/** An SDK agent with one slot, whose nth message runs the nth step, beside the raw clients of the yard. */
async function porter(...steps: ((ctx: Context) => Promise<unknown>)[]) {
  const spine = await freshSpine();
  const yard = await enter(spine, yardEntries());
  const outcomes: unknown[] = [];
  const worker = agent('porter', { team: 'intake', sends: [Chore] });
  worker.on(Chore, async ({ step }, ctx) => void (outcomes[step] = await steps[step]!(ctx).catch((error) => error)), {
    concurrency: 1,
  });
  await spine.run(worker);
  const outcomeOf = async (step: number) => {
    await until(async () => expect(outcomes[step]).toBeDefined());
    return outcomes[step];
  };
  const claimsReach = (count: number) => until(async () => expect(await locksSeenBy(yard.admin)).toHaveLength(count));
  return { ...yard, outcomeOf, claimsReach, start: (step: number) => worker.publish(Chore, { step }) };
}

test('a handler that waits for a lock frees its slot, and then runs with a higher token', async () => {
  const { foreman, ann, start, outcomeOf } = await porter(
    (ctx) => ctx.lock(['crane', 'dock'], (token) => token),
    (ctx) => ctx.lock('gate', () => 'meanwhile'),
  );
  const holder = await atWork(foreman, ann);
  const first = await holder.lock('crane');

  await start(0);
  await start(1);
  expect(await outcomeOf(1)).toBe('meanwhile');
  await holder.finish();

  expect(await outcomeOf(0)).toBeGreaterThan(first!);
});

test('locks are given up as soon as their work returns or throws', async () => {
  const seen: unknown[] = [];
  const { admin, start, outcomeOf } = await porter(async (ctx) => {
    await ctx.lock('crane', async () => seen.push(await locksSeenBy(admin)));
    await ctx.lock('dock', () => Promise.reject(new Error('dropped'))).catch(({ message }) => seen.push(message));
    return locksSeenBy(admin);
  });

  await start(0);

  expect(await outcomeOf(0)).toEqual([]);
  expect(seen).toEqual([[{ name: 'crane', agent: 'porter' }], 'dropped']);
});

test('calls within one handler take turns, and one that waits for its own caller is refused', async () => {
  const { admin, start, outcomeOf } = await porter(
    async (ctx) => {
      const log: number[] = [];
      const use = async (token: number) => log.push(token) && (await admin.position()) && log.push(token);
      await ctx.lock('batch', () => Promise.all([ctx.lock('crane', use), ctx.lock(['crane', 'dock'], use)]));
      return log;
    },
    (ctx) => ctx.lock('crane', () => ctx.lock(['dock', 'crane'], () => 'never')),
  );

  await start(0);
  await start(1);

  const [a, b, c, d] = (await outcomeOf(0)) as number[];
  expect([b, d, c! > a!]).toEqual([a, c, true]);
  expect(await outcomeOf(1)).toMatchObject({ code: 'DEADLOCK', message: expect.stringContaining('holds "crane"') });
});

test('the wait that closes a cycle throws DEADLOCK, and lets the other agent go on', async () => {
  let crossed: Promise<unknown>;
  const { foreman, ann, start, outcomeOf, claimsReach } = await porter((ctx) =>
    ctx.lock('dock', async () => {
      crossed = other.waitFor('dock');
      await claimsReach(3);
      return ctx.lock('crane', () => 'never');
    }),
  );
  const other = await atWork(foreman, ann);
  await other.lock('crane');

  await start(0);

  expect(await outcomeOf(0)).toMatchObject({
    code: 'DEADLOCK',
    details: { cycle: [{ agent: 'porter' }, { agent: 'ann' }] },
  });
  expect(await crossed!).toEqual(expect.any(Number));
});

test('a cancellation ends the wait, and the work never runs', async () => {
  const { admin, foreman, ann, start, outcomeOf, claimsReach } = await porter((ctx) => ctx.lock('crane', () => 'ran'));
  await (await atWork(foreman, ann)).lock('crane');
  const { id } = await start(0);
  await claimsReach(2);

  await admin.mutate('cancel', { id, reason: 'Not needed.' });

  expect(await outcomeOf(0)).toMatchObject({ code: 'LEASE_LOST' });
  await claimsReach(1);
});
