import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { type RunningHub, runHub, runPeer } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { codesOf, type RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { reply, via } from '../tasks/desk.js';

const [NOTE, ASK, SCORE] = ['note@1', 'ask@1', 'score@1'];

async function limited(quotas: Members[], hub?: RunningHub) {
  const cast = await scene(
    {
      contracts: [contract(NOTE, { requireReader: false }), contract(ASK, { reply: SCORE }), contract(SCORE)],
      agents: {
        asker: { sends: [ASK, NOTE] },
        left: { team: 'risk', reads: [ASK], sends: [NOTE] },
        right: { team: 'risk', sends: [NOTE] },
      },
      operators: { lead: { roles: ['admin'], teams: ['risk'] }, other: { roles: ['auditor'], teams: ['intake'] } },
    },
    hub,
  );
  await cast.admin.apply({ quotas });
  return cast;
}

const onLeft = (limits: Members) => ({ name: 'cap', agent: 'left', per: '1h', ...limits });
const note = (client: RawClient) => client.send({ contract: NOTE });
const notes = (count: number) => Array.from({ length: count }, () => ({ contract: NOTE }));
const quotasOf = (client: RawClient) => client.ask('{ quotas { name used { messages tokens cost } usedUp } }');
const spend = (client: RawClient, lease: string, usage: Members, id = randomUUID()) =>
  client.mutate('usage', { lease, id, ...usage }, '{ tokens }');

test('a message past a quota is refused with the time to wait, and its neighbours in the batch stand', async () => {
  const { left } = await limited([onLeft({ messages: 2 }), onLeft({ name: 'daily', messages: 2, per: '1d' })]);

  const receipts = await left.publish(notes(3).map((draft) => left.compose(draft)));

  expect(codesOf(receipts)).toEqual(['ok', 'ok', 'LIMIT_EXCEEDED']);
  expect(receipts[2]).toMatchObject({
    retryable: true,
    details: { limit: 'messages', max: 2, quota: 'daily', retryAfterMs: 86_400_000 },
  });
});

test('duplicates and refused messages cost nothing, and a duplicate gets its receipt when nothing is left', async () => {
  const { left } = await limited([onLeft({ messages: 2 })]);
  const first = left.compose({ contract: NOTE });
  const bad = left.compose({ contract: NOTE, payload: 'no object' });

  const receipts = await left.publish([first, first, bad, left.compose({ contract: NOTE }), first]);

  expect(codesOf(receipts)).toEqual(['ok', 'ok', 'CONTRACT_VIOLATION', 'ok', 'ok']);
  expect(await codeOf(note(left))).toBe('LIMIT_EXCEEDED');
  expect(await quotasOf(left)).toMatchObject([{ used: { messages: 2 }, usedUp: true }]);
});

test('an ack that is refused for its outputs keeps its lease and is not charged, and a reply always passes', async () => {
  const { asker, left } = await limited([onLeft({ messages: 2 })]);
  await note(left);
  await asker.send({ contract: ASK });
  const task = await left.take();
  const answer = { contract: SCORE, replyTo: task.message.id };

  await expect(left.finish(task, answer, ...notes(2))).rejects.toMatchObject({
    retryable: true,
    details: { output: 2, retryAfterMs: expect.any(Number) },
  });

  await note(left);
  await reply(left, task);
  expect(await quotasOf(left)).toMatchObject([{ used: { messages: 2 } }]);
});

test('an ack with more outputs than a whole window allows is refused for good', async () => {
  const { asker, left } = await limited([onLeft({ messages: 2 })]);
  await asker.send({ contract: ASK });
  const task = await left.take();
  const answer = { contract: SCORE, replyTo: task.message.id };

  await expect(left.finish(task, ...notes(3), answer)).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    retryable: false,
  });

  expect(await left.finish(task, answer, ...notes(2))).toHaveLength(3);
});

test('a team that has spent its cap sends nothing but replies and gets no work, until the cap is raised', async () => {
  const cap = { name: 'spend', team: 'risk', cost: 1, per: '1d' };
  const { admin, asker, left, right } = await limited([cap]);
  for (const _ of [1, 2]) await asker.send({ contract: ASK });
  const task = await left.take();
  const id = randomUUID();

  for (const _ of [1, 2]) await spend(left, task.lease, { cost: 0.75, tokens: 5 }, id);
  await note(right);
  await spend(left, task.lease, { cost: 0.5 });

  await expect(note(right)).rejects.toMatchObject({ details: { limit: 'cost', max: 1 } });
  await reply(left, task);
  expect(await left.claim()).toEqual([]);
  const waiting = left.take();
  await admin.apply({ quotas: [{ ...cap, cost: 2 }] });
  expect((await waiting).attempt).toBe(1);
  expect(await quotasOf(right)).toEqual([
    { name: 'spend', used: { messages: 1, tokens: 5, cost: 1.25 }, usedUp: false },
  ]);
});

test('a claim that waits gets its work when the window of a cap ends', async () => {
  const { asker, left } = await limited([onLeft({ tokens: 1, per: '300ms' })]);
  for (const _ of [1, 2]) await asker.send({ contract: ASK });
  await spend(left, (await left.take()).lease, { tokens: 1 });

  expect((await left.take()).attempt).toBe(1);
});

test('a team can add quotas of its own, and cannot change, take over or retire one that was set on it', async () => {
  const imposed = { name: 'imposed', team: 'risk', messages: 1, per: '1h' };
  const { lead, left, admin } = await limited([imposed]);
  const own = { ...imposed, name: 'own', owner: 'risk', messages: 100 };

  for (const change of [{ messages: 9 }, { owner: 'risk' }, { retired: true }, { per: '1s' }])
    expect(await codeOf(lead.apply({ quotas: [{ ...imposed, ...change }] }))).toBe('FORBIDDEN');
  expect(await codeOf(lead.apply({ quotas: [{ ...own, team: 'intake' }] }))).toBe('MANIFEST_INVALID');
  await lead.apply({ quotas: [imposed, own] });

  expect([await codeOf(note(left)), await codeOf(note(left))]).toEqual(['ok', 'LIMIT_EXCEEDED']);
  await admin.apply({ quotas: [{ name: 'imposed', retired: true }] });
  await note(left);
});

test('each caller sees only the quotas that concern it', async () => {
  const cast = await limited([onLeft({ messages: 1 }), { name: 'all', team: 'risk', tokens: 1, per: '1h' }]);
  const seenBy = async (client: RawClient) => (await quotasOf(client)).map(({ name }: any) => name).join();

  const seen = await Promise.all([cast.admin, cast.lead, cast.left, cast.right, cast.asker, cast.other].map(seenBy));

  expect(seen).toEqual(['all,cap', 'all,cap', 'all,cap', 'all', '', '']);
});

test('a quota that could limit nobody is refused, with the place of the fault', async () => {
  const { admin } = await limited([]);
  const quotas = [
    onLeft({ name: 'a', team: 'risk', messages: 1 }),
    onLeft({ name: 'b' }),
    onLeft({ name: 'c', agent: 'lfet', messages: 1 }),
    { name: 'd', team: 'rsik', messages: 1, per: '1h' },
    { name: 'e', team: 'risk', messages: 1 },
  ];

  const { details } = await admin.apply({ quotas }).catch((error) => error);

  const paths = ['0', '1', '2/agent', '3/team', '4/per'].map((path) => `/quotas/${path}`);
  expect(details.issues.map(({ path }: any) => path)).toEqual(paths);
});

test('an agent with no quota costs the database nothing for the quotas of others', async () => {
  const hub = await runHub();
  const { asker, left } = await limited([onLeft({ messages: 9 })], hub);
  await note(asker);
  const statements: string[] = [];
  using _ = interceptStatements(hub.log.database, (execute, text, parameters) => {
    if (text.includes('quota_windows')) statements.push(text);
    return execute(text, parameters);
  });

  await note(asker);
  expect(statements).toEqual([]);
  await note(left);
  expect(statements).toHaveLength(2);
});

testOnPostgres("a team's limit holds exactly while two hubs race", async () => {
  const first = await runHub();
  const second = await runPeer(first);
  const { left, right, admin } = await limited([{ name: 'rate', team: 'risk', messages: 50, per: '1h' }], first);
  const senders = [left, right, via(second, left), via(second, right)];

  const codes = await Promise.all(
    [...senders, ...senders].map(async (sender) => {
      const own: string[] = [];
      for (const _ of notes(15)) own.push(await codeOf(note(sender)));
      return own;
    }),
  );

  expect(codes.flat().toSorted()).toEqual([...Array(70).fill('LIMIT_EXCEEDED'), ...Array(50).fill('ok')]);
  expect(await admin.events('types: ["message.published"], first: 200')).toHaveLength(50);
});
