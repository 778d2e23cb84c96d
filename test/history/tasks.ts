import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import type { Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { enter } from '../protocol/scene.js';
import { ASK, deskEntries, JOB, reply } from '../tasks/desk.js';

/** Tasks, budgets, and a person stepping in. All erasable text says "marker". */
export async function taskHistory(spine: Spine) {
  const { admin, boss, asker, left, right } = await enter(
    spine,
    deskEntries(
      { escalate: { agent: 'right', team: 'risk' }, conditions: { any: 'true' } },
      { budget: { tokens: 10 } },
    ),
  );
  const reason = 'marker';
  const root = await boss.send({ contract: JOB, key: 'marker' });
  const { lease } = await asker.take();
  const ask = () => asker.send({ contract: ASK, parents: [root], objective: 'marker', priority: 2 }, lease);

  const answered = await ask();
  const task = await left.take();
  const question = randomUUID();
  await left.mutate('progress', { lease: task.lease, id: randomUUID(), text: 'marker' });
  await left.mutate('ask', { lease: task.lease, id: question, text: 'marker' });
  await asker.mutate('answer', { task: answered, question, id: randomUUID(), text: 'marker' });
  await reply(left, task);

  const escalated = await ask();
  for (const holder of [left, right]) await holder.mutate('decline', { lease: (await holder.take()).lease, reason });
  await admin.mutate('reassign', { id: escalated, to: 'left', reason });
  await admin.mutate('cancel', { id: escalated, reason });

  await admin.apply({ contracts: [{ name: 'ask', version: 1, owner: 'intake', lease: '10m' }] });
  await ask();
  await left.mutate('decline', { lease: (await left.take()).lease, reason });

  const open = await ask();
  await asker.mutate('usage', { lease, id: randomUUID(), tokens: 10, cost: 0.25, sources: ['marker'] }, '{ tokens }');
  for (const paused of [{ agent: 'left' }, { run: root }]) {
    for (const field of ['pause', 'resume', 'pause']) await admin.mutate(field, { ...paused, reason });
  }
  const holdsOf = async (id: string) => (await admin.message(id, 'deliveries { holds }')).deliveries;
  await until(async () =>
    expect([await holdsOf(root), await holdsOf(open)].flat()).toEqual(Array(2).fill({ holds: ['pause'] })),
  );
}
