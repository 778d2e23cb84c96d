import { expect, test } from 'vitest';
import type { Client } from '#sdk';
import { CLAIM, reader, seam, version } from './claims.js';

const read = async (client: Client) =>
  (await client.request<any>('{ events(first: 1000) { type data entry reason } }')).events as any[];
const reasons = async (client: Client) =>
  (await read(client)).flatMap(({ type, reason }) => (reason === null ? [] : `${type}: ${reason}`));

test("an operator of some teams sees the events of those teams' contracts and of its own acts, and no others", async () => {
  const { admin, as } = await seam(reader('payer', undefined, 1));
  await admin.apply({
    contracts: [version(2), { ...version(1), name: 'payout', owner: 'payer-team' }],
    operators: [{ name: 'lead', roles: ['admin'], teams: ['intake'] }],
  });
  await admin.apply({
    contracts: [
      { ...version(1), lease: '1m' },
      { ...version(2), retired: true },
    ],
  });
  const lead = await as('lead');
  await lead.apply({ contracts: [{ ...version(1), retired: true }] }, { override: 'it leaks' });

  const seen = (await read(lead)).filter(({ type }) => type.startsWith('contract.'));

  expect(seen.map(({ type, data }) => `${type} ${data.name}@${data.version}`)).toEqual([
    'contract.registered claim@1',
    'contract.registered claim@2',
    'contract.amended claim@1',
    'contract.retired claim@2',
    'contract.retired claim@1',
  ]);
  expect(await reasons(lead)).toEqual(['breaks.overridden: it leaks']);
});

test('reasons stay out of the log, and are read by those who may read bodies', async () => {
  const { admin, as, extractor } = await seam(reader('payer', undefined, 1));
  const waivers = [{ reader: 'payer', contract: 'claim@2', until: '2999-01-01', reason: 'Ann agreed' }];
  const operators = (['auditor', 'architect', 'responder'] as const).map((role) => ({ name: role, roles: [role] }));
  await admin.apply({ contracts: [version(2, { reason: { type: 'string' } })], operators, waivers });
  await admin.apply({ agents: [{ name: 'extractor', team: 'intake', sends: ['claim@1', 'claim@2'] }] });
  await extractor.publish('claim@1', CLAIM);
  await extractor.publish('claim@2', { reason: 'a payload' });
  const payer = await as('payer');
  const { claim } = await payer.request<any>('mutation { claim(max: 1) { deliveries { lease } } }');
  await payer.request(
    'mutation ($lease: ID!) { nack(lease: $lease, reason: "Ann is unknown", retry: false) }',
    claim.deliveries[0],
  );
  const [waived, failed] = ['waiver.recorded: Ann agreed', 'delivery.failed: Ann is unknown'];

  expect((await read(admin)).filter(({ entry }) => entry.includes('Ann '))).toEqual([]);
  expect(await reasons(await as('auditor'))).toEqual([waived, failed]);
  expect(await reasons(await as('responder'))).toEqual([failed]);
  expect(await reasons(extractor)).toEqual([failed]);
  expect(await reasons(await as('architect'))).toEqual([]);
  expect((await admin.apply({ waivers })).changes).toEqual([]);
});
