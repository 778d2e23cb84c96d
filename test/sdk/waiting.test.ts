import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type Context, Decline, manifestOf } from '#sdk';
import { freePort } from '../harness/cluster.js';
import { runHub, scratchSettings } from '../harness/hub.js';
import { runNode } from '../harness/processes.js';
import { postgresUrl, scratchFolder } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { failureOf, gate, job, member, sent, stateOf, task } from './tasks.js';

const [Ask, Outer] = [task('ask'), task('outer')];
const folder = scratchFolder();
const untilAborted = async ({ signal }: Context) => {
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
};

test('T4: a join fires once, at the deadline, naming what is missing, and a later attempt sees the same', async () => {
  const spine = await freshSpine();
  const fired: unknown[] = [];
  const lead = member('lead', [Ask]).on(Outer, async (_, ctx) => {
    const { replies, missing } = await ctx.join(
      'all',
      {
        once: [Ask, { n: 1 }],
        twice: [Ask, { n: 2 }],
        never: [Ask, { n: 3 }],
        unable: [Ask, { n: 4 }],
      },
      { deadline: '6s' },
    );
    fired.push({ replies, missing: Object.entries(missing).map(([name, { state }]) => [name, state]) });
    if (ctx.attempt === 1) throw new Error('crash');
    return { n: 0 };
  });
  const [firstHeld, answeredAgain] = [gate<string>(), gate()];
  let turns = 0;
  const server = member('server').on(
    Ask,
    async ({ n }, ctx) => {
      if (n === 3) await untilAborted(ctx);
      if (n === 4) throw new Decline('No.');
      if (n !== 2) return { n: 10 };
      if (++turns === 2) return { n: 20 };
      // The first holder answers too, after the task was taken from it.
      firstHeld.open(ctx.message.id);
      await answeredAgain.opened;
      return { n: 21 };
    },
    { concurrency: 4 },
  );
  const asker = member('asker', [Outer]);
  await spine.run(server, lead, asker);

  const done = asker.request(Outer, { n: 0 });
  const id = await firstHeld.opened;
  await spine.admin.request('mutation ($id: ID!) { reassign(id: $id, reason: "Slow.") }', { id });
  await expect.poll(() => stateOf(spine, id)).toBe('COMPLETED');
  answeredAgain.open();
  await done;

  const outcome = {
    replies: { once: { n: 10 }, twice: { n: 20 } },
    missing: [
      ['never', 'TIMED_OUT'],
      ['unable', 'DECLINED'],
    ],
  };
  expect(fired).toEqual([outcome, outcome]);
  expect(await sent(spine, 'ask@1')).toHaveLength(4);
});

test('T5: a requester is killed while the server works, and the reply comes before anyone waits for it', async () => {
  const spine = await freshSpine();
  const Job = job('job', { lease: '1500ms' });
  const [asked, finish] = [gate<string>(), gate()];
  let calls = 0;
  const boss = member('boss', [Job]);
  const server = member('server').on(Ask, async ({ n }, ctx) => {
    calls++;
    asked.open(ctx.message.id);
    await finish.opened;
    return { n: n * 2 };
  });
  await spine.admin.apply(manifestOf(member('lead', [Ask]).on(Job, () => {})));
  await spine.run(boss, server);
  const SPINE_KEY = join(folder, 'lead.key.json');
  writeFileSync(SPINE_KEY, JSON.stringify(await spine.keyFor('lead')));
  const start = () => runNode(['test/sdk/requester-process.mjs'], { SPINE_URL: spine.hub.url, SPINE_KEY });

  const first = start();
  await boss.publish(Job, { n: 21 });
  const id = await asked.opened;
  first.child.kill('SIGKILL');
  await first.exited;
  finish.open();
  await expect.poll(() => stateOf(spine, id)).toBe('COMPLETED');

  await start().printed(/^attempt [2-5] got 42$/);
  expect(calls).toBe(1);
  expect(await sent(spine, 'ask@1')).toEqual([id]);
});

test('T7: A calls B calls A, each with one worker, and lineage leads through the replies', async () => {
  const spine = await freshSpine();
  const down = (next: typeof Ask) => async (request: { n: number }, ctx: Context) =>
    request.n === 0 ? request : { n: (await ctx.request('down', next, { n: request.n - 1 })).n + 1 };
  const asker = member('asker', [Outer]);
  await spine.run(member('a', [Ask]).on(Outer, down(Ask)), member('b', [Outer]).on(Ask, down(Outer)), asker);

  expect(await asker.request(Outer, { n: 4 })).toEqual({ n: 4 });

  const replies = await sent(spine, 'answer@1');
  const { lineage } = await spine.admin.request<any>('query ($id: ID!) { lineage(id: $id) { messages { id } } }', {
    id: replies.at(-1),
  });
  expect(lineage.messages.map(({ id }: { id: string }) => id)).toEqual(expect.arrayContaining(replies));
  expect(replies).toHaveLength(5);
});

test('handlers whose waits end together still run no more than `concurrency` at once', async () => {
  const spine = await freshSpine();
  const [count, allAsked] = [8, gate()];
  let [asked, running, most] = [0, 0, 0];
  const lead = member('lead', [Ask]).on(
    Outer,
    async (request, ctx) => {
      const reply = await ctx.request('ask', Ask, request);
      most = Math.max(most, ++running);
      for (let calls = 0; calls < 5; calls++) await ctx.budget();
      running--;
      return reply;
    },
    { concurrency: 2 },
  );
  const server = member('server').on(
    Ask,
    async (request) => (++asked === count && allAsked.open(), await allAsked.opened, request),
    { concurrency: count },
  );
  const asker = member('asker', [Outer]);
  await spine.run(lead, server, asker);

  await Promise.all(Array.from({ length: count }, (_, n) => asker.request(Outer, { n })));

  expect(most).toBe(2);
});

test('T8: cancelling a run of three levels signals every handler, long before a renewal would', async () => {
  const spine = await freshSpine();
  const Level = task('level', { lease: '1h' });
  const Note = job('note');
  const [signals, deepest, ended] = [[] as AbortSignal[], gate(), [] as number[]];
  const worker = member('worker', [Level, Note]).on(Level, async ({ n }, ctx) => {
    signals.push(ctx.signal);
    if (n === 3) deepest.open();
    // It swallows the news, and carries on as if nothing had happened.
    await (n < 3 ? ctx.request('down', Level, { n: n + 1 }) : untilAborted(ctx)).catch(() => {});
    ctx.emit(Note, { n });
    ended.push(n);
    return { n };
  });
  const asker = member('asker', [Level]);
  await spine.run(worker, asker);
  const outcome = failureOf(asker.request(Level, { n: 1 }));
  await deepest.opened;

  const tasks = await sent(spine, 'level@1');
  await spine.admin.request('mutation ($id: ID!) { cancel(id: $id, reason: "Not needed.") }', { id: tasks[0] });

  expect(await outcome).toMatchObject({ state: 'CANCELLED', reason: 'Not needed.' });
  await expect.poll(() => [ended.length, ...signals.map(({ aborted }) => aborted)]).toEqual([3, true, true, true]);
  await worker.stop();
  expect(await Promise.all(tasks.map((id) => stateOf(spine, id)))).toEqual(['CANCELLED', 'CANCELLED', 'CANCELLED']);
  expect([...(await sent(spine, 'note@1')), ...(await spine.events('delivery.failed'))]).toEqual([]);
});

test('D9: a requester that restarts five times while it waits does not wait to drain, and uses no attempt', async () => {
  const spine = await freshSpine();
  const finish = gate();
  const attempts: number[] = [];
  const lead = member('lead', [Ask], { drainFor: '1h' }).on(Outer, (request, ctx) => {
    attempts.push(ctx.attempt);
    return ctx.request('ask', Ask, request);
  });
  const asker = member('asker', [Outer]);
  await spine.run(
    lead,
    asker,
    member('server').on(Ask, async (request) => (await finish.opened, request)),
  );
  const key = await spine.keyFor('lead');
  const reply = asker.request(Outer, { n: 1 });

  for (let restarts = 1; restarts <= 5; restarts++) {
    await expect.poll(() => attempts.length).toBe(restarts);
    await lead.stop();
    await lead.start({ url: spine.hub.url, key });
  }
  finish.open();

  expect(await reply).toEqual({ n: 1 });
  expect(attempts).toEqual([1, 1, 1, 1, 1, 1]);
  expect(await sent(spine, 'ask@1')).toHaveLength(1);
});

test('a wait outlasts an outage that is longer than its lease and than `retryFor`, and uses no attempt', async () => {
  const database = postgresUrl ? {} : { database: { folder: join(folder, 'database') } };
  const first = await runHub(await scratchSettings({ port: await freePort(), ...database }));
  const spine = await freshSpine(first);
  const Job = job('job', { lease: '4s' });
  const [asked, finish, done] = [gate(), gate(), gate<unknown>()];
  const lead = member('lead', [Ask], { retryFor: '0s' }).on(Job, async (request, ctx) => {
    const reply = await ctx.request('ask', Ask, request, { onProgress: () => asked.open() });
    done.open({ reply, attempt: ctx.attempt, aborted: ctx.signal.aborted });
  });
  const server = member('server').on(Ask, async (request, ctx) => {
    await ctx.progress('begun');
    await finish.opened;
    return request;
  });
  const boss = member('boss', [Job]);
  await spine.run(lead, server, boss);
  await boss.publish(Job, { n: 1 });
  await asked.opened;

  await first.stop();
  // The outage itself.
  await sleep(4500);
  await runHub(first.settings);
  finish.open();

  expect(await done.opened).toEqual({ reply: { n: 1 }, attempt: 1, aborted: false });
});

test('a request that its handler left behind does not end the process, and a name is for one step', async () => {
  const spine = await freshSpine();
  let repeated: unknown;
  const lead = member('lead', [Ask]).on(Outer, async (request, ctx) => {
    void ctx.request('slow', Ask, { n: 0 });
    const reply = await ctx.request('quick', Ask, request);
    repeated = await failureOf(ctx.request('quick', Ask, request));
    return reply;
  });
  const server = member('server', [], { drainFor: '0s' }).on(
    Ask,
    (request, ctx) => (request.n === 0 ? untilAborted(ctx) : request),
    { concurrency: 2 },
  );
  const asker = member('asker', [Outer]);
  await spine.run(lead, server, asker);

  expect(await asker.request(Outer, { n: 1 })).toEqual({ n: 1 });
  expect(repeated).toMatchObject({ code: 'ID_CONFLICT' });
});
