import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '#protocol';
import { PartSweeper } from '#records';
import { CHUNK } from '../../libs/erasure/removal.js';
import { UNUSED_FOR_MS } from '../../libs/records/parts.js';
import { erase, eraseText, isErased, tablesWith } from '../erasure/officer.js';
import { runPeer, sharedHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { codesOf, RawClient } from '../protocol/raw-client.js';
import { generateKey, publicHalf } from '../protocol/raw-wire.js';
import { codeOf, contract } from '../protocol/scene.js';
import { via } from '../tasks/desk.js';
import { DIGEST, edgesOf, FACT, JOB, library, NOTE, read, send, share, versionOf, write, writeOf } from './library.js';

describe('versions', () => {
  test('one of three racing writers wins, and the others are told the version', async () => {
    const hub = await sharedHub();
    const { ada, ben, cat } = await library();
    const writers = [ada, via(postgresUrl ? await runPeer(hub) : hub, ben), cat];

    for (let version = 0; version < 5; version++) {
      const outcomes = await Promise.allSettled(
        writers.map((writer) => write(writer, 'plan', writer.name, { expect: version })),
      );

      const winners = writers.filter((_, index) => outcomes[index]!.status === 'fulfilled');
      const refusal = { reason: { code: 'VERSION_CONFLICT', retryable: false, details: { version: version + 1 } } };
      expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([refusal, refusal]);
      expect(await read(ada, { name: 'plan' })).toMatchObject({ version: version + 1, value: `"${winners[0]!.name}"` });
    }
  });

  test('each is kept byte for byte with its writer and purpose, and a repeated write makes none', async () => {
    const { admin, ada, ben } = await library();
    const [name, value] = ['a\0\ud800/😀', '{ "n" : 1.10, "\\u0000": "\\ud800" }'];
    const first = writeOf(name, null, { value });
    const { id } = await send(ada, first);
    await write(ben, name, 2, { expect: 1, purpose: undefined });

    expect(await send(ada, first)).toEqual({ id, version: 1, state: 'REPLACED' });
    const query = 'query ($name: String!) { recordVersions(name: $name) { version writer owner name purpose value } }';
    expect(await admin.ask(query, { name })).toEqual([
      { version: 1, writer: 'ada', owner: 'research', name, purpose: 'For a test', value },
      { version: 2, writer: 'ben', owner: 'research', name, purpose: 'For a test', value: '2' },
    ]);
    expect(await read(ben, { id })).toEqual({ id, version: 1, value });
  });

  test('a wrong write is refused by its cause, and leaves nothing', async () => {
    const { admin, ada, desk } = await library();
    await write(ada, 'typed', { rate: 1 }, { contract: FACT });
    const before = await admin.position();

    for (const [client, name, more, code, message] of [
      [ada, 'new', { purpose: undefined }, 'BAD_REQUEST', /what it is for/],
      [ada, 'new', { value: '{"a":1,"a":2}' }, 'BAD_REQUEST', /key "a" twice/],
      [ada, 'new', { value: undefined }, 'BAD_REQUEST', /either `value` or `parts`/],
      [ada, 'new', { expect: 3 }, 'VERSION_CONFLICT', /has no version yet/],
      [ada, 'new', { supersedes: 'It was wrong.' }, 'BAD_REQUEST', /no version to supersede/],
      [ada, 'new', { sources: ['record:1'] }, 'SOURCE_UNKNOWN', /nothing that ada/],
      [ada, '', {}, 'BAD_REQUEST', /\/name/],
      [ada, 'typed', { expect: 1, contract: FACT, value: '{"rate":"high"}' }, 'CONTRACT_VIOLATION', /\/rate/],
      [ada, 'typed', { expect: 1 }, 'BAD_REQUEST', /takes a version of the contract fact/],
      [ada, 'typed', { expect: 1, kind: 'CANONICAL', confidence: 1 }, 'BAD_REQUEST', /of the kind ARTIFACT/],
      [desk, 'new', { contract: FACT }, 'FORBIDDEN', /under `sends`/],
      [desk, 'typed', { expect: 1 }, 'FORBIDDEN', /not among the writers/],
    ] as const) {
      await expect(write(client, name, {}, more)).rejects.toMatchObject({
        code,
        message: expect.stringMatching(message),
      });
    }
    expect(await admin.position()).toBe(before);
  });

  test('writes commit with their ack and its outputs, or none of them does', async () => {
    const { admin, ada, job } = await library();
    const { lease, message } = await job(ada);
    const outputs = [ada.compose({ contract: NOTE, parents: [message.id] })];
    const summary = writeOf('summary', 'short');

    const refused = [
      ...(await ada.ack([{ lease, outputs, writes: [summary, writeOf('other', 1, { expect: 7 })] }])),
      ...(await ada.ack([
        { lease, outputs: [ada.compose({ contract: JOB, parents: [message.id] })], writes: [summary] },
      ])),
    ];
    expect(codesOf(refused)).toEqual(['VERSION_CONFLICT', 'FORBIDDEN']);
    expect(await admin.ask('{ records { id } }')).toEqual([]);

    const ack = () => ada.ack([{ lease, outputs, writes: [summary] }]);
    const [
      [
        {
          outputs: [output],
        },
      ],
    ] = [await ack(), await ack()];
    const [{ id }, ...others] = await admin.ask('{ records { id } }');
    expect(others).toEqual([]);
    expect(await edgesOf(admin, output.id)).toEqual([
      [message.id, id],
      [message.id, output.id],
      [id, output.id],
    ]);
  });
});

describe('access', () => {
  test("a record is its writer's team's until it is shared, and a revoked reader is refused at once", async () => {
    const { admin, ada, ben, desk } = await library();
    await write(ada, 'plan', 1);
    expect([await read(ben, { name: 'plan' }, 'value'), await read(desk, { name: 'plan' })]).toEqual([
      { value: '1' },
      null,
    ]);
    expect(await codeOf(share(ben, 'plan', { readers: { agents: ['desk'] } }))).toBe('NOT_FOUND');

    await share(ada, 'plan', { readers: { agents: ['desk'] } });
    expect(await read(desk, { name: 'plan' }, 'value')).toEqual({ value: '1' });
    await share(admin, 'plan', { readers: {}, writers: { agents: ['ada'] } });
    // The access that a later write states is not applied, or a writer's habit would undo a revocation.
    await write(ada, 'plan', 2, { expect: 1, readers: { agents: ['desk'] } });

    expect([await read(desk, { name: 'plan' }), await read(ben, { name: 'plan' })]).toEqual([null, null]);
    expect((await admin.events('types: ["record.read"]')).map(({ actor }) => actor)).toEqual(['ben', 'desk']);
  });

  test('a query shows an agent no value, and an architect no text', async () => {
    const { admin, ada, surveyor, desk } = await library();
    const { id } = await write(ada, 'plan', 1);

    const seen = await Promise.all([admin, ada, surveyor, desk].map((client) => versionOf(client, id, 'name value')));

    expect(seen).toEqual([
      { name: 'plan', value: '1' },
      { name: 'plan', value: null },
      { name: null, value: null },
      null,
    ]);
  });

  test("a restricted contract's readers bind its records too", async () => {
    const { ada, ben } = await library({}, { readers: { agents: ['ada'] } });
    await write(ada, 'rate', { rate: 1 }, { contract: FACT });

    expect([await read(ada, { name: 'rate' }, 'version'), await read(ben, { name: 'rate' })]).toEqual([
      { version: 1 },
      null,
    ]);
  });

  test('a narrowed token, and an agent that may not start runs, need a lease', async () => {
    const { admin, url, namespace, ada, job } = await library();
    const key = generateKey(`${namespace}/tied`);
    await admin.apply({
      agents: [{ name: 'tied', team: 'research', reads: [JOB], startsRuns: false, keys: [publicHalf(key)] }],
    });
    await write(ada, 'plan', 1);

    for (const client of [await RawClient.signIn(url, key), await RawClient.signIn(url, ada.key, 'read:brief')]) {
      expect(await codeOf(read(client, { name: 'plan' }))).toBe('FORBIDDEN');
      expect(await read(client, { name: 'plan', lease: (await job(client)).lease }, 'value')).toEqual({ value: '1' });
    }
  });

  test('the mark of untrusted input passes through a record to all that its reader sends', async () => {
    const { admin, manifest, ada, ben, job } = await library();
    await admin.apply({ agents: [{ ...manifest.agents.find(({ name }) => name === 'ben'), untrusted: true }] });
    const { id } = await write(ben, 'scraped', 1);
    const held = await job(ada);
    await read(ada, { name: 'scraped', lease: held.lease });

    const sent = [...(await ada.finish(held, { contract: NOTE })), await ada.send({ contract: NOTE, sources: [id] })];

    for (const each of sent) expect(await admin.message(each, 'marks')).toEqual({ marks: ['untrusted'] });
  });
});

describe('large values', () => {
  const upload = (client: RawClient, text: string) =>
    client.ask('mutation ($text: String!) { uploadPart(text: $text) }', { text });

  test("parts are their uploader's, serve one write, and are erased with it", async () => {
    const { admin, ada, ben } = await library();
    const parts = [await upload(ada, '["\ud83d'), await upload(ada, '\ude00"]')];
    const whole = writeOf('large', null, { value: undefined, parts });

    expect(await codeOf(send(ben, whole))).toBe('NOT_FOUND');
    const { id } = await send(ada, whole);
    expect(await send(ada, whole, undefined, 'id')).toEqual({ id });
    expect(await codeOf(write(ada, 'again', undefined, { parts }))).toBe('NOT_FOUND');
    expect(await read(ben, { id }, 'value bytes')).toEqual({ value: '["😀"]', bytes: 8 });

    expect((await eraseText(admin, { record: 'large' })).positions).toEqual([id.slice('record:'.length)]);
    expect(await admin.ask(`{ entries(after: "${parts[0] - 1}", first: 3) { body } }`)).toEqual(
      Array(3).fill({ body: null }),
    );
    expect(await versionOf(admin, id, 'erased name value')).toEqual({ erased: true, name: null, value: null });
    expect(await write(ben, 'large', 1)).toMatchObject({ version: 1 });
  });

  test('a part that no write uses is erased after an hour, and one past the limit is refused by name', async () => {
    const { log } = await sharedHub();
    const { admin, ada, namespace } = await library();
    const [old, recent] = [await upload(ada, 'old'), await upload(ada, 'recent')];
    await log.database.rows(
      sql`UPDATE loose_parts SET at_ms = at_ms - ${UNUSED_FOR_MS + 1000} WHERE namespace = ${namespace} AND position = ${old}`,
    );

    await new PartSweeper(log).sweep((await log.snapshot(namespace)).head);

    expect(await admin.ask(`{ entries(after: "${old - 1}", first: 2) { position body } }`)).toEqual([
      { position: old, body: null },
      { position: recent, body: '{"text":"recent"}' },
    ]);
    await expect(upload(ada, 'x'.repeat(LIMITS.partBytes.max + 1))).rejects.toMatchObject({
      details: { limit: 'partBytes' },
    });
  });
});

test("a message's retention takes its working memory and leaves its records, which an erasure of it takes too", async () => {
  const { admin, ada, job } = await library();
  await admin.apply({ contracts: [contract(JOB, { retention: '1s' })] });
  const held = await job(ada);
  const { lease, message } = held;
  const written = [
    await write(ada, 'scratch', 1, { kind: 'WORKING', confidence: 1, lease }),
    await write(ada, 'kept', 1, { lease }),
  ];
  const erased = () => Promise.all(written.map(async ({ id }) => (await versionOf(admin, id, 'erased')).erased));
  await ada.finish(held);

  await until(async () => expect(await isErased(admin, message.id)).toBe(true));
  expect(await erased()).toEqual([true, false]);
  await admin.mutate('erase', { id: message.id, reason: 'Ticket 12' }, '{ request }');
  expect(await erased()).toEqual([true, true]);
});

describe('erasing by name', () => {
  test('takes every record that has had the name, and the reasons given about them', async () => {
    const { log } = await sharedHub();
    const { admin, ada, job } = await library();
    const secret = randomUUID();
    const first = await job(ada);
    const proposal = await write(ada, 'ann', secret, { kind: 'CANONICAL', confidence: 1, lease: first.lease });
    await admin.mutate('rejectProposal', { id: proposal.id, reason: secret }, '{ id }');
    const { id } = await write(ada, 'ann', secret);
    await share(ada, 'ann', { readers: {} }, secret);
    await ada.mutate('retract', { id, reason: secret });
    const second = await job(ada);
    await write(ada, 'ann', 2, { expect: 1, lease: second.lease });
    await erase(admin, { id: second.message.id });
    await write(ada, 'ann', secret);

    await eraseText(admin, { record: 'ann' });

    expect(await tablesWith(log.database, secret)).toEqual([]);
  });

  test('takes a long history in several commits', async () => {
    const { log } = await sharedHub();
    const { admin, ada, job } = await library();
    const { max } = LIMITS.writesPerAck;
    for (let version = 0; version <= CHUNK; version += max) {
      const writes = Array.from({ length: max }, (_, at) => writeOf('count', at, { expect: version + at }));
      await ada.ack([{ lease: (await job(ada)).lease, writes }]);
    }
    let commits = 0;
    using _counted = interceptStatements(log.database, (execute, text, parameters) => {
      if (text.includes('DELETE FROM texts')) commits++;
      return execute(text, parameters);
    });

    const { positions } = await eraseText(admin, { record: 'count' });

    expect([positions.length, commits]).toEqual([4 * max, 2]);
  });
});

test("an ack's outputs rest on only so much in all", async () => {
  const { ada, job } = await library();
  const { lease, message } = await job(ada);
  const { max } = LIMITS.writesPerAck;
  await ada.mutate('reportRead', { uri: 'urn:page', digest: DIGEST, lease });
  const writes = Array.from({ length: max }, (_, at) => writeOf(`part/${at}`, at));
  const outputs = Array.from({ length: LIMITS.sourcesPerAck.max / max }, () =>
    ada.compose({ contract: NOTE, parents: [message.id] }),
  );

  expect(codesOf(await ada.ack([{ lease, writes, outputs }]))).toEqual(['LIMIT_EXCEEDED']);
});
