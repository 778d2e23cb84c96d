import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publicHalf } from '#protocol';
import { checkpointOf, exportOf, terminalAt } from '../audit/desk.js';
import { findPostgres } from '../harness/cluster.js';
import { fullHistory } from '../history/index.js';
import { hubWithProvider } from '../people/provider.js';
import { type Facts, fixtureHubKeyPath, fixtureKey, FOLDER } from './fixture.js';

/** Writes a new fixture from the present code. It needs PostgreSQL, and refuses a name that exists. */
export async function recordFixture(name: string): Promise<void> {
  const folder = join(FOLDER, name);
  mkdirSync(folder);
  const hub = await hubWithProvider({ hubKeyPath: fixtureHubKeyPath() });
  const { admin, adminKey, namespace, events } = await fullHistory(hub, { padding: 0 });
  // A hub that opens the fixture must call nobody. The webhook that stays is for a team that gets no alerts.
  await admin.apply({ agents: [{ name: 'idler', team: 'idle' }] });
  await admin.request(
    `mutation ($jwk: JSON!) {
      removeWebhook(name: "pager")
      addWebhook(name: "idle", url: "https://hooks.invalid/idle", teams: ["idle"]) { name }
      addKey(principal: "admin", jwk: $jwk) { kid }
    }`,
    { jwk: publicHalf(fixtureKey(`${namespace}/admin`)) },
  );

  const exported = await exportOf(terminalAt(hub.url, adminKey));
  const { size, root, verifierKey } = await checkpointOf(admin);
  const firsts = (await events('message.published')).filter(({ data }) => data.hop === 1);
  const question = questionAbout(
    size,
    firsts.map(({ data }) => data.id),
  );
  const facts: Facts = {
    namespace,
    checkpoint: { size, root, verifierKey },
    question,
    answer: await admin.request<object>(question),
  };
  await hub.stop();

  writeFileSync(join(folder, 'export.jsonl'), exported);
  writeFileSync(join(folder, 'dump.sql'), dumpOf((hub.settings.database as { url: string }).url));
  writeFileSync(join(folder, 'facts.json'), `${JSON.stringify(facts)}\n`);
}

function questionAbout(position: string, runs: string[]): string {
  const run =
    'messages { id body deliveries { reader state attempts } } attempts { reader outcome reason } tasks { state } approvals { state }';
  return `{
    webhooks { name origin }
    asOf(position: "${position}") {
      agents { name team sends retired keys { kid status } }
      contracts { name version owner schema retired }
      policy { version rules { name when outcome } }
      ${runs.map((id, place) => `run${place}: run(id: "${id}") { ${run} }`).join('\n')}
    }
  }`.replace(/\s+/g, ' ');
}

/** Plain statements, with nothing that only psql reads, and no setting that would stay in a pooled session. */
function dumpOf(url: string): string {
  const flags = ['--no-owner', '--no-privileges', '--column-inserts', '--rows-per-insert=1000'];
  return execFileSync(join(findPostgres()!, 'pg_dump'), [...flags, url], { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .replace(/^(--.*|\\(un)?restrict .*|SET .*|SELECT pg_catalog\.set_config.*)\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trimStart();
}
