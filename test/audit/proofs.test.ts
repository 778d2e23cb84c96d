import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import type { Client } from '#sdk';
import { isSignedBy, leafHash, parseCheckpoint, provesConsistency, provesInclusion } from '#verifier';
import { nodeHash } from '../../libs/verifier/merkle.js';
import { auditPath, cachedTreeHash, consistencyPath, treeHash } from '../harness/merkle.js';
import { sized } from '../harness/size.js';
import { freshSpine } from '../harness/spine.js';
import { checkpointOf, tamper, trustIn, writerIn } from './desk.js';

const publish = (writer: Client, count: number) =>
  Promise.all(Array.from({ length: count }, (_, index) => writer.publish('note@1', index)));

async function entriesOf(client: Client, after = 0): Promise<Buffer[]> {
  const { entries } = await client.request<any>(`{ entries(after: "${after}", first: 10000) { entry } }`);
  return entries.map(({ entry }: any) => Buffer.from(entry));
}

async function proofsOf(client: Client, position: number, size: number): Promise<Buffer[][]> {
  const proofs = await client.request<Record<string, string[]>>(
    'query ($at: Position!, $size: Position!) { inclusionProof(position: $at, size: $size) consistencyProof(from: $at, to: $size) }',
    { at: String(position), size: String(size) },
  );
  return Object.values(proofs).map((proof) => proof.map((hash) => Buffer.from(hash, 'base64')));
}

const SIZES = sized(300, 40);

test(`the hub's proofs are the RFC's at every size to ${SIZES}, and around each stored subtree beyond`, async () => {
  const spine = await freshSpine();
  await publish(await writerIn(spine), 1030);
  const leaves = await entriesOf(spine.admin);
  const hash = cachedTreeHash(leaves);
  const edges = [1, 9, 10, 255, 256, 257, 511, 512, 513, 768, 1023, 1024, 1025];
  const cases = [
    // The position moves about, and libs/verifier has every one at every size.
    ...Array.from({ length: SIZES }, (_, index) => [1 + (7919 % (index + 1)), index + 1] as const),
    ...edges.flatMap((size) => edges.flatMap((position) => (position <= size ? [[position, size] as const] : []))),
  ];

  for (const [position, size] of cases) {
    const all = leaves.slice(0, size);
    const expected = [auditPath(position - 1, all, hash), consistencyPath(position, all, hash)];
    const text = (proofs: Buffer[][]) => proofs.map((proof) => Buffer.concat(proof).toString('hex'));
    expect(text(await proofsOf(spine.admin, position, size)), `${position} in ${size}`).toEqual(text(expected));
  }
  const checkpoint = parseCheckpoint((await checkpointOf(spine.admin)).note);
  expect(checkpoint).toMatchObject({ size: leaves.length, root: treeHash(leaves) });
  expect(isSignedBy(checkpoint, (await trustIn(spine.admin)).key)).toBe(true);
  const stored = await spine.hub.log.database.rows(sql`SELECT FROM subtrees WHERE namespace = ${spine.namespace}`);
  expect(stored).toHaveLength(4 + 2 + 1);
});

test('a proof of what cannot be is refused', async () => {
  const { admin } = await freshSpine();

  for (const [field, code] of [
    ['inclusionProof(position: 0, size: 2)', 'BAD_REQUEST'],
    ['inclusionProof(position: 3, size: 2)', 'BAD_REQUEST'],
    ['inclusionProof(position: 1, size: 999)', 'NOT_FOUND'],
    ['consistencyProof(from: 3, to: 2)', 'BAD_REQUEST'],
    ['consistencyProof(from: 1, to: 999)', 'NOT_FOUND'],
  ]) {
    await expect(admin.request(`{ ${field} }`)).rejects.toMatchObject({ code });
  }
  expect(await admin.request('{ consistencyProof(from: 0, to: 2) }')).toEqual({ consistencyProof: [] });
});

test.each([31, 32])('cursors, checkpoints and proofs stay right as positions cross 2^%i', async (power) => {
  const spine = await freshSpine();
  const { admin, namespace, hub } = spine;
  const writer = await writerIn(spine);
  const small = parseCheckpoint((await checkpointOf(admin)).note);
  const agents = Array.from({ length: 256 - small.size }, (_, index) => ({ name: `filler-${index}`, team: 'a' }));
  await admin.apply({ agents });
  // The first 256 entries are real. Made-up subtrees stand for the billions between them and the last 256 before 2^power.
  const subtrees: [position: number, height: number, hash: Buffer][] = [];
  let left = treeHash(await entriesOf(admin));
  for (let height = 8; height < power - 1; height++) {
    const right = randomBytes(32);
    left = nodeHash(left, right);
    subtrees.push([2 ** (height + 1), height, right], [2 ** (height + 1), height + 1, left]);
  }
  const frontier = [left];
  for (let height = power - 2; height >= 8; height--) {
    frontier.push(randomBytes(32));
    subtrees.push([2 ** power - 2 ** height, height, frontier.at(-1)!]);
  }
  const start = 2 ** power - 256;
  await tamper(
    hub.log.database,
    ...subtrees.map(
      ([position, height, hash]) =>
        `INSERT INTO subtrees VALUES (${position}, ${height}, '${namespace}', '\\x${hash.toString('hex')}')`,
    ),
    `UPDATE heads SET position = ${start}, frontier = '\\x${Buffer.concat(frontier).toString('hex')}' WHERE namespace = '${namespace}'`,
  );
  const before = parseCheckpoint((await checkpointOf(admin)).note);

  await publish(writer, 300);

  const after = parseCheckpoint((await checkpointOf(admin)).note);
  const leaves = await entriesOf(admin, start);
  const { events } = await admin.request<any>(`{ events(after: "${2 ** power - 2}", first: 3) { position } }`);
  expect(events).toEqual([-1, 0, 1].map((offset) => ({ position: String(2 ** power + offset) })));
  expect([before.size, after.size]).toEqual([start, start + leaves.length]);
  for (const position of [2 ** power - 1, 2 ** power, 2 ** power + 1, after.size]) {
    const [path] = await proofsOf(admin, position, after.size);
    expect(provesInclusion(path!, leafHash(leaves[position - start - 1]!), position, after)).toBe(true);
  }
  for (const earlier of [small, before]) {
    const { consistencyProof } = await admin.request<any>(
      `{ consistencyProof(from: "${earlier.size}", to: "${after.size}") }`,
    );
    const proof = consistencyProof.map((hash: string) => Buffer.from(hash, 'base64'));
    expect(provesConsistency(proof, earlier, after)).toBe(true);
  }
});
