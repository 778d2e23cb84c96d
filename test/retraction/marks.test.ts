import { expect, test } from 'vitest';
import { runPeer, sharedHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import type { RawClient } from '../protocol/raw-client.js';
import { idOf } from '../protocol/raw-wire.js';
import { codeOf } from '../protocol/scene.js';
import { DIGEST, read, versionOf, write } from '../records/library.js';
import { via } from '../tasks/desk.js';
import { chain, clear, FACT, PAY, reason, retract, standings, VIEW } from './chain.js';

test('what is sent under a lease rests on the handled message, even if it does not say so', async () => {
  const { admin, source, analyst } = await chain();
  const fact = await source.send({ contract: FACT });
  const payment = await analyst.send({ contract: PAY }, (await analyst.take()).lease);

  await retract(source, fact);

  expect(await standings(admin, payment)).toEqual(['SUSPECT']);
});

test('exactly the descendants are marked, through any parent, and so are those that come later', async () => {
  const { admin, source } = await chain();
  const view = (...parents: string[]) => source.send({ contract: VIEW, parents });
  const [above, other] = [await view(), await view()];
  const [wrong, sibling] = [await view(above), await view(above)];
  const child = await view(wrong);
  const joined = await view(other, child);

  await retract(source, wrong);
  const [later, unrelated] = [await view(sibling, joined), await view(sibling)];

  expect(await standings(admin, above, other, sibling, unrelated)).toEqual(Array(4).fill('SOUND'));
  expect(await standings(admin, wrong, child, joined, later)).toEqual(['RETRACTED', 'SUSPECT', 'SUSPECT', 'SUSPECT']);
  const before = await admin.position();
  await retract(source, wrong);
  expect(await admin.position()).toBe(before);
});

test('a clearing frees what was suspect only through it, and a later retraction marks it again', async () => {
  const { admin, source } = await chain();
  const view = (...parents: string[]) => source.send({ contract: VIEW, parents });
  const [first, second] = [await view(), await view()];
  const [left, right] = [await view(first, second), await view(first)];
  const [below, both] = [await view(left), await view(left, right)];
  await retract(source, first);

  await clear(admin, left);
  expect(await standings(admin, left, below, await view(below), right, both)).toEqual([
    'SOUND',
    'SOUND',
    'SOUND',
    'SUSPECT',
    'SUSPECT',
  ]);
  await retract(source, second);
  expect(await standings(admin, left, below)).toEqual(['SUSPECT', 'SUSPECT']);
  await clear(admin, second);
  await clear(admin, first);
  expect(await standings(admin, first, second, left, right, below, both)).toEqual(Array(6).fill('SOUND'));
});

test('no descendant escapes while two hubs keep adding to a large tree', async () => {
  const hub = await sharedHub();
  const { admin, source } = await chain();
  const root = await source.send({ contract: VIEW });
  const wide = Array.from({ length: 4 }, () =>
    Array.from({ length: 110 }, () => source.compose({ contract: VIEW, parents: [root] })),
  );
  for (const batch of wide) await source.publish(batch);
  let isRetracted = false;
  const grow = async (client: RawClient, tip: string) => {
    const grown = [];
    for (let after = 0; after < 2 && grown.length < 200; after += Number(isRetracted))
      grown.push((tip = await client.send({ contract: VIEW, parents: [tip] })));
    return grown;
  };
  const growing = Promise.all(
    [source, via(postgresUrl ? await runPeer(hub) : hub, source)].map((client, index) =>
      grow(client, idOf(wide[3]![index]!)),
    ),
  );

  await retract(source, root);
  isRetracted = true;

  const grown = (await growing).flat();
  const { messages } = await admin.ask(`{ affected(id: "${root}") { messages { standing } } }`);
  expect(messages).toEqual(Array(440 + grown.length).fill({ standing: 'SUSPECT' }));
});

test('superseding a record marks what read it, and not its correction or what merely read a replaced version', async () => {
  const { admin, source, analyst } = await chain();
  const decide = async () => {
    await source.send({ contract: FACT });
    const held = await analyst.take();
    await read(analyst, { name: 'rate', lease: held.lease });
    return held;
  };
  await write(analyst, 'rate', 1);
  const [early] = await analyst.finish(await decide(), { contract: VIEW });
  const wrong = await write(analyst, 'rate', 20, { expect: 1 });
  const misled = await decide();
  const summary = await write(analyst, 'summary', 1, { lease: misled.lease });
  const [decision] = await analyst.finish(misled, { contract: VIEW });

  const correcting = await decide();
  const right = await write(analyst, 'rate', 2, { expect: 2, supersedes: reason, lease: correcting.lease });
  const [corrected] = await analyst.finish(correcting, { contract: VIEW });

  await until(async () =>
    expect(await standings(admin, early!, decision!, corrected!)).toEqual(['SOUND', 'SUSPECT', 'SOUND']),
  );
  const derived = await write(analyst, 'derived', 1, { sources: [summary.id] });
  const versions = await Promise.all(
    [wrong, summary, derived, right].map(({ id }) => versionOf(admin, id, 'standing')),
  );
  expect(versions.map(({ standing }) => standing)).toEqual(['RETRACTED', 'SUSPECT', 'SUSPECT', 'SOUND']);
  await expect(read(analyst, { id: wrong.id })).rejects.toMatchObject({
    code: 'STALE_REFERENCE',
    details: { cause: 'RETRACTED' },
  });
});

test('an outside read can be retracted too', async () => {
  const { admin, source, analyst } = await chain();
  const page = await source.mutate('reportRead', { uri: 'urn:page', digest: DIGEST });
  const fact = await source.send({ contract: VIEW, sources: [page] });

  expect([await codeOf(retract(analyst, page)), await codeOf(retract(source, page))]).toEqual(['NOT_FOUND', 'ok']);

  expect(await standings(admin, fact)).toEqual(['SUSPECT']);
});

test("a reader's team may clear what it was sent, and only the author's may retract", async () => {
  const { treasurer, source, analyst, payer } = await chain();
  const fact = await source.send({ contract: FACT });
  const [payment] = await analyst.finish(await analyst.take(), { contract: PAY });

  expect(await Promise.all([retract(analyst, fact), retract(treasurer, payment!)].map(codeOf))).toEqual([
    'FORBIDDEN',
    'FORBIDDEN',
  ]);
  await retract(source, fact);
  expect(await Promise.all([clear(analyst, payment!), clear(treasurer, fact)].map(codeOf))).toEqual([
    'FORBIDDEN',
    'NOT_FOUND',
  ]);
  await clear(treasurer, payment!);
  expect((await payer.take()).message.id).toBe(payment);
});
