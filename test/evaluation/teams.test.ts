import { expect, test } from 'vitest';
import type { RawClient } from '../protocol/raw-client.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { ASK, desk, JOB, reply, SCORE } from '../tasks/desk.js';
import { ALL_TIME, watershed } from './ask.js';

const TRAFFIC = '{ messages deadLetters retried failureRate }';
const TEAMS = `query ($from: DateTime!, $to: DateTime!) {
  teams(from: $from, to: $to) {
    pairs { senderTeam readerTeam contracts unused { sender reader contract } traffic ${TRAFFIC} }
    inside ${TRAFFIC} across ${TRAFFIC} unowned { sender reader contract owner reason }
  }
}`;

const teams = (client: RawClient, period = ALL_TIME) => client.ask(TEAMS, period);
const nack = async (reader: RawClient, retry?: boolean) => reader.nack((await reader.take()).lease, 'No.', retry);
const traffic = (messages: number, deadLetters: number, retried: number, failureRate: number | null) => ({
  messages,
  deadLetters,
  retried,
  failureRate,
});

test('each pair of teams has its contracts, unused seams and failures, and a delivery fails once', async () => {
  const { admin, boss, asker, left } = await desk();
  for (let n = 0; n < 4; n++) await boss.send({ contract: JOB });
  await nack(asker, false);
  await admin.mutate('redrive', { ids: [(await admin.deadLetters())[0].id] });
  await asker.send({ contract: ASK });
  await nack(left);
  await nack(left);
  await reply(left, await left.take());

  expect(await teams(admin)).toMatchObject({
    pairs: [
      { senderTeam: 'intake', readerTeam: 'intake', contracts: [JOB], unused: [], traffic: traffic(4, 1, 0, 0.25) },
      {
        senderTeam: 'intake',
        readerTeam: 'risk',
        contracts: [ASK],
        unused: [{ sender: 'asker', reader: 'right', contract: ASK }],
        traffic: traffic(1, 0, 1, 1),
      },
      {
        senderTeam: 'risk',
        readerTeam: 'intake',
        contracts: [SCORE],
        unused: [{ sender: 'right', reader: 'asker', contract: SCORE }],
        traffic: traffic(1, 0, 0, 0),
      },
      { senderTeam: 'risk', readerTeam: 'risk', contracts: [], traffic: traffic(0, 0, 0, null) },
    ],
    inside: traffic(4, 1, 0, 0.25),
    across: traffic(2, 0, 1, 0.5),
  });
  const later = await teams(admin, { ...ALL_TIME, from: await watershed(admin) });
  expect(later.pairs[0]).toMatchObject({ contracts: [], unused: [{ sender: 'boss', reader: 'asker', contract: JOB }] });
  expect(await codeOf(teams(admin, { from: ALL_TIME.to, to: ALL_TIME.from }))).toBe('BAD_REQUEST');
});

test("a task's failure stays with the team that failed, and one that nobody holds is in neither total", async () => {
  const { admin, asker, near, far } = await scene({
    contracts: [contract(ASK, { reply: SCORE }), contract(SCORE)],
    agents: { asker: { sends: [ASK] }, near: { reads: [ASK] }, far: { team: 'risk', reads: [ASK] } },
  });
  await asker.send({ contract: ASK });
  await nack(near);
  await far.take();
  await asker.send({ contract: ASK });

  const { pairs, inside, across } = await teams(admin);

  expect([inside, across]).toEqual([traffic(1, 0, 1, 1), traffic(1, 0, 0, 0)]);
  expect(pairs[0]).toMatchObject({ senderTeam: 'intake', readerTeam: null, traffic: traffic(1, 0, 0, 0) });
});

test("a seam lacks an owner until somebody is assigned to its contract's team", async () => {
  const [OLD, NEW] = ['old@1', 'new@1'];
  const { admin } = await scene({
    contracts: [contract(OLD, { owner: 'legacy' }), contract(NEW)],
    agents: { a: { sends: [OLD, NEW] }, b: { team: 'risk', reads: [OLD, NEW] } },
    operators: { everywhere: { roles: ['responder'] } },
  });
  const unowned = async (manifest: object) => (await admin.apply(manifest), (await teams(admin)).unowned);
  const unattended = { sender: 'a', reader: 'b', contract: NEW, owner: 'intake', reason: 'UNATTENDED' };
  const abandoned = { sender: 'a', reader: 'b', contract: OLD, owner: 'legacy', reason: 'ABANDONED' };

  expect(await unowned({})).toEqual([unattended, abandoned]);
  expect(await unowned({ operators: [{ name: 'ann', roles: ['admin'], teams: ['intake'] }] })).toEqual([abandoned]);
  expect(await unowned({ groups: [{ name: 'keepers', roles: ['responder'], teams: ['legacy'] }] })).toEqual([]);
  expect(await unowned({ groups: [{ name: 'keepers', retired: true }] })).toEqual([abandoned]);
});

test("a team's operator sees the seams with a side in that team", async () => {
  const { boss, risk } = await scene({
    contracts: [contract(JOB), contract('idle@1')],
    agents: { boss: { sends: [JOB, 'idle@1'] }, near: { reads: [JOB, 'idle@1'] }, far: { team: 'risk', reads: [JOB] } },
    operators: { risk: { roles: ['architect'], teams: ['risk'] } },
  });
  await boss.send({ contract: JOB });

  expect(await teams(risk)).toMatchObject({
    pairs: [{ senderTeam: 'intake', readerTeam: 'risk', unused: [] }],
    inside: { messages: 0 },
    across: { messages: 1 },
    unowned: [{ reader: 'far' }],
  });
});
