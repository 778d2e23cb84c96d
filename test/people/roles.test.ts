import { beforeAll, expect, test } from 'vitest';
import { type Client, connect } from '#sdk';
import { freshSpine, type Spine } from '../harness/spine.js';
import { account, sessionOf } from './browser.js';
import { hubWithProvider } from './provider.js';

const TEAMS = ['risk', 'pay'] as const;
const sent: Record<string, string> = {};
let spine: Spine;

// Each team has an agent that has sent one message, which nobody reads and which is therefore a dead letter.
beforeAll(async () => {
  spine = await freshSpine(await hubWithProvider());
  const roles = ['admin', 'architect', 'auditor', 'approver', 'responder'] as const;
  await spine.admin.apply({
    contracts: TEAMS.map((name) => ({ name, version: 1, owner: name, schema: { type: 'object' } })),
    agents: TEAMS.map((name) => ({ name, team: name, sends: [`${name}@1`] })),
    groups: roles.flatMap((role) => [
      { name: role, roles: [role] },
      ...TEAMS.map((team) => ({ name: `${team} ${role}`, roles: [role], teams: [team] })),
    ]),
  });
  for (const team of TEAMS) {
    sent[team] = (await connect({ url: spine.hub.url, key: await spine.keyFor(team) }).publish(`${team}@1`, {})).id;
    await spine.admin.request(`mutation { pause(agent: "${team}", reason: "about ${team}") }`);
  }
});

const personIn = async (...groups: string[]): Promise<Client> =>
  connect({ url: spine.hub.url, session: await sessionOf(spine, account({ groups })) });

/** What it sees of each team's message. */
async function sightOf(person: Client) {
  const seen = await person.request<any>(
    `{ ${TEAMS.map((team) => `${team}: message(id: "${sent[team]}") { body }`).join(' ')} }`,
  );
  return TEAMS.map((team) => (seen[team] ? (seen[team].body ? 'body' : 'header') : 'nothing'));
}

test.each([
  [
    ['risk auditor', 'pay architect'],
    ['body', 'header'],
  ],
  [
    ['risk auditor', 'architect'],
    ['body', 'header'],
  ],
  [
    ['risk auditor', 'pay approver'],
    ['body', 'nothing'],
  ],
  [
    ['pay responder', 'risk architect'],
    ['header', 'body'],
  ],
  [
    ['pay responder', 'risk auditor'],
    ['body', 'body'],
  ],
])('a person in %j sees %j', async (groups, expected) => {
  expect(await sightOf(await personIn(...groups))).toEqual(expected);
});

test('an admin of one team who audits all changes only that team', async () => {
  const person = await personIn('risk admin', 'auditor');
  const refused = { code: 'FORBIDDEN' };

  await person.apply({ agents: [{ name: 'mine', team: 'risk' }] });

  await expect(person.apply({ agents: [{ name: 'theirs', team: 'pay' }] })).rejects.toMatchObject(refused);
  await expect(person.apply({ groups: [{ name: 'auditor', roles: ['admin'] }] })).rejects.toMatchObject(refused);
  for (const mutation of [
    'addKey(principal: "pay", jwk: {}) { kid }',
    'resume(agent: "pay", reason: "r")',
    'addWebhook(name: "w", url: "http://127.0.0.1:1", teams: ["pay"]) { name }',
  ]) {
    await expect(person.request(`mutation { ${mutation} }`)).rejects.toMatchObject(refused);
  }
  await expect(person.request(`mutation { cancel(id: "${sent.pay}", reason: "r") }`)).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  const { name } = (await person.request<any>('{ me { name } }')).me;
  expect((await spine.events('agent.registered')).at(-1)).toMatchObject({ actor: name, data: { name: 'mine' } });
});

test("an auditor of one team who observes all reads only that team's reasons", async () => {
  const person = await personIn('risk auditor', 'architect');

  const { events } = await person.request('{ events(types: ["agent.paused"]) { reason } }');

  expect(events).toEqual([{ reason: 'about risk' }, { reason: null }]);
});

test('an admin of all teams by a group may change the mapping', async () => {
  const { changes } = await (await personIn('admin')).apply({ groups: [{ name: 'new', roles: ['auditor'] }] });
  expect(changes).toEqual([{ kind: 'group', name: 'new', action: 'created' }]);
});

test('an approver of one team who observes all answers only for that team', async () => {
  await spine.admin.apply({
    contracts: [{ name: 'payout', version: 1, owner: 'pay', class: 'write', schema: { type: 'object' } }],
    agents: [{ name: 'payer', team: 'pay', sends: ['payout@1'], reads: ['payout@1'] }],
  });
  const { id } = await connect({ url: spine.hub.url, key: await spine.keyFor('payer') }).publish('payout@1', {});
  const [outsider, approver] = [
    await personIn('risk approver', 'architect'),
    await personIn('pay approver', 'risk auditor'),
  ];
  const [body, deny] = [`{ message(id: "${id}") { body } }`, `mutation { deny(id: "${id}", reason: "r") { state } }`];

  expect(await outsider.request(body)).toEqual({ message: { body: null } });
  await expect(outsider.request(deny)).rejects.toMatchObject({ code: expect.stringMatching(/FORBIDDEN|NOT_FOUND/) });
  expect(await approver.request(body)).toEqual({ message: { body: expect.any(String) } });
  expect(await approver.request('{ inbox(kinds: [APPROVAL]) { kind } }')).toEqual({ inbox: [{ kind: 'APPROVAL' }] });
  expect(await approver.request(deny)).toEqual({ deny: { state: 'DENIED' } });
});

test('a person cannot approve what is done on behalf of their own email address', async () => {
  await spine.admin.apply({
    contracts: [{ name: 'refund', version: 1, owner: 'pay', schema: { type: 'object' }, class: 'write' }],
    agents: [{ name: 'refunder', team: 'pay', sends: ['refund@1'], reads: ['refund@1'], delegates: ['*'] }],
  });
  const grant = { subject: 'Ann@example.com', actions: [], until: new Date(Date.now() + 3_600_000) };
  const { id } = await connect({ url: spine.hub.url, key: await spine.keyFor('refunder') }).publish(
    'refund@1',
    {},
    { grant },
  );
  const approveAs = async (email: string) =>
    connect({ url: spine.hub.url, session: await sessionOf(spine, account({ groups: ['approver'], email })) }).request(
      `mutation { approve(id: "${id}", reason: "Fine.") { state } }`,
    );

  await expect(approveAs('ann@example.com')).rejects.toMatchObject({ code: 'FORBIDDEN' });
  const session = await sessionOf(spine, account({ groups: ['approver'], email: 'ann@example.com' }));
  const nameless = connect({ url: spine.hub.url, session });
  const { me } = await nameless.request<any>('{ me { name } }');
  await spine.admin.request(`mutation { eraseText(person: "${me.name}", reason: "Asked.") { request } }`);
  await expect(nameless.request(`mutation { approve(id: "${id}", reason: "Fine.") { state } }`)).rejects.toThrow(
    'profile was erased',
  );
  expect(await approveAs('bob@example.com')).toEqual({ approve: { state: 'APPROVED' } });
});
