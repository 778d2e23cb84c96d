import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, connect, type Context, contract, manifestOf } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';

const schema = z.object({ n: z.int() });
const Note = contract('note', 1, { owner: 'a', schema, requireReader: false });
const oneNote = (per: string) => ({ quotas: [{ name: 'rate', agent: 'writer', messages: 1, per }] });

test('a publish waits out a short retry-after, and fails on one past its retry time', async () => {
  const spine = await freshSpine();
  await spine.admin.apply({ ...manifestOf(agent('writer', { team: 'a', sends: [Note] })), ...oneNote('200ms') });
  const writer = connect({ url: spine.hub.url, key: await spine.keyFor('writer') });

  await Promise.all([1, 2, 3].map((n) => writer.publish(Note.ref, { n })));

  expect(await spine.events('publish.refused')).not.toEqual([]);
  await spine.admin.apply(oneNote('1h'));
  await expect(writer.publish(Note.ref, { n: 4 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', retryable: true });
});

/** writer has used up its quota of one note, and is given a job that allows one attempt. */
async function starved(per: string, terms: object, handle: (context: Context) => unknown) {
  const Job = contract('job', 1, { owner: 'a', schema, retry: { attempts: 1 }, ...terms });
  const boss = agent('boss', { team: 'a', sends: [Job] });
  const writer = agent('writer', { team: 'a', sends: [Note], onError: () => {} }).on(Job, (_, ctx) => handle(ctx));
  const spine = await freshSpine();
  await spine.run(boss, writer);
  await spine.admin.apply(oneNote(per));
  await writer.publish(Note, { n: 0 });
  const { id } = await boss.publish(Job, { n: 0 });
  const acked = () =>
    until(async () => expect(await spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]));
  return { spine, writer, id, acked };
}

test('an ack waits for room for its outputs, and the handler does not run again', async () => {
  let runs = 0;
  const { acked } = await starved('1s', {}, (context) => context.emit(Note, { n: ++runs }));

  await acked();

  expect(runs).toBe(1);
});

test.each([
  ['an output', (context: Context) => context.emit(Note, { n: 1 })],
  ['a step', (context: Context) => context.publish('note', Note, { n: 1 })],
])('a quota that keeps back %s for longer than an attempt may take uses no attempt', async (_, handle) => {
  const { spine, acked } = await starved('1h', { lease: '3s', timeout: '3s' }, handle);

  await until(async () => expect(await spine.events('delivery.released')).not.toEqual([]));
  await spine.admin.apply({ quotas: [{ name: 'rate', retired: true }] });

  await acked();
});

test('an agent that stops while it waits for a quota hands its message back', async () => {
  const { spine, writer, id } = await starved('1h', {}, (context) => context.emit(Note, { n: 1 }));
  await until(async () => expect(await spine.events('publish.refused')).not.toEqual([]));

  await writer.stop();

  expect(await spine.deliveriesOf(id)).toMatchObject([{ state: 'QUEUED', attempts: 0 }]);
});
