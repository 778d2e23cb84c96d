import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { contract, Decline, manifestOf, type Message, TaskError } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { proxyTo } from './proxy.js';
import { Answer, failureOf, gate, job, member, sent, stateOf, task } from './tasks.js';

const Ask = task('ask');

test('what a handler returns is the reply, and it sees the terms of the request', async () => {
  const spine = await freshSpine();
  const seen: Message[] = [];
  const Inner = task('inner');
  const asker = member('asker', [Ask]);
  const server = member('server', [Inner], { startsRuns: false })
    .on(Ask, (request, ctx) => (seen.push(ctx.message), ctx.request('inner', Inner, request)))
    .on(Inner, ({ n }, ctx) => (seen.push(ctx.message), { n: n + 1 }));
  await spine.run(asker, server);

  const reply = await asker.request(Ask, { n: 1 }, { objective: 'Add one', priority: 7, deadline: '1h', key: 'k' });

  expect(reply).toEqual({ n: 2 });
  const { message } = await spine.admin.request<any>('query ($id: ID!) { message(id: $id) { admittedAt } }', {
    id: seen[0]!.id,
  });
  const deadline = new Date(Date.parse(message.admittedAt) + 3_600_000);
  expect(seen).toMatchObject([
    { objective: 'Add one', priority: 7, deadline, key: 'k' },
    { objective: undefined, priority: 7, key: 'k' },
  ]);
  await expect(server.request(Inner, { n: 1 })).rejects.toThrow('may not start runs');
  expect(await spine.admin.request('{ drift { difference } }')).toEqual({ drift: [] });
});

test.each([
  ['returns nothing', undefined, /REPLY_REQUIRED/],
  ['returns another shape', { n: 'one' }, /CONTRACT_VIOLATION.*\/n/],
  ['fails a condition', { n: 0 }, /condition larger/],
])('T10: a handler that %s fails its attempts, and the task is not complete', async (_, returned, reason) => {
  const spine = await freshSpine();
  const Strict = task('strict', {
    conditions: { larger: 'reply.n > request.n' },
    retry: { attempts: 2, backoff: '0s' },
  });
  const Note = job('note');
  const attempts: number[] = [];
  const asker = member('asker', [Strict]);
  const server = member('server', [Note]).on(Strict, (request, ctx) => {
    attempts.push(ctx.attempt);
    ctx.emit(Note, request);
    return returned as { n: number };
  });
  await spine.run(asker, server);

  const error = await failureOf(asker.request(Strict, { n: 1 }));

  expect(error).toBeInstanceOf(TaskError);
  expect(error).toMatchObject({ state: 'FAILED', task: (await sent(spine, 'strict@1'))[0], reply: undefined });
  expect(error.reason).toMatch(reason);
  expect(attempts).toEqual([1, 2]);
  expect(await sent(spine, 'note@1')).toEqual([]);
});

test('a Decline ends the task with its reason, or hands it to the agent that the contract names', async () => {
  const spine = await freshSpine();
  const Hard = task('hard', { escalate: { agent: 'senior' } });
  const decline = () => Promise.reject(new Decline('Not my field.'));
  const asker = member('asker', [Ask, Hard]);
  await spine.run(
    member('junior').on(Ask, decline).on(Hard, decline),
    member('senior').on(Hard, () => ({ n: 9 })),
    asker,
  );

  expect(await failureOf(asker.request(Ask, { n: 1 }))).toMatchObject({ state: 'DECLINED', reason: 'Not my field.' });
  expect(await asker.request(Hard, { n: 1 })).toEqual({ n: 9 });
  expect(await spine.admin.request('{ deadLetters { id } }')).toEqual({ deadLetters: [] });
});

test('T9: 101 notes of progress arrive in order and before the reply, while the watcher is cut off', async () => {
  const spine = await freshSpine();
  const notes = Array.from({ length: 101 }, (_, n) => JSON.stringify({ n }));
  const server = member('server').on(Ask, (_, ctx) => {
    for (const note of notes) void ctx.progress(note);
    return { n: -1 };
  });
  await spine.run(server, member('asker', [Ask]));
  let polls = 0;
  const proxy = await proxyTo(spine.hub.url, (request) =>
    request.includes('query Task') && ++polls % 3 !== 0 ? { status: 502, body: 'Bad gateway' } : undefined,
  );
  const asker = member('asker', [Ask], { url: proxy.url, key: await spine.keyFor('asker') });

  // The second call finds them all waiting, on more than one page.
  for (const seen of [[], []] as string[][]) {
    const options = { idempotencyKey: 'one', onProgress: (note: string) => seen.push(note) };
    expect(await asker.request(Ask, { n: 1 }, options)).toEqual({ n: -1 });
    expect(seen).toEqual(notes);
  }
  expect(polls).toBeGreaterThan(3);
});

test('a question is put and answered once, although both sides start again', async () => {
  const spine = await freshSpine();
  const Outer = task('outer');
  const [questions, retried] = [[] as string[], gate()];
  const server = member('server').on(Ask, async (_, ctx) => {
    const answer = await ctx.ask('which', `Which one, in attempt ${ctx.attempt}?`);
    if (ctx.attempt === 1) throw new Error('crash');
    await ctx.progress('nearly');
    await retried.opened;
    return { n: Number(answer) };
  });
  const lead = member('lead', [Ask]).on(Outer, (request, ctx) =>
    ctx.request('ask', Ask, request, {
      onQuestion: (question) => (questions.push(question), '42'),
      onProgress: () => {
        if (ctx.attempt === 1) throw new Error('crash');
        retried.open();
      },
    }),
  );
  const asker = member('asker', [Outer]);
  await spine.run(server, lead, asker);

  expect(await asker.request(Outer, { n: 1 })).toEqual({ n: 42 });
  expect(questions).toEqual(['Which one, in attempt 1?']);
});

test('a question that nobody can answer cancels the task, and one that nobody does answer ends at the deadline', async () => {
  const spine = await freshSpine();
  const asker = member('asker', [Ask]);
  await spine.run(
    asker,
    member('server').on(Ask, async (_, ctx) => ({ n: Number(await ctx.ask('which', 'Which one?')) })),
  );

  expect(await failureOf(asker.request(Ask, { n: 1 }))).toMatchObject({
    state: 'CANCELLED',
    reason: 'Its holder asked "Which one?", and the request has no `onQuestion`.',
  });
  const silent = { deadline: '1s', onQuestion: () => gate<string>().opened };
  expect(await failureOf(asker.request(Ask, { n: 1 }, silent))).toMatchObject({ state: 'TIMED_OUT' });
});

test('a signal ends the wait and not the task, which the same idempotency key takes up again', async () => {
  const spine = await freshSpine();
  const [asked, finish, stop] = [gate(), gate(), new AbortController()];
  const asker = member('asker', [Ask]);
  await spine.run(
    asker,
    member('server').on(Ask, async (request) => (asked.open(), await finish.opened, request)),
  );

  const first = failureOf(asker.request(Ask, { n: 1 }, { idempotencyKey: 'one', signal: stop.signal }));
  await asked.opened;
  stop.abort(new Error('enough'));
  expect(await first).toMatchObject({ message: 'enough' });
  finish.open();

  expect(await asker.request(Ask, { n: 1 }, { idempotencyKey: 'one' })).toEqual({ n: 1 });
  expect(await sent(spine, 'ask@1')).toHaveLength(1);
});

test('a reply is refused if it answers another task, was altered, or has a key that is not pinned', async () => {
  const spine = await freshSpine();
  const asker = member('asker', [Ask]);
  await spine.run(
    asker,
    member('server').on(Ask, (request) => request),
  );
  const ask = (n: number, by = asker) => by.request(Ask, { n }, { idempotencyKey: String(n) });
  for (const n of [1, 2, 3]) await ask(n);
  const [first, second] = await sent(spine, 'ask@1');
  const [, , third] = (await spine.events('message.published')).filter(({ data }) => data.contract === Answer.ref);
  const { namespace, hub } = spine;
  await hub.log.database.rows(sql`
    UPDATE tasks SET ending = (SELECT ending FROM tasks WHERE namespace = ${namespace} AND id = ${first})
    WHERE namespace = ${namespace} AND id = ${second}`);
  await hub.log.database.rows(sql`
    UPDATE bodies SET content = ${Buffer.from('{"payload":{"n":9}}')}
    WHERE namespace = ${namespace} AND position = ${third!.position}`);
  const wary = member('asker', [Ask], { url: hub.url, key: await spine.keyFor('asker'), pinnedKeys: { server: [] } });

  expect((await failureOf(ask(2))).message).toContain(`answers ${first}, and not ${second}`);
  expect(await failureOf(ask(3))).toMatchObject({ code: 'DIGEST_MISMATCH' });
  expect(await failureOf(ask(1, wary))).toMatchObject({ code: 'SEAL_INVALID' });
});

test('code whose reply does not fit the registered one does not start, on either side', async () => {
  const spine = await freshSpine();
  await spine.admin.apply(
    manifestOf(
      member('asker', [Ask]),
      member('server').on(Ask, (request) => request),
    ),
  );
  const reply = contract('answer', 1, { owner: 'a', schema: z.object({ n: z.string() }) });
  const Drifted = contract('ask', 1, { owner: 'a', schema: Ask.schema, reply });
  const start = async (one: ReturnType<typeof member>) =>
    (await failureOf(one.start({ url: spine.hub.url, key: await spine.keyFor(one.name) }))).message;

  expect(await start(member('server').on(Drifted, () => ({ n: 'one' })))).toMatch(/answer@1 lets it send what/);
  expect(await start(member('asker', [Drifted]))).toMatch(/cannot read the answer@1 that it would get as a reply/);
});

test('a handler claims no version of a task that would refuse its reply', async () => {
  const spine = await freshSpine();
  const reply = contract('answer', 2, { owner: 'a', schema: Answer.schema });
  const Newer = contract('ask', 2, { owner: 'a', schema: Ask.schema, reply });
  const asker = member('asker', [Ask, Newer]);
  await spine.admin.apply(
    manifestOf(
      asker,
      member('server').on(Ask, (request) => request),
    ),
  );
  await spine.run(asker);
  const server = member('server').on(Newer, (request) => request);
  await server.start({ url: spine.hub.url, key: await spine.keyFor('server') });

  const { id } = await asker.publish(Ask, { n: 1 });
  expect(await asker.request(Newer, { n: 2 })).toEqual({ n: 2 });
  await server.stop();

  expect(await stateOf(spine, id)).toBe('SUBMITTED');
  expect(await spine.deliveriesOf(id)).toMatchObject([{ attempts: 0 }]);
});

test.each([
  [{ deadline: '5' }, /`deadline` must be a duration/],
  [{ deadline: '400d' }, /from 1ms to 365d/],
  [{ priority: 10 }, /`priority` must be a whole number from 0 to 9/],
])('%j is refused before anything is sent', async (options, message) => {
  const spine = await freshSpine();
  const asker = member('asker', [Ask]);
  await spine.run(asker);

  await expect(asker.request(Ask, { n: 1 }, options)).rejects.toThrow(message);
});
