// A reader that is waiting gets its lease in the commit that admits the message.
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { runHub, scratchSettings } from '../harness/hub.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import type { RawClient } from '../protocol/raw-client.js';
import { idOf } from '../protocol/raw-wire.js';
import { codeOf, EXTRACTED, pipeline, RAW } from '../protocol/scene.js';

const hub = await runHub(await scratchSettings({ logLevel: 'silent' }));

/** Starts a long poll, and returns once that has found the queue empty. */
async function waiting(reader: RawClient) {
  let hasLooked = false;
  using _look = interceptStatements(hub.log.database, (execute, text, parameters) => {
    hasLooked ||= text.includes('AS asked(reader, contract, count)');
    return execute(text, parameters);
  });
  const claimed = reader.claim({ waitMs: 50_000 });
  await until(() => expect(hasLooked).toBe(true));
  await hub.log.idle();
  return { claimed };
}

/** How many transactions wrote the admission of a message and its claim. */
async function commitsOf(namespace: string, position: string): Promise<number> {
  const rows = await hub.log.database.rows(
    sql`SELECT DISTINCT xmin::text FROM events WHERE namespace = ${namespace} AND message = ${position}`,
  );
  return rows.length;
}

test('a waiting reader gets what is published in the same commit, byte for byte, and nothing is read back', async () => {
  const { intake, extractor, namespace } = await pipeline({}, hub);
  const messages = ['café 🔥', 'second'].map((text) => intake.compose({ contract: RAW, payload: { text } }));
  const { claimed } = await waiting(extractor);
  const reads: string[] = [];
  using _reads = interceptStatements(hub.log.database, (execute, text, parameters) => {
    if (/FROM bodies|AS sees_all/.test(text)) reads.push(text);
    return execute(text, parameters);
  });

  const [receipt] = await intake.publish(messages);

  expect(await claimed).toMatchObject(messages.map((message) => ({ attempt: 1, message })));
  expect(reads).toEqual([]);
  expect(await commitsOf(namespace, receipt.position)).toBe(1);
});

test("so does the reader of an ack's output", async () => {
  const { intake, extractor, scorer, namespace } = await pipeline({}, hub);
  await intake.send({ contract: RAW });
  const handled = await extractor.take();
  const { claimed } = await waiting(scorer);

  const [id] = await extractor.finish(handled, { contract: EXTRACTED });

  expect(await claimed).toMatchObject([{ message: { id } }]);
  expect(await commitsOf(namespace, (await scorer.message(id!, 'position')).position)).toBe(1);
});

test('a reader is given nothing of a publish that is refused, or whose commit fails, and waits on', async () => {
  const { intake, extractor } = await pipeline({}, hub);
  const { claimed } = await waiting(extractor);
  const unknown = idOf(intake.compose({ contract: RAW }));

  expect(await codeOf(intake.send({ contract: RAW, parents: [unknown] }))).toBe('PARENT_UNKNOWN');
  {
    using _fault = interceptStatements(hub.log.database, (execute, text, parameters) =>
      text.startsWith('INSERT INTO bodies') ? execute('SELECT 1 / 0') : execute(text, parameters),
    );
    expect(await codeOf(intake.send({ contract: RAW }))).toBe('INTERNAL');
  }
  const id = await intake.send({ contract: RAW });

  expect(await claimed).toMatchObject([{ attempt: 1, message: { id } }]);
});

test('a command that goes last is decided after those that came later in its batch', async () => {
  const { namespace } = await pipeline({}, hub);
  const order: string[] = [];
  const submit = (name: string, goesLast: boolean) =>
    hub.log.submit({ namespace, name }, { goesLast, plan: () => ({ decide: () => order.push(name) }) });

  await Promise.all([submit('c', true), submit('a', false), submit('d', true), submit('b', false)]);

  expect(order).toEqual(['a', 'b', 'c', 'd']);
});
