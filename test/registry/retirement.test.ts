import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, contract, manifestOf } from '#sdk';
import { CLAIM, drain, FIELDS, reader, seam, version, writer } from './claims.js';

const deprecated = { sunset: '2999-03-31', replacement: 'claim@2' };
const V2 = version(2, { ...FIELDS, note: { type: 'string' } }, ['note']);
const RETIRE_V1 = { contracts: [{ name: 'claim', version: 1, retired: true }] };
const VERSIONS = `{ versions(name: "claim", from: "2020-01-01T00:00:00Z") {
  contract deprecation { sunset replacement } retired senders readers { agent as } messages queued
} }`;

test('a deprecated version works beside its replacement, warns its users, and shows who still uses it', async () => {
  const { admin, extractor } = await seam(reader('payer', undefined, 1));

  await admin.apply({ contracts: [version(1, FIELDS, [], { deprecated }), V2] });
  const { warnings } = await admin.apply({ agents: [writer(1, 2)] });
  for (const ref of ['claim@1', 'claim@1', 'claim@2']) await extractor.publish(ref, CLAIM);

  expect(warnings).toEqual([
    'extractor uses claim@1, which is deprecated, with its sunset at 2999-03-31T00:00:00.000Z. Move to claim@2.',
  ]);
  const use = { retired: false, senders: ['extractor'], readers: [{ agent: 'payer', as: 'claim@1' }] };
  expect((await admin.request(VERSIONS)).versions).toEqual([
    {
      ...use,
      contract: 'claim@1',
      deprecation: { ...deprecated, sunset: '2999-03-31T00:00:00.000Z' },
      messages: 2,
      queued: 2,
    },
    { ...use, contract: 'claim@2', deprecation: null, messages: 1, queued: 1 },
  ]);
});

test('a version cannot be retired until its users have moved and its queue is empty', async () => {
  const { admin, as, extractor, refused, deadLetters } = await seam(reader('payer', undefined, 1));
  await admin.apply({ contracts: [version(1, FIELDS, [], { deprecated }), V2] });
  await extractor.publish('claim@1', CLAIM);
  const obstacles = async () => (await refused(RETIRE_V1)).map(({ kind, agent: name }) => `${kind} ${name}`);

  expect(await obstacles()).toEqual(['DEPENDENT extractor', 'DEPENDENT payer', 'QUEUED_WORK payer']);
  expect((await refused(RETIRE_V1))[0]!.rollout[0]).toBe('extractor moves to claim@2, and drops claim@1.');
  await admin.apply({ agents: [writer(2), reader('payer', undefined, 2)] });
  expect(await obstacles()).toEqual(['QUEUED_WORK payer']);
  await drain(await as('payer'));
  await admin.apply(RETIRE_V1);

  expect(await deadLetters()).toEqual([]);
  expect(await admin.request('{ contract(name: "claim", version: 1) { retired } }')).toEqual({
    contract: { retired: true },
  });
});

test('an overridden retirement is on the record, makes dead letters of the queue, and stops the writers', async () => {
  const { admin, extractor, events, deadLetters } = await seam(reader('payer', undefined, 1));
  await extractor.publish('claim@1', CLAIM);

  const { warnings } = await admin.apply(RETIRE_V1, { override: 'it leaks addresses' });

  expect(warnings).toContain('Overridden: extractor (team intake) still sends claim@1.');
  expect(await events('breaks.overridden')).toMatchObject([
    {
      actor: 'admin',
      data: {
        digest: expect.any(String),
        breaks: expect.arrayContaining([{ kind: 'QUEUED_WORK', agent: 'payer', contract: 'claim@1', queued: 1 }]),
      },
    },
  ]);
  await expect.poll(deadLetters).toMatchObject([{ reader: 'payer', reason: 'INCOMPATIBLE' }]);
  await expect(extractor.publish('claim@1', CLAIM)).rejects.toThrow('claim@1 is retired');
  await expect(admin.apply(RETIRE_V1, { override: ' ' })).rejects.toMatchObject({ code: 'BAD_REQUEST' });
});

test('an agent cannot be retired while another would be left with nobody, and can once a replacement stands in', async () => {
  const { admin, refused } = await seam(reader('payer', undefined, 1));
  const successor = { name: 'extractor-2', team: 'intake' };
  await admin.apply({
    agents: [{ ...writer(1), deprecated: { sunset: '2999-03-31', replacement: successor.name } }, successor],
  });
  const retire = (name: string) => ({ agents: [{ name, retired: true }] });

  expect(await refused(retire('payer'))).toMatchObject([{ kind: 'DEPENDENT', agent: 'extractor' }]);
  expect(await refused(retire('extractor'))).toMatchObject([
    {
      kind: 'DEPENDENT',
      agent: 'payer',
      rollout: ['extractor-2 starts to send claim@1, or payer drops it.', 'Retire extractor.'],
    },
  ]);
  // Another version will do, since the reader accepts it.
  await admin.apply({ contracts: [V2], agents: [{ ...successor, sends: ['claim@2'] }] });
  expect(await admin.request('{ dependents(agent: "extractor") { agent breaks standIns } }')).toEqual({
    dependents: [{ agent: 'payer', breaks: false, standIns: ['extractor-2'] }],
  });
  await admin.apply(retire('extractor'));

  expect(await admin.request('{ agent(name: "extractor") { retired deprecation { replacement } } }')).toEqual({
    agent: { retired: true, deprecation: { replacement: 'extractor-2' } },
  });
});

test('an agent with work waiting cannot be retired, even with a stand-in', async () => {
  const { extractor, refused } = await seam(reader('payer', undefined, 1), reader('spare', undefined, 1));
  await extractor.publish('claim@1', CLAIM);

  expect(await refused({ agents: [{ name: 'payer', retired: true }] })).toMatchObject([
    { kind: 'QUEUED_WORK', agent: 'payer', queued: 1 },
  ]);
});

test('a deprecation needs a sunset that is a date, and a replacement that exists', async () => {
  const { admin } = await seam();
  const faults = (given: unknown) =>
    admin.apply({ contracts: [version(1, FIELDS, [], { deprecated: given })] }).catch((error) => error.details.issues);

  expect(await faults(true)).toEqual([
    { path: '/contracts/0/deprecated', message: expect.stringContaining('`sunset` date') },
  ]);
  expect(await faults({ sunset: '03/04/2027' })).toMatchObject([{ path: '/contracts/0/deprecated/sunset' }]);
  expect(await faults({ sunset: '2027-02-30' })).toMatchObject([{ path: '/contracts/0/deprecated/sunset' }]);
  expect(await faults(deprecated)).toMatchObject([{ path: '/contracts/0/deprecated/replacement' }]);
});

test("a reader's old copy of a contract does not undo its owner's deprecation or terms", async () => {
  const { admin } = await seam();
  const options = { owner: 'intake', schema: z.object({ n: z.int() }) };
  await admin.apply(manifestOf(contract('tick', 1, { ...options, lease: '5s', deprecated: { sunset: '2999-01-01' } })));

  const { changes } = await admin.apply(
    manifestOf(agent('clock', { team: 'other' }).on(contract('tick', 1, options), () => {})),
  );

  expect(changes).toEqual([{ kind: 'agent', name: 'clock', action: 'created' }]);
  const edited = contract('tick', 1, { ...options, schema: z.object({ n: z.string() }) });
  await expect(admin.apply(manifestOf(agent('clock', { team: 'other' }).on(edited, () => {})))).rejects.toThrow(
    /never changes/,
  );
});

test.each(['9999-12-31T23:00:00-05:00', '0000-01-01T00:00:00+05:00'])(
  '%s is refused as a date, since the log could not read it back',
  async (date) => {
    const { admin } = await seam(reader('payer', undefined, 1));

    const applied = admin.apply({
      contracts: [{ ...version(1), deprecated: { sunset: date } }],
      waivers: [{ reader: 'payer', contract: 'claim@1', until: date, reason: 'for ever' }],
    });

    const issues = ['/contracts/0/deprecated/sunset', '/waivers/0/until'].map((path) => ({
      path,
      message: expect.stringContaining('9999'),
    }));
    await expect(applied).rejects.toMatchObject({ code: 'MANIFEST_INVALID', details: { issues } });
  },
);

test('a file that would undo a retirement gets a warning', async () => {
  const { admin } = await seam(reader('payer', undefined, 1));
  await admin.apply({ contracts: [{ ...version(2), retired: true }] });

  const { warnings } = await admin.check({ contracts: [version(2)] });

  expect(warnings).toEqual([expect.stringContaining('claim@2 was retired, and this brings it back')]);
});
