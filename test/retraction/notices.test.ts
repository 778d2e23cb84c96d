import { expect, test } from 'vitest';
import { alerts } from '../../libs/inbox/alerts.js';
import { sharedHub } from '../harness/hub.js';
import type { RawClient } from '../protocol/raw-client.js';
import { read, write } from '../records/library.js';
import { ANSWER, ASK, chain, FACT, retract } from './chain.js';

test('the agents that consumed it are told until they dismiss that, and their teams are alerted', async () => {
  const { log } = await sharedHub();
  const { namespace, source, analyst, payer } = await chain();
  const fact = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  const task = await analyst.send({ contract: ASK, parents: [fact] }, lease);
  const [answer] = await source.finish(await source.take(), { contract: ANSWER, replyTo: task });
  const record = await write(analyst, 'summary', 1, { lease, readers: { agents: ['payer'] } });
  await read(payer, { name: 'summary' });
  const noticesOf = (client: RawClient, waitMs = 0) =>
    client.ask(`{ notices(waitMs: ${waitMs}) { position id standing } }`);
  const waiting = noticesOf(payer, 50_000);

  await retract(source, fact);

  expect(await waiting).toMatchObject([{ id: record.id, standing: 'SUSPECT' }]);
  expect(await noticesOf(source)).toMatchObject([{ id: task }]);
  const [first, second] = await noticesOf(analyst);
  expect([first, second]).toMatchObject([
    { id: fact, standing: 'RETRACTED' },
    { id: answer, standing: 'SUSPECT' },
  ]);
  await payer.mutate('dismissNotices', { positions: [second.position] });
  await analyst.mutate('dismissNotices', { positions: [first.position] });
  expect(await noticesOf(analyst)).toEqual([second]);
  const raised = await log.database.rows(alerts.selectAll(namespace));
  expect(raised.map(({ kind, subject, teams }) => [kind, subject, teams])).toEqual(
    expect.arrayContaining(
      [
        [fact, 'risk'],
        [task, 'data'],
        [answer, 'risk'],
        [record.id, 'finance'],
      ].map(([subject, team]) => ['CONSUMED_SUSPECT', subject, [team]]),
    ),
  );
});
