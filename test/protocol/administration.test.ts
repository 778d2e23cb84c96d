import { describe, expect, test } from 'vitest';
import { codesOf, RawClient } from './raw-client.js';
import { generateKey, publicHalf } from './raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from './scene.js';

/** The places at which a manifest is refused. */
const faultsOf = (admin: RawClient, manifest: unknown) =>
  admin.apply(manifest).then(
    () => [],
    (error) => (error.code === 'MANIFEST_INVALID' ? error.details.issues.map(({ path }: any) => path) : error),
  );
const redrive = (client: RawClient, ids: string[]) =>
  client.ask('mutation ($ids: [ID!]!) { redrive(ids: $ids) }', { ids });
const redriveAll = (client: RawClient, filter: string) =>
  client.ask(`mutation { redriveAll(filter: { ${filter} }) { redriven undeliverable } }`);
const discard = (client: RawClient, ids: string[]) =>
  client.ask('mutation ($ids: [ID!]!) { discard(ids: $ids, reason: "a private reason") }', { ids });

describe('manifests', () => {
  test('what is applied can be read back with its defaults, and applying it again appends nothing', async () => {
    const { admin, scorer, manifest } = await pipeline();
    const schema = { type: 'object', properties: { risk: { type: 'number' } }, required: ['risk'] };
    const contracts = [{ name: 'claims.score', version: 1, owner: 'risk', schema }];

    const { position } = await admin.apply({ contracts });

    expect(position).toBe(await admin.position());
    const fields = 'name version owner schema leaseMs timeoutMs attempts backoffMs requireReader';
    expect(await admin.ask(`{ contract(name: "claims.score", version: 1) { ${fields} } }`)).toEqual({
      ...contracts[0],
      leaseMs: 30_000,
      timeoutMs: 3_600_000,
      attempts: 5,
      backoffMs: 1000,
      requireReader: true,
    });
    expect(await scorer.ask('{ contract(name: "claims.extracted", version: 1) { owner } }')).toEqual({
      owner: 'intake',
    });
    expect(await admin.ask('{ agent(name: "scorer") { name team } }')).toEqual({ name: 'scorer', team: 'risk' });
    expect(await admin.ask('{ agent(name: "nobody") { name } }')).toBeNull();
    expect(await admin.ask('{ contract(name: "claims.score", version: 2) { name } }')).toBeNull();
    expect((await admin.apply(manifest)).position).toBe(position);
  });

  test('a manifest with one wrong entry applies nothing, and says where the fault is', async () => {
    const { admin } = await pipeline();
    const position = await admin.position();
    const agents = [
      { name: 'decider', team: 'risk', reads: ['claims.score@1'] },
      { name: 'payer', team: 'risk', reads: ['claims.payout@1'] },
    ];

    expect(await faultsOf(admin, { contracts: [contract('claims.score@1')], agents })).toEqual(['/agents/1/reads/0']);
    expect(await admin.position()).toBe(position);
  });

  test('names follow the pattern, differ by more than case, and leave the hub its own', async () => {
    const { admin } = await pipeline();
    const named = (...names: string[]) => faultsOf(admin, { agents: names.map((name) => ({ name, team: 'risk' })) });

    expect(await named('A', '0.a_b-c', 'x'.repeat(64), 'constructor')).toEqual([]);
    for (const name of [
      '',
      '-a',
      'a b',
      'a/b',
      'a:b',
      'é',
      'a\n',
      'y'.repeat(65),
      'spine',
      'Spine',
      'Scorer',
      'admin',
    ]) {
      expect([name, await named(name)]).toEqual([name, ['/agents/0/name']]);
    }
    for (const pair of [
      ['twin', 'Twin'],
      ['twin', 'twin'],
    ])
      expect(await named(...pair)).toContain('/agents/1/name');
    for (const ref of ['spine.notice@1', 'Spine.notice@1', 'Claims.Raw@2']) {
      expect([ref, await faultsOf(admin, { contracts: [contract(ref)] })]).toEqual([ref, ['/contracts/0/name']]);
    }
  });

  test('a wrong member, duration, schema or role is refused at its place', async () => {
    const { admin } = await pipeline();
    const withTerms = (terms: Record<string, unknown>) => faultsOf(admin, { contracts: [contract('new@1', terms)] });

    expect(await withTerms({ leese: '1s' })).toEqual(['/contracts/0/leese']);
    expect(await withTerms({ lease: 30 })).toEqual(['/contracts/0/lease']);
    expect(await withTerms({ owner: undefined })).toEqual(['/contracts/0/owner']);
    expect(await withTerms({ schema: 'schemas/claim.json' })).toEqual(['/contracts/0/schema']);
    expect(await withTerms({ schema: { type: 'text' } })).toEqual(['/contracts/0/schema/type']);
    expect(await faultsOf(admin, { operators: [{ name: 'desk', roles: ['king'] }] })).toEqual(['/operators/0/roles/0']);
    expect(await faultsOf(admin, [])).toEqual(['']);
  });

  test("a version's schema may only be repeated, in any order of its members", async () => {
    const { admin } = await pipeline({ schema: { type: 'object', required: ['a'], properties: { a: {} } } });
    const withSchema = (schema: object) => faultsOf(admin, { contracts: [contract(RAW, { schema })] });

    expect(await withSchema({ properties: { a: {} }, required: ['a'], type: 'object' })).toEqual([]);
    expect(await withSchema({ type: 'object' })).toEqual(['/contracts/0/schema']);
  });

  test('a schema may name the properties `__proto__` and `constructor`', async () => {
    const schema = JSON.parse(
      '{"properties":{"__proto__":{"type":"string"},"constructor":{"const":{"constructor":{"prototype":1}}}}}',
    );
    const { admin, intake } = await pipeline({ schema });
    const send = (value: string) => codeOf(intake.send({ contract: RAW, body: `{"payload":{"__proto__":${value}}}` }));

    expect([await send('"text"'), await send('1')]).toEqual(['ok', 'CONTRACT_VIOLATION']);
    const stored = await admin.ask('{ contract(name: "claims.raw", version: 1) { schema } }');
    expect(Object.keys(stored.schema.properties).sort()).toEqual(['__proto__', 'constructor']);
  });

  test('an entry replaces the one of its name and touches no other, but keys are only added', async () => {
    const { url, admin, intake, extractor } = await pipeline();
    const second = generateKey(extractor.key.client_id);

    await admin.apply({ agents: [{ name: 'extractor', team: 'ocr', reads: [RAW], keys: [publicHalf(second)] }] });

    expect(await admin.ask('{ agent(name: "extractor") { team sends keys { kid status } } }')).toEqual({
      team: 'ocr',
      sends: [],
      keys: [extractor.key, second].map(({ kid }) => ({ kid, status: 'ACTIVE' })),
    });
    const id = await intake.send({ contract: RAW });
    expect((await (await RawClient.signIn(url, second)).take()).message.id).toBe(id);
  });

  test('a message keeps the terms that it was admitted under', async () => {
    const { admin, intake, extractor } = await pipeline({ retry: { attempts: 1 } });
    const before = await intake.send({ contract: RAW });
    await admin.apply({ contracts: [contract(RAW, { lease: '20m' })] });
    const after = await intake.send({ contract: RAW });

    const { deliveries } = await extractor.ask('mutation { claim(max: 2) { deliveries { lease leaseMs } } }');
    for (const { lease } of deliveries) await extractor.nack(lease, 'busy');

    expect(deliveries).toMatchObject([{ leaseMs: 600_000 }, { leaseMs: 1_200_000 }]);
    expect([await admin.statusOf(before), await admin.statusOf(after)]).toMatchObject([
      [{ state: 'DEAD' }],
      [{ state: 'QUEUED' }],
    ]);
  });

  test('a retired agent is signed out, and what was queued for it becomes dead letters', async () => {
    const { url, admin, intake, extractor } = await pipeline();
    await intake.send({ contract: RAW });

    await admin.apply({ agents: [{ name: 'extractor', retired: true }] }, 'shut down');

    expect(await codeOf(extractor.claim())).toBe('UNAUTHENTICATED');
    await expect(RawClient.signIn(url, extractor.key)).rejects.toThrow('invalid_client');
    await expect.poll(() => admin.deadLetters()).toMatchObject([{ reader: 'extractor', reason: 'READER_RETIRED' }]);
  });

  test('a contract is retired once no agent declares it, and then takes no message', async () => {
    const { admin, intake } = await pipeline();
    const contracts = [{ name: 'claims.raw', version: 1, retired: true }];
    const agents = ['intake', 'extractor'].map((name) => ({ name, team: 'intake' }));

    expect(await codeOf(admin.apply({ contracts }))).toBe('BREAKING_CHANGE');
    expect(await faultsOf(admin, { contracts, agents })).toEqual([]);

    expect(await codeOf(intake.send({ contract: RAW }))).toBe('FORBIDDEN');
    expect(await faultsOf(admin, { agents: [{ ...agents[0], sends: [RAW] }] })).toEqual(['/agents/0/sends/0']);
  });

  test('only an admin applies, and the admin of a team only for that team', async () => {
    const { intake, lead, others } = await scene({
      contracts: [contract(RAW)],
      agents: { intake: { sends: [RAW] } },
      operators: {
        lead: { roles: ['admin'], teams: ['risk'] },
        others: { roles: ['architect', 'auditor', 'approver', 'responder'] },
      },
    });
    const own = {
      contracts: [contract('claims.score@1', { owner: 'risk' })],
      agents: [{ name: 'scorer', team: 'risk' }],
    };
    const foreign = [
      { agents: [{ name: 'spy', team: 'intake' }] },
      { agents: [{ name: 'intake', team: 'risk' }] },
      { agents: [{ name: 'intake', retired: true }] },
      { contracts: [contract(RAW, { owner: 'risk' })] },
      { operators: [{ name: 'lead', roles: ['admin'] }] },
      { operators: [{ name: 'others', roles: ['auditor'], teams: ['risk'] }] },
    ];

    for (const client of [intake, others]) expect(await codeOf(client.apply(own))).toBe('FORBIDDEN');
    for (const manifest of foreign)
      expect([manifest, await codeOf(lead.apply(manifest))]).toEqual([manifest, 'FORBIDDEN']);
    expect(await codeOf(lead.apply(own))).toBe('ok');
  });
});

describe('dead letters', () => {
  /** Two messages that extractor and archive have both rejected, then one that no one reads. */
  async function rejected() {
    const cast = await scene({
      contracts: [contract(RAW), contract(EXTRACTED)],
      agents: {
        intake: { sends: [RAW] },
        archive: { team: 'records', reads: [RAW] },
        extractor: { reads: [RAW], sends: [EXTRACTED] },
      },
      operators: {
        architect: { roles: ['architect'] },
        auditor: { roles: ['auditor'] },
        responder: { roles: ['responder'] },
        records: { roles: ['responder'], teams: ['records'] },
      },
    });
    await cast.intake.publish([1, 2].map(() => cast.intake.compose({ contract: RAW })));
    for (const reader of [cast.archive, cast.extractor]) {
      for (const { lease } of await reader.claim()) await reader.nack(lease, 'unreadable', false);
    }
    await cast.extractor.send({ contract: EXTRACTED });
    const letters = await cast.admin.deadLetters();
    return { ...cast, letters, ids: letters.map((letter): string => letter.id) };
  }

  test('they are listed in order, by page and by filter', async () => {
    const { admin, letters, ids } = await rejected();
    const listed = async (args: string) => (await admin.deadLetters(args)).map((letter) => ids.indexOf(letter.id));

    expect(letters.map((letter) => letter.reader)).toEqual(['archive', 'extractor', 'archive', 'extractor', null]);
    expect(await listed('first: 3')).toEqual([0, 1, 2]);
    expect(await listed(`first: 3, after: "${ids[2]}"`)).toEqual([3, 4]);
    expect(await listed('filter: { reader: "archive" }')).toEqual([0, 2]);
    expect(await listed('filter: { sender: "extractor" }')).toEqual([4]);
    expect(await listed('filter: { contract: "claims.raw", reader: "extractor" }')).toEqual([1, 3]);
    expect(await listed('filter: { contract: "claims.raw@2" }')).toEqual([]);
    expect(await listed('filter: { reason: NO_READER, sender: null }')).toEqual([4]);
    await discard(admin, [ids[2]!]);
    expect(await listed(`after: "${ids[2]}"`)).toEqual([3, 4]);
  });

  test('a redrive queues one again for its reader alone, with a fresh count of attempts', async () => {
    const { responder, archive, extractor, letters, ids } = await rejected();

    const outcomes = await redrive(responder, [ids[0]!, ids[0]!, 'unknown', ids[4]!]);

    expect(codesOf(outcomes)).toEqual(['ok', 'NOT_FOUND', 'NOT_FOUND', 'UNDELIVERABLE']);
    expect(await archive.claim()).toMatchObject([{ attempt: 1, message: letters[0].message }]);
    expect(await extractor.claim()).toEqual([]);
    expect(await responder.deadLetters()).toHaveLength(4);
  });

  test('a message that had no reader goes, when redriven, to the readers that it has now', async () => {
    const { admin, archive, intake, letters, ids } = await rejected();
    await admin.apply({ agents: ['archive', 'intake'].map((name) => ({ name, team: 'intake', reads: [EXTRACTED] })) });

    expect(codesOf(await redrive(admin, [ids[4]!, ids[0]!]))).toEqual(['ok', 'UNDELIVERABLE']);

    for (const reader of [archive, intake])
      expect(await reader.claim()).toMatchObject([{ message: letters[4].message }]);
    expect(await admin.deadLetters('filter: { reason: NO_READER }')).toEqual([]);
  });

  test('redriveAll takes every match, and counts those that cannot go', async () => {
    const { responder, archive, extractor } = await rejected();

    expect(await redriveAll(responder, 'reader: "archive"')).toEqual({ redriven: 2, undeliverable: 0 });
    expect([(await archive.claim()).length, (await extractor.claim()).length]).toEqual([2, 0]);
    expect(await redriveAll(responder, '')).toEqual({ redriven: 2, undeliverable: 1 });
  });

  test('a discard cancels the delivery on the record, and keeps its reason out of the log', async () => {
    const { admin, responder, letters, ids } = await rejected();
    const position = await admin.position();

    expect(codesOf(await discard(responder, [ids[0]!, 'unknown']))).toEqual(['ok', 'NOT_FOUND']);

    expect(await admin.statusOf(letters[0].message.id)).toMatchObject([{ state: 'CANCELLED' }, { state: 'DEAD' }]);
    const events = await admin.events(`after: "${position}"`);
    expect(events).toMatchObject([{ actor: 'responder', data: { id: letters[0].message.id, reader: 'archive' } }]);
    expect(JSON.stringify(events)).not.toContain('private');
    expect(codesOf(await redrive(responder, [ids[0]!]))).toEqual(['NOT_FOUND']);
  });

  test('only a responder resolves them, within its teams, and the detail follows the body', async () => {
    const { admin, architect, auditor, archive, records, ids } = await rejected();

    for (const client of [architect, auditor, archive]) {
      expect(await codeOf(redrive(client, [ids[0]!]))).toBe('FORBIDDEN');
      expect(await codeOf(discard(client, [ids[0]!]))).toBe('FORBIDDEN');
      expect(await codeOf(redriveAll(client, ''))).toBe('FORBIDDEN');
    }
    expect((await auditor.deadLetters())[0].detail).toBe('unreadable');
    expect((await architect.deadLetters())[0].detail).toBeNull();
    expect((await records.deadLetters())[0].detail).toBe('unreadable');
    expect((await records.deadLetters()).map((letter) => letter.id)).toEqual([ids[0], ids[2]]);
    expect(codesOf(await discard(records, [ids[1]!, ids[4]!]))).toEqual(['NOT_FOUND', 'NOT_FOUND']);
    expect(await redriveAll(records, '')).toEqual({ redriven: 2, undeliverable: 0 });
    expect(await admin.deadLetters()).toHaveLength(3);
  });
});
