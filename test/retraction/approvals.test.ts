import { expect, test } from 'vitest';
import { begin, end } from '../effects/payments.js';
import { until } from '../harness/until.js';
import { approve, rule } from '../policy/insurer.js';
import type { RawClient } from '../protocol/raw-client.js';
import { codeOf } from '../protocol/scene.js';
import { inboxOf, read, write } from '../records/library.js';
import { ANSWER, ASK, chain, clear, FACT, PAY, reason, retract, VIEW } from './chain.js';

const approvalOf = async (admin: RawClient, id: string) =>
  (await admin.ask(`{ approval(id: "${id}") { state } }`)).state;

test("a message's unused approval is void, granted or not, and is asked for again after a clearing", async () => {
  const { admin, source, analyst, payer } = await chain();
  await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'pay' })] });
  const fact = await source.send({ contract: FACT });
  const [granted, pending] = await analyst.finish(await analyst.take(), { contract: PAY }, { contract: PAY });
  await approve(admin, granted!);

  await retract(source, fact);
  expect([
    await approvalOf(admin, granted!),
    await approvalOf(admin, pending!),
    await inboxOf(admin, 'APPROVAL'),
  ]).toEqual(['VOID', 'VOID', []]);
  await clear(admin, fact);

  expect(await payer.claim()).toEqual([]);
  expect(await inboxOf(admin, 'APPROVAL', 'subject agent')).toEqual(
    expect.arrayContaining([granted, pending].map((subject) => ({ subject, agent: 'analyst' }))),
  );
  await approve(admin, granted!);
  expect((await payer.claim()).map(({ message }) => message.id)).toEqual([granted]);
});

test("an effect's approval is void unless the effect has begun", async () => {
  const { admin, source, analyst } = await chain();
  await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'fact', effect: '*' })] });
  const fact = await source.send({ contract: FACT, parents: [await source.send({ contract: VIEW })] });
  const { lease, message } = await analyst.take();
  const approved = async (name: string) => {
    const { details } = await begin(analyst, lease, { name }).catch((error) => error);
    await approve(admin, details.approval);
    return details.approval;
  };
  const [used, unused] = [await approved('used'), await approved('unused')];
  await end(analyst, lease, (await begin(analyst, lease, { name: 'used' })).key);

  await retract(source, JSON.parse(message.header).parents[0]);

  expect([await approvalOf(admin, used), await approvalOf(admin, unused)]).toEqual(['APPROVED', 'VOID']);
  await clear(admin, fact);
  expect(await codeOf(begin(analyst, lease, { name: 'unused' }))).toBe('APPROVAL_PENDING');
});

test("an effect's approval is void once a record that its handler read is superseded", async () => {
  const { admin, source, analyst } = await chain();
  await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'fact', effect: '*' })] });
  await write(source, 'rate', 1, { readers: { teams: ['risk'] } });
  await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  await read(analyst, { name: 'rate', lease });
  const { details } = await begin(analyst, lease).catch((error) => error);
  await approve(admin, details.approval);

  await write(source, 'rate', 2, { expect: 1, supersedes: reason });

  await until(async () => expect(await approvalOf(admin, details.approval)).toBe('VOID'));
});

test("a sound message keeps its approval, and its other readers, when one reader's reply is retracted", async () => {
  const { admin, manifest, source, analyst, payer } = await chain();
  await admin.apply({
    agents: [{ ...manifest.agents.find(({ name }) => name === 'payer'), reads: [FACT, PAY] }],
    policies: [rule('all', 'true', 'approve', { contract: 'fact' })],
  });
  const fact = await source.send({ contract: FACT });
  await approve(admin, fact);
  const task = await analyst.send({ contract: ASK, parents: [fact] }, (await analyst.take()).lease);
  const [reply] = await source.finish(await source.take(), { contract: ANSWER, replyTo: task });

  await retract(source, reply!);

  expect([await approvalOf(admin, fact), (await payer.claim()).length]).toEqual(['APPROVED', 1]);
});

test('nobody is asked again about a task that has ended meanwhile', async () => {
  const { admin, source, analyst } = await chain();
  await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'ask' })] });
  const task = await analyst.send({ contract: ASK });
  await approve(admin, task);
  const { lease } = await source.take();
  await retract(analyst, task);
  await source.nack(lease, 'It cannot be done.', false);

  await clear(admin, task);

  expect(await inboxOf(admin, 'APPROVAL')).toEqual([]);
});
