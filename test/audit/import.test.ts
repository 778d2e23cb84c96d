import { sql } from 'kysely';
import { beforeAll, expect, test } from 'vitest';
import { connect } from '#sdk';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { Terminal } from '../cli/terminal.js';
import { runHub, type RunningHub } from '../harness/hub.js';
import type { Spine } from '../harness/spine.js';
import { fullHistory } from '../history/index.js';
import { projectionsIn } from '../history/projections.js';
import { checkpointOf, exportOf, lastingSettings, terminalAt, trustIn } from './desk.js';

async function contentOf({ log: { database } }: RunningHub, namespace: string): Promise<string> {
  const stored = ['events', 'bodies'].map((table) =>
    database.rows(sql`SELECT * FROM ${sql.raw(table)} WHERE namespace = ${namespace} ORDER BY position`),
  );
  return JSON.stringify(await Promise.all([...stored, projectionsIn(database, namespace)]));
}

let spine: Spine;
beforeAll(async () => {
  spine = await fullHistory();
});

test('a log with every type of event moves to an empty database with the same rows and checkpoint, and only if it verifies', async () => {
  const { hub, admin, adminKey, namespace } = spine;
  const file = await exportOf(terminalAt(hub.url, adminKey));
  const checkpoint = await checkpointOf(admin);
  expect(verdictOn(file, await trustIn(admin)).findings).toEqual([]);
  const { settings, data, env } = await lastingSettings();
  const terminal = new Terminal(env);
  terminal.write('log.jsonl', file);
  terminal.write('cut.jsonl', file.slice(0, file.lastIndexOf('{"checkpoint"')));
  const load = (name: string) => terminal.run('audit', 'import', name, '--key', checkpoint.verifierKey, '--data', data);

  expect(await load('cut.jsonl')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/nothing was imported.*cut short/),
  });
  expect(await load('log.jsonl')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^(Importing.*\n)+$/),
    stdout: expect.stringContaining(`Imported ${checkpoint.size} events`),
  });
  expect(await load('log.jsonl')).toMatchObject({ code: 1, stderr: expect.stringContaining('already') });

  const moved = await runHub({ ...settings, hubKeyPath: hub.settings.hubKeyPath });
  const movedAdmin = connect({ url: moved.url, key: adminKey });
  expect(await checkpointOf(movedAdmin)).toEqual(checkpoint);
  expect((await contentOf(moved, namespace)) === (await contentOf(hub, namespace))).toBe(true);
  const { position } = await movedAdmin.apply({ agents: [{ name: 'newcomer', team: 'a' }] });
  expect(Number(position)).toBeGreaterThan(Number(checkpoint.size));
});
