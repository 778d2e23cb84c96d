import { describe, expect, test } from 'vitest';
import { generateKeyFile, publicHalf } from '#protocol';
import { type Client, connect } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { contract, scene } from '../protocol/scene.js';
import { reply } from '../tasks/desk.js';

const schema = { type: 'object', properties: { id: { type: 'string' } } };
const version = (name: string, number: number, more: object = {}) => ({
  name,
  version: number,
  owner: 'hr',
  schema,
  ...more,
});
const waiver = (reader: string, ref: string) => ({ reader, contract: ref, until: '2999-01-01', reason: 'r' });

/** The team hr owns `pay@1`, which its `payroll` sends and which the team risk's `scorer` reads. */
async function twoTeams(terms: object = {}) {
  const spine = await freshSpine();
  await spine.admin.apply({
    contracts: [version('pay', 1, terms), version('score', 1, { owner: 'risk' })],
    agents: [
      { name: 'payroll', team: 'hr', sends: ['pay@1'] },
      { name: 'scorer', team: 'risk', reads: ['pay@1'] },
    ],
    operators: ['hr', 'risk', 'ads'].map((team) => ({ name: `${team}-admin`, roles: ['admin'], teams: [team] })),
  });
  const as = async (name: string) => connect({ url: spine.hub.url, key: await spine.keyFor(name) });
  const [hr, risk, ads] = await Promise.all([as('hr-admin'), as('risk-admin'), as('ads-admin')]);
  return { ...spine, as, hr, risk, ads };
}

test('an admin of one team changes nothing of another, by any path', async () => {
  const { risk, admin, keyFor } = await twoTeams();
  const key = await keyFor('payroll');
  const fresh = publicHalf(generateKeyFile('any'));
  const payroll = { name: 'payroll', team: 'hr', sends: ['pay@1'] };
  await admin.apply({
    agents: [
      { name: 'clerk', team: 'hr', reads: ['pay@1'] },
      { name: 'gone', team: 'hr', retired: true },
    ],
  });
  const position = () => admin.request('{ namespace { position } }');
  const before = await position();

  const manifests: Record<string, object> = {
    'adds an agent': { agents: [{ name: 'new', team: 'hr' }] },
    'redeclares an agent': { agents: [{ ...payroll, sends: [] }] },
    'takes an agent': { agents: [{ ...payroll, team: 'risk' }] },
    'takes a retired agent': { agents: [{ name: 'gone', team: 'risk' }] },
    'gives an agent away': { agents: [{ name: 'scorer', team: 'hr', reads: ['pay@1'] }] },
    'retires an agent as its own': { agents: [{ name: 'payroll', team: 'risk', retired: true }] },
    'adds a key': { agents: [{ ...payroll, keys: [fresh] }] },
    'adds a key to a retired agent': { agents: [{ name: 'gone', retired: true, keys: [fresh] }] },
    'revokes a key': { agents: [{ ...payroll, keys: [{ ...publicHalf(key), status: 'revoked' }] }] },
    'amends a contract': { contracts: [version('pay', 1, { lease: '1m' })] },
    'restricts a contract': { contracts: [version('pay', 1, { readers: { teams: ['risk', 'hr'] } })] },
    'takes a contract': { contracts: [version('pay', 1, { owner: 'risk' })] },
    'gives a contract away': { contracts: [version('score', 1)] },
    'adds a version': { contracts: [version('pay', 2, { owner: 'risk' })] },
    'adds a version if absent': { contracts: [version('pay', 2, { owner: 'risk', ifAbsent: true })] },
    'retires a contract': { contracts: [{ name: 'pay', version: 1, retired: true }] },
    'waives for a reader': { waivers: [waiver('clerk', 'pay@1')] },
    'widens itself': { operators: [{ name: 'risk-admin', roles: ['admin'] }] },
    'adds an operator': { operators: [{ name: 'new', roles: ['admin'], teams: ['risk'] }] },
    'maps a group': { groups: [{ name: 'risk', roles: ['admin'], teams: ['risk'] }] },
  };
  for (const [attempt, manifest] of Object.entries(manifests)) {
    const outcome = await risk.apply(manifest, { override: 'r' }).catch((error: unknown) => error);
    expect({ attempt, outcome }).toMatchObject({ attempt, outcome: { code: 'FORBIDDEN' } });
  }
  for (const mutation of [
    'addKey(principal: "payroll", jwk: {})',
    'addKey(principal: "risk-admin", jwk: {})',
    `retireKey(kid: "${key.kid}")`,
    `revokeKey(kid: "${key.kid}")`,
  ]) {
    await expect(risk.request(`mutation { ${mutation} { kid } }`)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }
  expect(await position()).toEqual(before);
});

describe('a restricted contract', () => {
  const FOR_SCORER = { readers: { agents: ['scorer'] } };
  const spy = (declared: object) => ({ agents: [{ name: 'spy', team: 'ads', ...declared }] });
  const refusedAt = (path: string) => ({ code: 'MANIFEST_INVALID', details: { issues: [{ path }] } });
  const shutsOut = (ref: string) => ({
    code: 'BREAKING_CHANGE',
    details: {
      breaks: expect.arrayContaining([expect.objectContaining({ kind: 'RESTRICTED', agent: 'scorer', contract: ref })]),
    },
  });
  const readersOf = async (admin: Client, ref: string) =>
    (await admin.request<any>('{ access { principal action contract } }')).access
      .filter((entry: any) => entry.action === 'READ' && entry.contract === ref)
      .map(({ principal }: any) => principal);

  test('is read by the agents and teams on its list, and by no other even with an override', async () => {
    const { hr, ads, admin } = await twoTeams(FOR_SCORER);

    for (const who of [ads, admin]) {
      await expect(who.apply(spy({ reads: ['pay@1'] }), { override: 'r' })).rejects.toMatchObject(
        refusedAt('/agents/0/reads/0'),
      );
    }
    await hr.apply({ contracts: [version('pay', 1, { readers: { agents: ['scorer'], teams: ['ads'] } })] });
    await ads.apply(spy({ reads: ['pay@1'] }));

    expect(await readersOf(admin, 'pay@1')).toEqual(['scorer', 'spy']);
    await expect(admin.apply(spy({ team: 'hr', reads: ['pay@1'] }))).rejects.toMatchObject(
      refusedAt('/agents/0/reads/0'),
    );
  });

  test('cannot be reached through an open version, a waiver or a reply', async () => {
    const { hr, ads } = await twoTeams(FOR_SCORER);
    const { warnings } = await hr.apply({
      contracts: [
        version('pay', 2),
        version('memo', 1),
        version('memo', 2, { ...FOR_SCORER, schema: { type: 'array' } }),
        version('ask', 1, { reply: 'pay@1' }),
      ],
    });
    await ads.apply(spy({ reads: ['memo@1'] }));

    expect(warnings).toContainEqual(expect.stringContaining('pay@1 is restricted, and pay@2 is not'));
    await expect(ads.apply(spy({ reads: ['memo@1', 'pay@2'] }))).rejects.toMatchObject(refusedAt('/agents/0/reads/1'));
    await expect(ads.apply({ waivers: [waiver('spy', 'memo@2')] })).rejects.toMatchObject(refusedAt('/waivers/0'));
    await expect(ads.apply(spy({ sends: ['ask@1'] }))).rejects.toMatchObject(refusedAt('/agents/0/sends/0'));
  });

  test('is narrowed past a reader only with an override, and that reader then gets nothing', async () => {
    const { hr, risk, as, deliveriesOf, admin } = await twoTeams();
    const payroll = await as('payroll');
    const queued = await payroll.publish('pay@1', {});
    const narrowed = { contracts: [version('pay', 1, { readers: { teams: ['hr'] } })] };

    await expect(hr.apply(narrowed)).rejects.toMatchObject(shutsOut('pay@1'));
    await hr.apply(narrowed, { override: 'need to know' });

    await until(async () => expect(await deliveriesOf(queued.id)).toMatchObject([{ reader: 'scorer', state: 'DEAD' }]));
    expect(await admin.request('{ deadLetters { reason } }')).toEqual({ deadLetters: [{ reason: 'RESTRICTED' }] });
    for (const to of [undefined, 'scorer']) {
      const { id } = await payroll.publish('pay@1', {}, { to });
      expect(await risk.request(`{ message(id: "${id}") { body } }`)).toEqual({ message: null });
    }
    expect(await readersOf(admin, 'pay@1')).toEqual([]);
    const again = await risk.apply({ agents: [{ name: 'scorer', team: 'risk', reads: ['pay@1'] }] });
    expect(again.warnings).toContainEqual(expect.stringContaining('It gets none'));

    const lifted = await hr.apply({ contracts: [version('pay', 1)] });
    expect(lifted.warnings).toContainEqual(expect.stringContaining('was restricted'));
    expect(await deliveriesOf((await payroll.publish('pay@1', {})).id)).toMatchObject([{ reader: 'scorer' }]);
  });

  test.each([
    ['compatible', schema],
    ['incompatible', { type: 'array' }],
  ])('as a new %s version breaks the readers that it leaves out, and does not reach them', async (_, next) => {
    const { hr, admin } = await twoTeams();
    const manifest = {
      contracts: [version('pay', 2, { schema: next, readers: { teams: ['hr'] } })],
      agents: [{ name: 'payroll', team: 'hr', sends: ['pay@2'] }],
    };

    await expect(hr.apply(manifest)).rejects.toMatchObject(shutsOut('pay@2'));
    const { changes } = await hr.apply(manifest, { override: 'r' });

    expect(changes.map(({ kind }) => kind)).toEqual(['contract', 'agent']);
    expect(await readersOf(admin, 'pay@2')).toEqual([]);
    expect((await hr.apply(manifest)).changes).toEqual([]);
  });

  test('as a reply stops the tasks of a requester that it no longer lists', async () => {
    const { hr, risk, as } = await twoTeams();
    await hr.apply({ contracts: [version('answer', 1), version('ask', 1, { reply: 'answer@1' })] });
    await risk.apply({ agents: [{ name: 'scorer', team: 'risk', sends: ['ask@1'] }] });
    const narrowed = { contracts: [version('answer', 1, { readers: { teams: ['hr'] } })] };

    await expect(hr.apply(narrowed)).rejects.toMatchObject(shutsOut('answer@1'));
    await hr.apply(narrowed, { override: 'r' });

    await expect((await as('scorer')).publish('ask@1', {})).rejects.toThrow(/may not read answer@1/);
  });
});

test('a reply that was restricted while its task was open does not reach the requester', async () => {
  const { admin, asker, holder } = await scene({
    contracts: [contract('answer@1'), contract('ask@1', { reply: 'answer@1' })],
    agents: { asker: { sends: ['ask@1'] }, holder: { reads: ['ask@1'] } },
  });
  await asker.send({ contract: 'ask@1' });
  const task = await holder.take();
  const manifest = { contracts: [contract('answer@1', { readers: {} })] };
  await admin.ask('mutation ($manifest: JSON!) { apply(manifest: $manifest, override: "r") { position } }', {
    manifest,
  });

  await expect(reply(holder, task, {}, 'answer@1')).rejects.toThrow(/asker may not read answer@1/);
});
