import { describe, expect, test } from 'vitest';
import { runHub, runPeer } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import type { RawClient } from '../protocol/raw-client.js';
import { contract, scene } from '../protocol/scene.js';
import { via } from '../tasks/desk.js';
import { ENTRY, handling, inherited, POSTING, refusalOf, SHIFT, yard } from './yard.js';

const claimed = async (reader: RawClient) => (await reader.claim()).map(({ message }) => message.id);

async function sendAll(sender: RawClient, count: number, draft: object = {}): Promise<string[]> {
  const messages = Array.from({ length: count }, () => sender.compose({ contract: ENTRY, key: 'k', ...draft }));
  return (await sender.publish(messages)).map(({ id }) => id);
}

describe('an ordered contract', () => {
  test('gives each reader one message of a key at a time, and keeps keys and readers apart', async () => {
    const { admin, foreman, ann, bob } = await yard();
    const [first, second] = await sendAll(foreman, 2);
    const other = await foreman.send({ contract: ENTRY, key: 'other' });

    const taken = await ann.claim();
    expect(taken.map(({ message }) => message.id)).toEqual([first, other]);
    expect((await admin.message(second!, 'deliveries { state holds }')).deliveries).toEqual(
      Array(5).fill({ state: 'HELD', holds: ['order'] }),
    );
    await ann.finish(taken[0]!);

    expect([await claimed(ann), await claimed(bob)]).toEqual([[second], [first, other]]);
  });

  test('refuses a message with no key, and leaves a contract that is not ordered alone', async () => {
    const { foreman, ann } = await yard();

    expect(await refusalOf(foreman.send({ contract: ENTRY }))).toMatchObject({
      code: 'CONTRACT_VIOLATION',
      message: 'entry@1 is ordered by business key, and this message has none. Give it a `key`.',
    });
    const plain = await sendAll(foreman, 2, { contract: SHIFT });
    expect(await claimed(ann)).toEqual(plain);
  });

  test('keeps one line across its versions', async () => {
    const versions = ['note@1', 'note@2'];
    const { writer, reader } = await scene({
      contracts: versions.map((ref) => contract(ref, { ordered: true })),
      agents: { writer: { sends: versions }, reader: { reads: versions } },
    });
    const ids = [];
    for (const ref of ['note@2', 'note@1', 'note@2']) ids.push(await writer.send({ contract: ref, key: 'k' }));

    for (const id of ids) {
      const batch = await reader.claim();
      expect(batch).toMatchObject([{ message: { id } }]);
      await reader.finish(batch[0]!);
    }
  });

  test('is blocked by a retry and by a dead letter, until that is handled or discarded', async () => {
    const { admin, foreman, ann } = await yard();
    const [first, second, third] = await sendAll(foreman, 3, { to: 'ann' });
    const kill = async (id: string | undefined) => {
      const batch = await ann.claim();
      expect(batch).toMatchObject([{ message: { id } }]);
      await ann.nack(batch[0]!.lease, 'never', false);
      expect(await claimed(ann)).toEqual([]);
      return (await admin.deadLetters()).map((letter) => letter.id);
    };
    await ann.nack((await ann.take()).lease, 'again');

    await admin.mutate('redrive', { ids: await kill(first) });
    expect(await (await handling(ann)).finish()).toEqual([]);
    await admin.mutate('discard', { ids: await kill(second), reason: 'Void.' });

    expect(await claimed(ann)).toEqual([third]);
  });

  test('closes the gap where a message is cancelled at the front, in the middle or at the back', async () => {
    const { admin, foreman, ann } = await yard();
    const ids = await sendAll(foreman, 5, { to: 'ann' });
    for (const at of [2, 4, 0]) await admin.mutate('cancel', { id: ids[at], reason: 'Void.' });
    const [last] = await sendAll(foreman, 1, { to: 'ann' });

    for (const id of [ids[1], ids[3], last]) {
      const batch = await ann.claim();
      expect(batch).toMatchObject([{ message: { id } }]);
      await ann.finish(batch[0]!);
    }
  });

  test('has one line for all the readers of a task, which a task that has ended does not block', async () => {
    const { foreman, ann, bob } = await yard();
    const [, second] = await sendAll(foreman, 2, { contract: POSTING });
    const { lease } = await ann.take();
    expect(await claimed(bob)).toEqual([]);

    await ann.nack(lease, 'never', false);

    expect(await claimed(bob)).toEqual([second]);
  });

  test('puts a redriven letter that had no reader at the back of the line', async () => {
    const { admin, manifest, writer, late } = await scene({
      contracts: [contract(ENTRY, { ordered: true })],
      agents: { writer: { sends: [ENTRY] }, late: {} },
    });
    const unread = await sendAll(writer, 2);
    await admin.apply({ agents: [{ ...manifest.agents[1], reads: [ENTRY] }] });
    const [fresh] = await sendAll(writer, 1);

    await admin.mutate('redrive', { ids: (await admin.deadLetters()).map(({ id }) => id) });

    for (const id of [fresh, ...unread]) {
      const batch = await late.claim();
      expect(batch).toMatchObject([{ message: { id } }]);
      await late.finish(batch[0]!);
    }
  });

  test('lends the priority of an urgent message to each that is ahead of it, in turn', async () => {
    const { admin, foreman, ann } = await yard();
    const [first, second] = await sendAll(foreman, 2, { to: 'ann' });
    await sendAll(foreman, 1, { to: 'ann', priority: 4 });
    await sendAll(foreman, 1, { to: 'ann' });
    expect(await inherited(admin)).toEqual({ [first!]: 4 });

    for (let turn = 0; turn < 4; turn++) await (await handling(ann)).finish();

    expect(await inherited(admin)).toEqual({ [first!]: 4, [second!]: 4 });
  });

  testOnPostgres('keeps its order among competing workers on two hubs that fail now and then', async () => {
    const hub = await runHub();
    const peer = await runPeer(hub);
    const { admin, foreman, ann } = await yard({}, hub);
    const keys = ['a', 'b', 'c'];
    const handled = new Map(keys.map((key) => [key, [] as string[]]));
    const busy = new Set<string>();
    let left = keys.length * 30;
    const work = async (worker: RawClient) => {
      while (left > 0) {
        for (const delivery of await worker.claim({ max: 1, waitMs: 200 })) {
          const { key } = JSON.parse(delivery.message.body);
          expect(busy).not.toContain(key);
          busy.add(key);
          await worker.position();
          busy.delete(key);
          if (delivery.attempt === 1 && left % 4 === 0) {
            await worker.nack(delivery.lease, 'again');
          } else {
            handled.get(key)!.push(delivery.message.id);
            left--;
            await worker.finish(delivery);
          }
        }
      }
    };
    const sent = new Map<string, string>();
    const send = async (sender: RawClient) => {
      for (let round = 0; round < 15; round++) {
        for (const key of keys) sent.set(await sender.send({ contract: ENTRY, key, to: 'ann' }), key);
      }
    };

    await Promise.all([hub, peer].flatMap((on) => [send(via(on, foreman)), work(via(on, ann)), work(via(on, ann))]));

    const admitted = (await admin.events('types: ["message.published"], first: 1000')).map(({ data }) => data.id);
    for (const key of keys) expect(handled.get(key)).toEqual(admitted.filter((id) => sent.get(id) === key));
  });
});

test('a plain message reads nothing of locks or lines, and an ordered one as much in a long line as in a short', async () => {
  const hub = await runHub();
  const { foreman, ann, bob, atWork } = await yard({}, hub);
  const rowsReadBy = async (work: () => Promise<unknown>) => {
    const counts: number[] = [];
    using _ = interceptStatements(hub.log.database, async (execute, text, parameters) => {
      const result = await execute(text, parameters);
      if (/FROM (lock_claims|lines|line_places) /.test(text)) counts.push(result.rows.length);
      return result;
    });
    await work();
    return counts;
  };
  const asker = await atWork(bob);
  const turn = async () => {
    await asker.request({ contract: POSTING, key: 'k', to: 'ann' });
    await (await handling(ann)).reply();
  };

  expect(await rowsReadBy(async () => (await atWork(ann, { key: 'k', priority: 1 })).finish())).toEqual([]);
  await sendAll(foreman, 3, { contract: POSTING, to: 'ann' });
  const short = await rowsReadBy(turn);
  await sendAll(foreman, 100, { contract: POSTING, to: 'ann' });
  expect(short).not.toEqual([]);
  expect(await rowsReadBy(turn)).toEqual(short);
});
