import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import type { EventLog } from '#log';
import { leafHash, parseCheckpoint, provesConsistency, provesInclusion } from '#verifier';
import { lockHead, headUpdate } from '../../libs/log/head.js';
import { subtrees } from '../../libs/log/subtrees.js';
import { sealRecorded } from '../../libs/messaging/events.js';
import { nodeHash } from '../../libs/verifier/merkle.js';
import { sharedHub } from '../harness/hub.js';
import { connected, EXTRACTED, pipeline, RAW } from '../protocol/scene.js';

const STORED = 256;

/** Appends real events until the log's length is `short` less than a multiple of the smallest stored subtree. */
function pad(log: EventLog, namespace: string, short: number): Promise<void> {
  return log.submit(
    { namespace, name: 'tester' },
    {
      plan: () => ({
        decide: (decision) => {
          while ((decision.position + short) % STORED !== 0)
            decision.append(sealRecorded, { token: String(decision.position) });
        },
      }),
    },
  );
}

/** Grows the tree to `size` by subtrees whose leaves nobody has, since billions of events take too long. */
function skipTo(log: EventLog, namespace: string, size: number): Promise<void> {
  return log.database.transaction(async (transaction) => {
    const head = await lockHead(transaction, namespace);
    const edge = Array.from({ length: head.frontier.length / 32 }, (_, n) =>
      head.frontier.subarray(n * 32, n * 32 + 32),
    );
    const rows = [];
    for (let { position } = head; position < size;) {
      let height = 40;
      while (position % 2 ** height !== 0 || position + 2 ** height > size) height--;
      position += 2 ** height;
      let hash: Buffer = randomBytes(32);
      rows.push({ position, height, hash });
      while (position % 2 ** ++height === 0)
        rows.push({ position, height, hash: (hash = nodeHash(edge.pop()!, hash)) });
      edge.push(hash);
    }
    await transaction.rows(subtrees.write(namespace, rows));
    await transaction.rows(headUpdate({ ...head, position: size, frontier: Buffer.concat(edge) }));
  });
}

test.each([2 ** 31, 2 ** 32, 10 ** 10])(
  'deliveries, cursors and proofs stay right as positions pass %d',
  async (edge) => {
    const { log } = await sharedHub();
    const { namespace, admin, intake, extractor, scorer } = await pipeline();
    const checkpoint = async () => parseCheckpoint((await admin.ask('{ checkpoint { note } }')).note);
    const hashes = async (field: string) =>
      (await admin.ask(`{ ${field} }`)).map((hash: string) => Buffer.from(hash, 'base64'));
    const early = await checkpoint();
    await pad(log, namespace, 0);
    await skipTo(log, namespace, edge - STORED);
    await pad(log, namespace, 3);
    const tail = connected(admin).subscribe(`subscription { events(after: "${edge - 3}") { position } }`);

    const first = await intake.send({ contract: RAW });
    const [output] = await extractor.finish(await extractor.take(), { contract: EXTRACTED });
    await scorer.finish(await scorer.take());

    const late = await checkpoint();
    const expected = Array.from({ length: late.size - edge + 3 }, (_, n) => String(edge - 2 + n));
    expect(expected).toHaveLength(8);
    const followed: string[] = [];
    while (followed.length < expected.length)
      followed.push(...[await tail.next()].flat().map((event) => event.position));
    expect(followed).toEqual(expected);
    for (const [index, position] of expected.entries()) {
      const after = `after: "${edge - 3 + index}", first: 1`;
      expect(await admin.events(after)).toMatchObject([{ position }]);
      const [{ entry }] = await admin.ask(`{ entries(${after}) { entry } }`);
      const proof = await hashes(`inclusionProof(position: "${position}", size: "${late.size}")`);
      expect(provesInclusion(proof, leafHash(Buffer.from(entry)), Number(position), late)).toBe(true);
    }
    expect(
      provesConsistency(await hashes(`consistencyProof(from: "${early.size}", to: "${late.size}")`), early, late),
    ).toBe(true);
    const { messages } = await admin.ask(`{ lineage(id: "${output}") { messages { id position } } }`);
    expect(messages).toContainEqual({ id: first, position: String(edge - 1) });
    expect(messages).toContainEqual({ id: output, position: String(edge + 2) });
  },
);

test('the only columns of 32 bits are those that hold no position', async () => {
  const { log } = await sharedHub();

  const narrow = await log.database.rows(sql<{ name: string }>`
    SELECT DISTINCT column_name::text AS name FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND data_type IN ('integer', 'smallint') ORDER BY 1`);

  expect(narrow.map(({ name }) => name).join(' ')).toBe(
    'approvers attempts bytes epoch failures group_for_ms height hop item policy priority refusals stale_rounds updates version',
  );
});
