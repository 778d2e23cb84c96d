import { readFileSync } from 'node:fs';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { model } from '#hub';
import { rebuild } from '#log';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { exportOf, terminalAt, trustIn } from '../audit/desk.js';
import { freshSpine } from '../harness/spine.js';
import { effectHistory } from '../history/effects.js';
import { erasureHistory } from '../history/erasure.js';
import { peopleHistory } from '../history/people.js';
import { policyHistory } from '../history/policy.js';
import { recordHistory } from '../history/records.js';
import { taskHistory } from '../history/tasks.js';
import { waitHistory } from '../history/waits.js';
import { hubWithProvider } from '../people/provider.js';
import { contract, enter } from '../protocol/scene.js';
import { erase, eraseText, tablesWith } from './officer.js';

const ABOUT_NO_MESSAGE = [
  'agent.paused',
  'agent.resumed',
  'record.part-uploaded',
  'record.shared',
  'memory.confirmed',
  'memory.rejected',
];

test('after erasure, a resend and a rebuild, no table has the marker, and the export verifies', async () => {
  const spine = await freshSpine(await hubWithProvider());
  const { database } = spine.hub.log;
  const terminal = terminalAt(spine.hub.url, spine.adminKey);
  for (const part of [
    taskHistory,
    waitHistory,
    policyHistory,
    effectHistory,
    recordHistory,
    peopleHistory,
    erasureHistory,
  ])
    await part(spine);
  const { admin, writer } = await enter(spine, {
    contracts: [contract('letter@1')],
    agents: { writer: { sends: ['letter@1'] } },
  });
  const letter = writer.compose({ contract: 'letter@1', key: 'marker-7', payload: { name: 'marker' } });
  await writer.publish([letter]);
  expect((await tablesWith(database, 'marker')).sort()).toEqual(['bodies', 'record_index']);
  // That run has one erased message already, with its sources and its lock.
  await terminal.json('why', 'marker 1', '--out', 'run.jsonl');
  const bundle = verdictOn(readFileSync(terminal.path('run.jsonl'), 'utf8'), await trustIn(spine.admin));
  expect(bundle).toMatchObject({ verified: true, scope: 'bundle', bodies: { erased: 3, missing: 0 } });

  expect(await terminal.json('erase', '--business-key', 'marker-7', '--reason', 'Ticket 12')).toMatchObject({
    messages: 1,
  });
  const published = await admin.events('types: ["message.published"], first: 1000');
  const [first, ...roots] = published.filter(({ data }) => data.hop === 1).map(({ data }) => data.id);
  expect(await terminal.run('erase', first, '--run', '--reason', 'Ticket 12')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Erased the whole run of ${first}.`),
  });
  expect((await terminal.run('message', first)).stdout).toContain('Its payload was erased.');
  for (const id of roots) await erase(admin, { id, run: true });
  const [person] = await admin.events('types: ["person.recognised"]');
  await eraseText(admin, { person: person!.data.name });
  await eraseText(admin, { record: 'marker outside any run' });
  const [request] = await admin.events('types: ["erasure.requested"]');
  for (const { position } of [request!, ...(await admin.events(`types: ${JSON.stringify(ABOUT_NO_MESSAGE)}`))])
    await eraseText(admin, { event: position });

  expect(await writer.publish([letter])).toMatchObject([{ duplicate: true }]);
  const projections = () => Promise.all(model.tables.map((table) => database.rows(table.selectAll(spine.namespace))));
  const live = await projections();
  expect(await tablesWith(database, 'marker')).toEqual([]);
  for (const derived of [
    'business_keys',
    'run_sources',
    'lock_claims',
    'lines',
    'retained_messages',
    'record_index',
    'loose_parts',
  ])
    expect([derived, await database.rows(sql`SELECT * FROM ${sql.table(derived)}`)]).toEqual([derived, []]);
  await rebuild(database, model);
  expect(await projections()).toEqual(live);
  expect(await tablesWith(database, 'marker')).toEqual([]);

  const file = await exportOf(terminal);
  const verdict = verdictOn(file, await trustIn(spine.admin));
  expect(file).not.toContain('marker');
  expect(verdict).toMatchObject({ verified: true, bodies: { missing: 0 } });
  expect(verdict.bodies.erased).toBeGreaterThan(published.length);
  expect((await terminal.run('erase', '--run', '--reason', 'Ticket 12')).code).toBe(2);
});
