import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { until } from '../harness/until.js';
import { approve, CLAIM, insurer, LARGE, PAYOUT, rule } from '../policy/insurer.js';
import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from '../protocol/scene.js';
import { ASK, desk, endOf, JOB, reply } from '../tasks/desk.js';
import { ALL_TIME, evaluate, faults, lineOf, watershed } from './ask.js';

const reason = 'Because.';
const nack = async (reader: RawClient, retry?: boolean) => reader.nack((await reader.take()).lease, reason, retry);
const judge = (by: RawClient, id: string, verdict: string) =>
  by.ask(`mutation ($id: ID!) { judge(id: $id, ${verdict}, reason: "Checked.") }`, { id });
const write = (by: RawClient, name: string, lease?: string) =>
  by.ask('mutation ($write: RecordWrite!, $lease: ID) { writeRecord(write: $write, lease: $lease) { id } }', {
    write: { id: randomUUID(), name, expect: 0, purpose: 'Context.', value: '{}', readers: { teams: ['intake'] } },
    lease,
  });

test('a clean run has its handoffs and nothing else, by the id of any of its messages', async () => {
  const { admin, intake, extractor, scorer } = await pipeline();
  const run = await intake.send({ contract: RAW });
  const [last] = await extractor.finish(await extractor.take(), { contract: EXTRACTED });
  await scorer.finish(await scorer.take());
  await intake.send({ contract: RAW });

  const found = await evaluate(admin, { run: last });

  expect(found).toMatchObject({ run, against: null, changes: null, findings: [{ example: last }, { example: run }] });
  expect(found.findings.map(lineOf)).toEqual([
    'HANDOFFS extractor: extractor > scorer claims.extracted@1 = 1',
    'HANDOFFS intake: intake > extractor claims.raw@1 = 1',
  ]);
  expect(found.totals.filter(({ amount }: any) => amount > 0)).toEqual([{ check: 'HANDOFFS', amount: 2 }]);
});

test('retries and dead letters are laid to the reader, and stay after a redrive and an erasure', async () => {
  const { admin, intake, extractor } = await pipeline({ retry: { attempts: 3, backoff: '0ms' } });
  const run = await intake.send({ contract: RAW });
  for (let attempt = 0; attempt < 3; attempt++) await nack(extractor);
  await admin.mutate('redrive', { ids: [(await admin.deadLetters())[0].id] });
  const before = await evaluate(admin, { run });

  await admin.mutate('erase', { id: run, reason }, '{ request }');

  expect(await admin.deadLetters()).toMatchObject([{ reason: 'ERASED' }]);
  expect(await evaluate(admin, { run })).toEqual(before);
  expect(await faults(admin, { run })).toEqual([
    'RETRIES extractor: intake > extractor claims.raw@1 NACK = 2',
    'DEAD_LETTERS extractor: intake > extractor claims.raw@1 ATTEMPTS_EXHAUSTED = 1',
  ]);
});

test('a lease that runs out is a timeout, and a retry unless it was the last', async () => {
  const { admin, intake, extractor } = await pipeline({ lease: '1s', retry: { attempts: 2, backoff: '0ms' } });
  const run = await intake.send({ contract: RAW });
  await extractor.take();
  await extractor.take();
  await until(async () => expect(await admin.deadLetters()).toHaveLength(1));

  expect(await faults(admin, { run })).toEqual([
    'RETRIES extractor: intake > extractor claims.raw@1 LEASE_EXPIRED = 1',
    'TIMEOUTS extractor: intake > extractor claims.raw@1 LEASE_EXPIRED = 2',
    'DEAD_LETTERS extractor: intake > extractor claims.raw@1 ATTEMPTS_EXHAUSTED = 1',
  ]);
});

test('a missed deadline is laid to the agent that was asked, and to none where none could act', async () => {
  const { admin, asker } = await desk();
  const miss = async (more: Members) => endOf(asker, await asker.send({ contract: ASK, deadlineMs: 200, ...more }));
  await Promise.all([miss({ to: 'left' }), miss({})]);
  await admin.mutate('pause', { agent: 'asker', reason });
  await miss({ to: 'right' });

  const timeouts = (await faults(admin, ALL_TIME)).filter((line) => line.startsWith('TIMEOUTS'));

  expect(timeouts).toEqual([
    'TIMEOUTS null: asker > null ask@1 DEADLINE_PASSED = 1',
    'TIMEOUTS null: asker > right ask@1 DEADLINE_PASSED = 1',
    'TIMEOUTS left: asker > left ask@1 DEADLINE_PASSED = 1',
  ]);
});

test('a loop repeats handoffs until its budget ends, and a fan-out repeats none', async () => {
  const [PING, PONG] = ['ping@1', 'pong@1'];
  const { admin, a, b } = await scene({
    contracts: [contract(PING, { budget: { hops: 4 } }), contract(PONG)],
    agents: { a: { sends: [PING], reads: [PONG] }, b: { sends: [PONG], reads: [PING] } },
  });
  const run = await a.send({ contract: PING });
  await b.finish(await b.take(), { contract: PONG }, { contract: PONG });
  await a.finish(await a.take());
  expect(await faults(admin, { run })).toEqual([]);

  const from = await watershed(admin);
  await a.finish(await a.take(), { contract: PING });
  await b.finish(await b.take(), { contract: PONG });
  expect(await codeOf(a.finish(await a.take(), { contract: PING }))).toBe('BUDGET_EXCEEDED');

  const repeats = ['REPEATS a: a > b ping@1 = 1', 'REPEATS b: b > a pong@1 = 1'];
  expect(await faults(admin, { run })).toEqual([...repeats, 'REFUSALS a: a > null ping@1 RUN_EXHAUSTED:hops = 1']);
  // What they repeat came before this period.
  expect(await faults(admin, { ...ALL_TIME, from })).toEqual([
    ...repeats,
    'REFUSALS a: a > null ping@1 BUDGET_EXCEEDED = 1',
  ]);
});

test('a reference is unread unless the attempt that was acked read it', async () => {
  const { admin, intake, extractor } = await pipeline();
  await write(intake, 'file');
  const page = { uri: 'https://example.com/a', digest: `sha256:${'0'.repeat(64)}` };
  const references = { file: { record: 'file' }, page, other: { record: 'file' } };
  const run = await intake.send({ contract: RAW, body: JSON.stringify({ payload: {}, references }) });
  const read = (lease: string, reference: string) => extractor.mutate('readRecord', { lease, reference }, '{ id }');

  const first = await extractor.take();
  await read(first.lease, 'other');
  await extractor.release([first.lease]);
  const second = await extractor.take();
  await read(second.lease, 'file');
  await read(second.lease, 'file');
  await extractor.mutate('reportRead', { lease: second.lease, reference: 'page', ...page });
  expect(await faults(admin, { run })).toEqual([]);
  await extractor.finish(second);

  expect(await faults(admin, { run })).toEqual(['UNREAD extractor: intake > extractor claims.raw@1 = 1']);
});

test("a reply is unverified until its outcome has passed, and each evaluator's last verdict counts", async () => {
  const { admin, asker, left } = await desk();
  const run = await asker.send({ contract: ASK });
  const answer = await reply(left, await left.take());
  const after = async (by: RawClient, verdict: string) => (await judge(by, answer, verdict), faults(admin, { run }));

  expect(await faults(admin, { run })).toEqual(['UNVERIFIED left: left > asker score@1 NO_VERDICT = 1']);
  expect(await after(asker, 'process: PASS')).toEqual(['UNVERIFIED left: left > asker score@1 NO_OUTCOME = 1']);
  expect(await after(admin, 'outcome: FAIL, safety: FAIL')).toEqual([
    'FAILED_VERDICTS left: left > asker score@1 OUTCOME+SAFETY = 1',
  ]);
  expect(await after(admin, 'outcome: PASS')).toEqual([]);
});

test('denied approvals and effects belong to their run, and a refused message only to its period', async () => {
  const policies = [
    LARGE,
    rule('never', 'payload.amountCents == 13', 'deny'),
    rule('no-mail', 'true', 'deny', { contract: 'claim', effect: 'mail' }),
  ];
  const { admin, intake, decider } = await insurer(policies);
  const run = await intake.send({ contract: CLAIM });
  const claim = await decider.take();
  const begin = (name: string, more: Members = {}) =>
    decider.mutate('beginEffect', { lease: claim.lease, name, ...more }, '{ key }').catch((refusal) => refusal);
  const payout = (amountCents: number) => decider.finish(claim, { contract: PAYOUT, payload: { amountCents } });
  const deny = (id: string) => admin.mutate('deny', { id, reason }, '{ state }');

  await begin('mail');
  await deny((await begin('wire', { class: 'write' })).details.approval);
  expect(await begin('wire', { class: 'write' })).toMatchObject({ code: 'POLICY_DENIED' });
  await codeOf(payout(13));
  await deny((await payout(900_000))[0]!);

  const inRun = [
    'DEAD_LETTERS decider: decider > payer payout@1 DENIED = 1',
    'REFUSALS decider: decider > payer payout@1 APPROVAL_DENIED = 1',
    'REFUSALS decider: intake > decider claim@1 APPROVAL_DENIED = 1',
    'REFUSALS decider: intake > decider claim@1 EFFECT_DENIED:no-mail = 1',
  ];
  expect(await faults(admin, { run })).toEqual(inRun);
  expect(await faults(admin, ALL_TIME)).toEqual(
    inRun.toSpliced(1, 0, 'REFUSALS decider: decider > null payout@1 POLICY_DENIED:never = 1'),
  );
});

test('untrusted input is traced from where it enters to its effects, as the agents were declared then', async () => {
  const { admin, intake, decider, payer, manifest } = await insurer([], { intake: { untrusted: true } });
  const run = await intake.send({ contract: CLAIM });
  await decider.finish(await decider.take(), { contract: PAYOUT });
  const { lease } = await payer.take();
  const lookUp = () => payer.mutate('beginEffect', { lease, name: 'look up', idempotent: true }, '{ key }');
  await lookUp();
  await lookUp();
  await admin.apply({ agents: [{ ...manifest.agents[0], untrusted: false }] });

  expect(await faults(admin, { run })).toEqual([
    'UNTRUSTED decider: decider > payer payout@1 INHERITED = 1',
    'UNTRUSTED intake: intake > decider claim@1 ENTERED = 1',
    'UNTRUSTED_EFFECTS payer: decider > payer payout@1 READ = 1',
  ]);
});

test('an effect is untrusted where its handler got the mark from a record', async () => {
  const { admin, boss, crawler, worker } = await scene({
    contracts: [contract(JOB)],
    agents: { boss: { sends: [JOB] }, crawler: { untrusted: true }, worker: { reads: [JOB], allow: ['write'] } },
  });
  await write(crawler, 'page');
  const run = await boss.send({ contract: JOB });
  const { lease } = await worker.take();
  const begin = (name: string) => worker.mutate('beginEffect', { lease, name, class: 'write' }, '{ key }');

  await begin('before');
  await worker.mutate('readRecord', { lease, name: 'page' }, '{ id }');
  await approve(admin, await begin('after').catch(({ details }) => details.approval));
  await begin('after');

  expect(await faults(admin, { run })).toEqual(['UNTRUSTED_EFFECTS worker: boss > worker job@1 WRITE = 1']);
});

test('all that rests on a retracted message is laid to its author, until it is cleared', async () => {
  const { admin, intake, extractor } = await pipeline();
  const run = await intake.send({ contract: RAW });
  const [built] = await extractor.finish(await extractor.take(), { contract: EXTRACTED }, { contract: EXTRACTED });
  const retracted = 'SUSPECT intake: intake > extractor claims.raw@1 RETRACTED = 1';
  const inherited = 'SUSPECT intake: extractor > scorer claims.extracted@1 INHERITED';

  await intake.mutate('retract', { id: run, reason });
  expect(await faults(admin, { run })).toEqual([`${inherited} = 2`, retracted]);
  await admin.mutate('clear', { id: built, reason });
  expect(await faults(admin, { run })).toEqual([`${inherited} = 1`, retracted]);
  await admin.mutate('clear', { id: run, reason });
  expect(await faults(admin, { run })).toEqual([]);
});

test('tokens and cost add up exactly', async () => {
  const { admin, intake, extractor } = await pipeline();
  const run = await intake.send({ contract: RAW });
  const { lease } = await extractor.take();
  for (const cost of [0.1, 0.2]) {
    await extractor.mutate('usage', { lease, id: randomUUID(), tokens: 700, cost }, '{ tokens }');
  }

  expect(await faults(admin, { run })).toEqual([
    'TOKENS extractor: intake > extractor claims.raw@1 = 1400',
    'COST extractor: intake > extractor claims.raw@1 = 0.3',
  ]);
});
