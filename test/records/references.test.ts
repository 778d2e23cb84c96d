import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { begin } from '../effects/payments.js';
import { eraseText } from '../erasure/officer.js';
import { inAnHour } from '../policy/insurer.js';
import { codeOf } from '../protocol/scene.js';
import { DIGEST, edgesOf, library, NOTE, read, share, versionOf, write } from './library.js';

const URI = 'https://example.test/report';
const FOR_RESEARCH = { readers: { teams: ['research'] } };

describe('a reference to a record', () => {
  test('is read under the lease, logged, and joins the lineage of the outputs', async () => {
    const { admin, editor, ada, job } = await library();
    const { id } = await write(editor, 'style', 'Be brief.', FOR_RESEARCH);
    const held = await job(ada, { references: { unread: { uri: URI, digest: DIGEST }, guide: { record: 'style' } } });

    expect(await read(ada, { reference: 'guide', lease: held.lease })).toEqual({
      id,
      version: 1,
      value: '"Be brief."',
    });
    const [output] = await ada.finish(held, { contract: NOTE });

    expect(await admin.events('types: ["record.read"]')).toMatchObject([
      { actor: 'ada', data: { reference: 1, current: true } },
    ]);
    expect(await edgesOf(admin, output!)).toEqual([
      [id, output],
      [held.message.id, output],
    ]);
    expect(await admin.ask(`{ lineage(id: "${id}", direction: DOWN) { messages { id } records { id } } }`)).toEqual({
      messages: [{ id: output }],
      records: [{ id }],
    });
  });

  test('grants nothing, and cannot be read once access is revoked', async () => {
    const { editor, ada, ben, job } = await library();
    await write(editor, 'style', 1, { readers: { agents: ['ada'] } });
    const references = { guide: { record: 'style' } };
    const [adas, bens] = [await job(ada, { references }), await job(ben, { references })];
    const resolve = () =>
      Promise.all(
        [
          read(ada, { reference: 'guide', lease: adas.lease }),
          read(ben, { reference: 'guide', lease: bens.lease }),
        ].map(codeOf),
      );

    expect(await resolve()).toEqual(['ok', 'NOT_FOUND']);
    await share(editor, 'style', { readers: {} });
    expect(await resolve()).toEqual(['NOT_FOUND', 'NOT_FOUND']);
  });

  test("is bound by the run's grant, as a write is, until that is revoked", async () => {
    const { editor, ada, job } = await library();
    for (const name of ['files/ann', 'files/bob']) await write(ada, name, 1);
    const { lease, message } = await job(ada, {
      grant: { subject: 'ann', actions: ['read:files/ann*'], until: inAnHour() },
    });
    const tries = () =>
      Promise.all(
        [
          read(ada, { name: 'files/ann', lease }),
          read(ada, { name: 'files/bob', lease }),
          write(ada, 'files/ann', 2, { expect: 1, lease }),
        ].map(codeOf),
      );

    expect(await tries()).toEqual(['ok', 'POLICY_DENIED', 'POLICY_DENIED']);
    await editor.mutate('revokeGrant', { id: message.id, reason: 'Ann left.' });
    expect(await tries()).toEqual(Array(3).fill('POLICY_DENIED'));
  });

  test('a record that changes between the read and the ack is caught, for outputs, steps, writes and effects', async () => {
    const { admin, editor, ada, job } = await library();
    const { id } = await write(editor, 'style', 1, FOR_RESEARCH);
    const first = await job(ada, { references: { guide: { record: 'style' } } });
    const { lease, message } = first;
    await read(ada, { reference: 'guide', lease });
    const newer = await write(editor, 'style', 2, { expect: 1 });

    const stale = { code: 'STALE_REFERENCE', details: { source: id, cause: 'CHANGED', version: 2 } };
    await expect(ada.finish(first, { contract: NOTE })).rejects.toMatchObject(stale);
    await expect(ada.send({ contract: NOTE, parents: [message.id] }, lease)).rejects.toMatchObject(stale);
    await expect(write(ada, 'summary', 1, { lease })).rejects.toMatchObject(stale);
    await expect(begin(ada, lease)).rejects.toMatchObject(stale);

    await ada.nack(lease, 'It has changed.');
    const second = await ada.take();
    await read(ada, { reference: 'guide', lease: second.lease });
    const [output] = await ada.finish(second, { contract: NOTE });
    expect(await edgesOf(admin, output!)).toEqual([
      [message.id, output],
      [newer.id, output],
    ]);
  });

  test('a record that is erased between the read and the ack has changed too', async () => {
    const { admin, ada, ben, job } = await library();
    const { id } = await write(ben, 'style', 1);
    const held = await job(ada);
    await read(ada, { name: 'style', lease: held.lease });

    await eraseText(admin, { record: 'style' });
    await write(ben, 'style', 2);

    await expect(ada.finish(held, { contract: NOTE })).rejects.toMatchObject({ details: { cause: 'CHANGED' } });
    expect(await versionOf(admin, id, 'state')).toEqual({ state: 'ENDED' });
  });

  test("a pinned version, a read that does not ask to stay current, and the handler's own write all let the ack through", async () => {
    const { editor, ada, job } = await library();
    await write(editor, 'style', 1, FOR_RESEARCH);
    await write(ada, 'count', 1);
    const held = await job(ada, { references: { guide: { record: 'style', version: 1 } } });
    const { lease } = held;
    await read(ada, { name: 'style', current: false, lease });
    await read(ada, { name: 'count', lease });
    await write(editor, 'style', 2, { expect: 1 });

    expect(await read(ada, { reference: 'guide', lease }, 'value state')).toEqual({ value: '1', state: 'REPLACED' });
    await write(ada, 'count', 2, { expect: 1, lease });
    expect(await ada.finish(held, { contract: NOTE })).toHaveLength(1);
  });

  test('its age is checked at the read, and again when the outputs commit', async () => {
    const { editor, ada, job } = await library();
    const held = await job(ada, {
      references: { brief: { record: 'style', maxAgeMs: 1 }, lasting: { record: 'style', maxAgeMs: 3000 } },
    });
    await write(editor, 'style', 1, FOR_RESEARCH);
    const { at } = await read(ada, { reference: 'lasting', lease: held.lease }, 'at');
    await sleep(Date.parse(at) + 3010 - Date.now());

    const tooOld = { code: 'STALE_REFERENCE', details: { cause: 'TOO_OLD' } };
    await expect(read(ada, { reference: 'brief', lease: held.lease })).rejects.toMatchObject(tooOld);
    await expect(ada.finish(held, { contract: NOTE })).rejects.toMatchObject(tooOld);
  });
});

test('an outside read must have the digest of its reference, and joins the lineage as self-reported', async () => {
  const { admin, surveyor, ada, job } = await library();
  const held = await job(ada, {
    references: { page: { uri: URI, digest: DIGEST }, old: { uri: URI, digest: DIGEST, maxAgeMs: 1 } },
  });
  const report = (more: object) =>
    ada.mutate('reportRead', { uri: URI, digest: DIGEST, reference: 'page', lease: held.lease, ...more });

  await expect(report({ digest: `sha256:${'0'.repeat(64)}` })).rejects.toMatchObject({
    code: 'STALE_REFERENCE',
    details: { cause: 'CHANGED' },
  });
  await expect(report({ reference: 'old' })).rejects.toMatchObject({
    code: 'STALE_REFERENCE',
    details: { cause: 'TOO_OLD' },
  });
  expect(
    await Promise.all(
      [report({ uri: `${URI}/2` }), report({ digest: 'md5:1' }), report({ reference: 'toString' })].map(codeOf),
    ),
  ).toEqual(['BAD_REQUEST', 'BAD_REQUEST', 'NOT_FOUND']);
  const id = await report({});
  const [output] = await ada.finish(held, { contract: NOTE });

  const query = `{ lineage(id: "${output}") { outsideReads { id reader uri digest } } }`;
  expect((await admin.ask(query)).outsideReads).toEqual([{ id, reader: 'ada', uri: URI, digest: DIGEST }]);
  expect((await surveyor.ask(query)).outsideReads).toEqual([{ id, reader: 'ada', uri: null, digest: null }]);
});

describe('citations', () => {
  const citing = () => library({ citations: ['/claims/*/sources'] });
  const claims = (...sources: unknown[]) => ({
    contract: NOTE,
    payload: { claims: sources.map((each) => ({ sources: each })) },
  });

  test('each claim cites what its sender received, read or wrote, and those join the lineage', async () => {
    const { admin, ada, ben, job } = await citing();
    const { message } = await job(ada);
    const [others, own] = [await write(ben, 'data', 1), await write(ada, 'notes', 1)];
    await read(ada, { name: 'data' });
    const outside = await ada.mutate('reportRead', { uri: URI, digest: DIGEST });

    const id = await ada.send(claims([message.id, others.id], own.id, [outside]));

    expect(await edgesOf(admin, id)).toEqual([message.id, others.id, own.id, outside].map((source) => [source, id]));
  });

  test('a claim with no source, or with one that the sender never had, is refused', async () => {
    const { ada, ben, job } = await citing();
    const { message: bens } = await job(ben);
    const unread = await write(ben, 'data', 1);
    const outside = await ben.mutate('reportRead', { uri: URI, digest: DIGEST });
    const own = await write(ada, 'notes', 1);

    await expect(ada.send(claims(own.id, [], undefined, 'the web'))).rejects.toMatchObject({
      code: 'CONTRACT_VIOLATION',
      details: { issues: [1, 2, 3].map((index) => ({ path: `/claims/${index}/sources` })) },
    });
    for (const source of [bens.id, unread.id, outside, own.id.replace('record', 'outside'), 'record:999999'])
      await expect(ada.send(claims(source))).rejects.toMatchObject({ code: 'SOURCE_UNKNOWN', details: { source } });
  });
});
