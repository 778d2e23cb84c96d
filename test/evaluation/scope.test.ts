import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { sharedHub } from '../harness/hub.js';
import { rowsRead } from '../harness/statements.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from '../protocol/scene.js';
import { ALL_TIME, evaluate, faults, lineOf, watershed } from './ask.js';

test('two runs of a task differ in what appeared, vanished and changed in amount', async () => {
  const { admin, intake, extractor, scorer } = await pipeline();
  const against = await intake.send({ contract: RAW });
  await extractor.nack((await extractor.take()).lease, 'Busy.');
  await extractor.finish(await extractor.take(), { contract: EXTRACTED });
  await scorer.finish(await scorer.take());
  const run = await intake.send({ contract: RAW });
  const [rejected] = await extractor.finish(await extractor.take(), { contract: EXTRACTED }, { contract: EXTRACTED });
  await scorer.nack((await scorer.take()).lease, 'Wrong.', false);

  const { changes } = await evaluate(admin, { run, against });

  expect(changes.map(lineOf)).toEqual([
    'RETRIES extractor: intake > extractor claims.raw@1 NACK = 1 to 0',
    'DEAD_LETTERS scorer: extractor > scorer claims.extracted@1 REJECTED = 0 to 1',
    'HANDOFFS extractor: extractor > scorer claims.extracted@1 = 1 to 2',
  ]);
  expect(changes.map(({ example }: any) => example)).toEqual([against, rejected, rejected]);
  expect(await evaluate(admin, { run, against: run })).toMatchObject({ changes: [] });
  await expect(evaluate(admin, { run, against: await extractor.send({ contract: EXTRACTED }) })).rejects.toThrow(
    'One starts with claims.raw@1, and the other with claims.extracted@1.',
  );
});

test('it takes a run or a whole period', async () => {
  const { admin, intake } = await pipeline();
  const run = await intake.send({ contract: RAW });
  const { from, to } = ALL_TIME;

  for (const scope of [{}, { from }, { run, to }, { against: run }, { against: run, from, to }, { from: to, to: from }])
    expect(await codeOf(evaluate(admin, scope))).toBe('BAD_REQUEST');
  expect(await codeOf(evaluate(admin, { run: 'nothing\0' }))).toBe('NOT_FOUND');
});

test("a team's operator gets the findings on that team's seams, and no others", async () => {
  const { intake, left, right, risk } = await scene({
    contracts: [contract(RAW)],
    agents: { intake: { sends: [RAW] }, left: { team: 'risk', reads: [RAW] }, right: { reads: [RAW] } },
    operators: { risk: { roles: ['architect'], teams: ['risk'] } },
  });
  const run = await intake.send({ contract: RAW });
  for (const reader of [left, right]) {
    await reader.nack((await reader.take()).lease, 'Busy.');
    await codeOf(reader.send({ contract: RAW }));
  }
  const unseen = await intake.send({ contract: RAW, to: 'right' });

  const retry = 'RETRIES left: intake > left claims.raw@1 NACK = 1';
  expect(await faults(risk, { run })).toEqual([retry]);
  expect((await evaluate(risk, ALL_TIME)).findings.map(lineOf)).toEqual([
    retry,
    'REFUSALS left: left > null claims.raw@1 FORBIDDEN = 1',
    'HANDOFFS intake: intake > left claims.raw@1 = 1',
  ]);
  expect(await codeOf(evaluate(risk, { run: unseen }))).toBe('NOT_FOUND');
  expect(await codeOf(evaluate(risk, { run, against: unseen }))).toBe('NOT_FOUND');
});

test('the work for a run or a period does not grow with other traffic, and pages lose nothing', async () => {
  const { database } = (await sharedHub()).log;
  const { namespace, admin, intake, extractor } = await pipeline();
  const flood = async () => {
    for (let n = 0; n < 5; n++)
      await intake.publish(Array.from({ length: 128 }, () => intake.compose({ contract: RAW })));
  };
  await flood();
  const from = await watershed(admin);
  const run = await extractor.send({ contract: EXTRACTED });
  const to = await watershed(admin);
  await flood();
  await database.rows(sql`ANALYZE`);
  const teams = 'query ($from: DateTime!, $to: DateTime!) { teams(from: $from, to: $to) { across { messages } } }';

  for (const scope of [{ run }, { from, to }]) {
    expect(await evaluate(admin, scope)).toMatchObject({ findings: [{ amount: 1, example: run }] });
    expect(await rowsRead(database, namespace, () => evaluate(admin, scope))).toBeLessThan(300);
  }
  expect(await admin.ask(teams, { from, to })).toEqual({ across: { messages: 1 } });
  expect(await rowsRead(database, namespace, () => admin.ask(teams, { from, to }))).toBeLessThan(300);
  expect((await evaluate(admin, ALL_TIME)).totals).toContainEqual({ check: 'HANDOFFS', amount: 1281 });
});
