import { describe, expect, test, vi } from 'vitest';
import { openDatabase } from '#database';
import { Retention } from '#erasure';
import { type HubSettings, model, rebuildProjections } from '#hub';
import { PartSweeper } from '#records';
import { connect } from '#sdk';
import { ENTRY_FORMAT } from '../../libs/log/event.js';
import { exportOf, lastingSettings, terminalAt } from '../audit/desk.js';
import { Terminal } from '../cli/terminal.js';
import { runSql } from '../harness/cluster.js';
import { runHub, scratchSettings } from '../harness/hub.js';
import { atEnd, bareDatabase, testOnPostgres } from '../harness/scratch.js';
import { projectionsIn } from '../history/projections.js';
import { contract, enter } from '../protocol/scene.js';
import { entriesIn, type Fixture, fixtureHubKeyPath, fixtureKey, readFixtures } from './fixture.js';
import { recordFixture } from './record.js';

if (process.env.SPINE_TEST_NEW_FIXTURE) await recordFixture(process.env.SPINE_TEST_NEW_FIXTURE);
const fixtures = readFixtures();

// A fixture ages, and these would rightly erase some of its bodies.
for (const { prototype } of [PartSweeper, Retention]) {
  const sweep = vi.spyOn(prototype, 'sweep').mockResolvedValue();
  atEnd(() => sweep.mockRestore());
}

test('there is a fixture of the present format, and one for every type of event', () => {
  const entries = fixtures
    .flatMap(({ exported }) => entriesIn(exported))
    .map((line) => JSON.parse(JSON.parse(line).entry));

  expect(new Set(entries.map(({ type }) => type))).toEqual(new Set(model.events.keys()));
  expect(entries.map(({ v }) => v)).toContain(ENTRY_FORMAT);
});

/** A hub on it gives the old answers and the old export, and takes new work. */
async function expectWhole({ namespace, question, answer, exported, checkpoint }: Fixture, settings: HubSettings) {
  const hub = await runHub({ ...settings, hubKeyPath: fixtureHubKeyPath() });
  const adminKey = fixtureKey(`${namespace}/admin`);
  expect(await connect({ url: hub.url, key: adminKey }).request(question)).toEqual(answer);

  const { writer, taker } = await enter(
    { hub, namespace, adminKey },
    { contracts: [contract('later@1')], agents: { writer: { sends: ['later@1'] }, taker: { reads: ['later@1'] } } },
  );
  const id = await writer.send({ contract: 'later@1' });
  expect((await taker.take()).message.id).toBe(id);

  const terminal = terminalAt(hub.url, adminKey);
  const now = entriesIn(await exportOf(terminal));
  expect(now.slice(0, Number(checkpoint.size))).toEqual(entriesIn(exported));
  expect(await terminal.run('audit', 'verify', 'log.jsonl', '--key', checkpoint.verifierKey)).toMatchObject({
    code: 0,
  });
}

describe.each(fixtures)('format $name', (fixture) => {
  test('its export verifies, and imports whole', async () => {
    const { settings, data, env } = await lastingSettings();
    const terminal = new Terminal(env);
    terminal.write('old.jsonl', fixture.exported);

    const imported = await terminal.run(
      'audit',
      'import',
      'old.jsonl',
      '--key',
      fixture.checkpoint.verifierKey,
      '--data',
      data,
    );

    expect(imported).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Imported ${fixture.checkpoint.size} events`),
    });
    await expectWhole(fixture, settings);
  });

  testOnPostgres('its dump migrates to the rows that a rebuild gives, and opens whole', async () => {
    const database = { url: (await bareDatabase())! };
    await runSql(database.url, fixture.dump);

    const opened = await openDatabase(database);
    atEnd(() => opened.close());
    const migrated = await projectionsIn(opened, fixture.namespace);
    await rebuildProjections({ database });

    expect(migrated.messages!.length).toBeGreaterThan(10);
    expect(await projectionsIn(opened, fixture.namespace)).toEqual(migrated);
    await expectWhole(fixture, await scratchSettings({ database }));
  });
});
