import { expect, test } from 'vitest';
import { z } from 'zod';
import {
  type AdmitHook,
  deliveries,
  holdLifted,
  holdPlaced,
  Hooks,
  messages,
  refOf,
  type RouteHook,
  type SettleHook,
} from '#messaging';
import { type Receipt, SpineError } from '#protocol';
import { agent, connect, contract, manifestOf, Rejection } from '#sdk';
import { runHub } from './harness/hub.js';
import { freshSpine, type Spine } from './harness/spine.js';

const Note = contract('note', 1, { owner: 'a', schema: z.object({ say: z.string() }), retry: { attempts: 1 } });
const Echo = contract('echo', 1, { owner: 'a', schema: z.object({ say: z.string() }), requireReader: false });
const said = (payload: unknown) => (payload as { say: string }).say;

// Three small capabilities, each doing what the payload tells it to.
const admit: AdmitHook = {
  admit: ({ body: { payload } }) => {
    if (said(payload) === 'deny') throw new SpineError('FORBIDDEN', 'Denied by a hook.');
    return (
      { hold: { holds: ['approval'] }, taint: { marks: ['untrusted'] }, clean: { clears: ['untrusted'] } }[
        said(payload)
      ] ?? {}
    );
  },
};
const route: RouteHook = {
  route: ({ body: { payload } }, routes) =>
    routes
      .filter(({ reader }) => said(payload) !== `skip ${reader}`)
      .map((one) => (said(payload) === `pause ${one.reader}` ? { ...one, holds: ['review'] } : one)),
};
const settled: string[] = [];
const settle: SettleHook = {
  needs: (delivery) => [messages.row(delivery)],
  settle: (delivery, { view }) => {
    const message = view.require(messages, delivery);
    if (delivery.state === 'ACKED' && message.marks.includes('untrusted'))
      throw new SpineError('FORBIDDEN', 'Not by you.');
    settled.push(`${delivery.id} ${delivery.state}`);
  },
};

const hub = await runHub(undefined, new Hooks([admit], [route], [settle]));

async function withReaders(...names: string[]) {
  const spine = await freshSpine(hub);
  const writer = agent('writer', { team: 'a', sends: [Note, Echo] });
  await spine.run(writer);
  await spine.admin.apply(manifestOf(...names.map((name) => agent(name, { team: 'a' }).on(Note, () => {}))));
  return { spine, writer };
}

function setHold(spine: Spine, { position }: Receipt, reader: string, event: typeof holdPlaced, hold: string) {
  const key = { message: Number(position), slot: reader };
  return hub.log.submit(
    { namespace: spine.namespace, name: 'admin' },
    {
      plan: () => ({
        needs: [deliveries.row(key)],
        decide: (decision) => decision.append(event, { ...refOf(decision.view.require(deliveries, key)), hold }),
      }),
    },
  );
}

test('an admit hook can refuse a message, and the refusal is recorded like any other', async () => {
  const { spine, writer } = await withReaders('left');

  await expect(writer.publish(Note, { say: 'deny' })).rejects.toThrow('Denied by a hook.');

  expect(await spine.events('publish.refused')).toMatchObject([{ data: { code: 'FORBIDDEN', contract: 'note@1' } }]);
  expect(await spine.events('seal.recorded')).toEqual([]);
});

test('a held delivery cannot be claimed until its last hold is lifted, which wakes a waiting reader', async () => {
  const { spine, writer } = await withReaders('left');
  const left = connect({ url: hub.url, key: await spine.keyFor('left') });
  const claim = async (waitMs: number) =>
    (await left.request<any>(`mutation { claim(waitMs: ${waitMs}) { deliveries { message { id } } } }`)).claim
      .deliveries;
  const held = await writer.publish(Note, { say: 'hold' });
  await setHold(spine, held, 'left', holdPlaced, 'freeze');

  await setHold(spine, held, 'left', holdLifted, 'approval');
  expect(await claim(0)).toEqual([]);
  expect(await spine.deliveriesOf(held.id)).toEqual([{ reader: 'left', state: 'HELD', attempts: 0 }]);

  const waiting = claim(50_000);
  await setHold(spine, held, 'left', holdLifted, 'freeze');
  expect(await waiting).toEqual([{ message: { id: held.id } }]);
});

test('a message inherits the marks of all its parents, until a hook clears them', async () => {
  const { spine, writer } = await withReaders();
  const send = async (say: string, ...parents: string[]) => (await writer.publish(Echo, { say }, { parents })).id;
  const marks = async (id: string) =>
    (await spine.admin.request<any>('query ($id: ID!) { message(id: $id) { marks } }', { id })).message.marks;

  const [plain, tainted] = [await send('hello'), await send('taint')];
  const child = await send('hello', plain, tainted);
  const grandchild = await send('hello', child);
  const cleaned = await send('clean', grandchild);

  expect(await Promise.all([plain, tainted, child, grandchild, cleaned].map(marks))).toEqual([
    [],
    ['untrusted'],
    ['untrusted'],
    ['untrusted'],
    [],
  ]);
});

test("a route hook can drop one reader's delivery, or hold it", async () => {
  const { spine, writer } = await withReaders('left', 'right');

  const skipped = await writer.publish(Note, { say: 'skip left' });
  const paused = await writer.publish(Note, { say: 'pause left' });

  expect(await spine.deliveriesOf(skipped.id)).toMatchObject([{ reader: 'right' }]);
  expect(await spine.deliveriesOf(paused.id)).toMatchObject([
    { reader: 'left', state: 'HELD' },
    { reader: 'right', state: 'QUEUED' },
  ]);
});

test('a settle hook sees every end of a delivery, and an ack that it refuses emits nothing', async () => {
  const { spine, writer } = await withReaders();
  const unread = await writer.publish(Note, { say: 'to nobody' });
  await spine.run(
    agent('left', { team: 'a', sends: [Echo], onError: () => {} }).on(Note, ({ say }, ctx) => {
      if (say === 'reject') throw new Rejection('no');
      ctx.emit(Echo, { say: 'heard' });
    }),
  );

  const [acked, rejected, vetoed] = await Promise.all(
    ['hello', 'reject', 'taint'].map((say) => writer.publish(Note, { say })),
  );
  await spine.admin.request('mutation ($id: ID!) { discard(ids: [$id], reason: "test") }', { id: unread.position });

  await expect
    .poll(() => settled.toSorted())
    .toEqual(
      [
        `${unread.id} DEAD`,
        `${unread.id} CANCELLED`,
        `${acked!.id} ACKED`,
        `${rejected!.id} DEAD`,
        `${vetoed!.id} DEAD`,
      ].sort(),
    );
  expect((await spine.events('message.published')).filter(({ actor }) => actor === 'left')).toHaveLength(1);
});
