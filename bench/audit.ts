// Export, verification, rebuild and import, each as the real command in a process of its own, on a log and then on one
// ten times as long.
import { execFile } from 'node:child_process';
import { mkdtemp, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import Table from 'cli-table3';
import { agent, connect, contract, manifestOf } from 'shared-spine/sdk';
import { generateKeyFile } from '#protocol';
import { addKey } from './add-key.js';
import { CLI, environmentFor, spawnHub } from './hub-process.js';
import type { Leftovers } from './leftovers.js';
import { payloadFor, payloadSchema } from './payload.js';
import { peakMBOf } from './peak-memory.js';
import type { Server } from './server.js';

export const AUDIT_KEY = 'audit';

const SENDERS = 16;
const MESSAGES_PER_SEAL = 16;
/** Published, claimed and acked. */
const EVENTS_PER_MESSAGE = 3;
const MOST_UNHANDLED = 2000;
const MB = 1e6;

const REPORT_PEAK = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(2, 'peak ' + process.resourceUsage().maxRSS));`;

const Work = contract('bench.work', 1, { owner: 'bench', schema: payloadSchema });

interface Cost {
  seconds: number;
  /** The most resident memory. Null where the system does not tell. */
  peakMB: number | null;
}

export interface AuditRun {
  events: number;
  fileMB: number;
  costs: Record<string, Cost>;
}

export async function measureAudit(server: Server, events: number, leftovers: Leftovers): Promise<AuditRun[]> {
  const runs: AuditRun[] = [];
  for (const size of [Math.round(events / 10), events]) {
    const scope = await leftovers.nested();
    runs.push(await measureAt(server, size, scope));
    await scope.clear();
  }
  return runs;
}

async function measureAt(server: Server, size: number, leftovers: Leftovers): Promise<AuditRun> {
  const databaseUrl = await server.createDatabase(leftovers);
  const writing = await leftovers.nested();
  const first = await spawnHub(databaseUrl, writing);
  await fill(first, size);
  await writing.clear();

  // A new hub, so that its peak is the export's.
  const serving = await leftovers.nested();
  const { url, adminKeyPath, pid } = await spawnHub(databaseUrl, serving, first.data);
  const file = join(await mkdtemp(join(tmpdir(), 'export-')), 'log.jsonl');
  const run = (args: string[], database = databaseUrl): ReturnType<typeof timed> => timed(args, database, leftovers);
  const asAdmin = ['--url', url, '--key', adminKeyPath];
  const key = String((await run(['audit', 'key', ...asAdmin])).result.key);
  const exported = await run(['audit', 'export', '--out', file, ...asAdmin]);
  const hub = { seconds: exported.cost.seconds, peakMB: await peakMBOf(pid) };
  await serving.clear();

  const costs = {
    export: exported.cost,
    'export, in the hub': hub,
    verify: (await run(['audit', 'verify', file, '--key', key])).cost,
    rebuild: (await run(['rebuild'])).cost,
    import: (await run(['audit', 'import', file, '--key', key], await server.createDatabase(leftovers))).cost,
  };
  return { events: Number(exported.result.size), fileMB: (await stat(file)).size / MB, costs };
}

/** Sends, handles and acks messages until the log has about `size` events. */
async function fill({ url, adminKeyPath }: { url: string; adminKeyPath: string }, size: number): Promise<void> {
  const admin = connect({ url, key: adminKeyPath });
  let [sent, handled] = [0, 0];
  const reader = agent('reader', { team: 'bench' }).on(
    Work,
    () => {
      handled++;
    },
    { concurrency: 500 },
  );
  const writers = Array.from({ length: SENDERS }, (_, index) =>
    agent(`sender-${index}`, { team: 'bench', sends: [Work] }),
  );
  await admin.apply(manifestOf(reader, ...writers));
  for (const each of [reader, ...writers]) {
    const key = generateKeyFile(each.name);
    await addKey(admin, each.name, key);
    await each.start({ url, key });
  }

  const messages = size / (EVENTS_PER_MESSAGE + 1 / MESSAGES_PER_SEAL);
  const isBehind = (by: number): boolean => sent - handled > by;
  await Promise.all(
    writers.map(async (writer) => {
      while (sent < messages) {
        await Promise.all(Array.from({ length: MESSAGES_PER_SEAL }, () => writer.publish(Work, payloadFor(sent++))));
        while (isBehind(MOST_UNHANDLED)) await sleep(10);
      }
    }),
  );
  while (isBehind(0)) await sleep(10);
  await Promise.all([reader, ...writers].map((each) => each.stop()));
}

/** Rejects unless the command succeeds. */
async function timed(
  args: string[],
  databaseUrl: string,
  leftovers: Leftovers,
): Promise<{ cost: Cost; result: Record<string, unknown> }> {
  const startMs = performance.now();
  const { running } = await leftovers.add(
    () => ({
      running: promisify(execFile)(process.execPath, ['--import', REPORT_PEAK, CLI, ...args, '--json'], {
        env: environmentFor(databaseUrl),
      }),
    }),
    (started) => started.running.child.kill('SIGKILL'),
  );
  const { stdout, stderr } = await running;
  const cost = {
    seconds: (performance.now() - startMs) / 1000,
    peakMB: (Number(/peak (\d+)$/.exec(stderr)?.[1]) * 1024) / MB,
  };
  return { cost, result: JSON.parse(stdout) as Record<string, unknown> };
}

export function formatAudit(runs: readonly AuditRun[]): string {
  const table = new Table({
    head: ['', ...runs.map(({ events, fileMB }) => `${events} events, ${fileMB.toFixed(0)} MB`), 'Times as long'],
    style: { head: [], border: [], compact: true },
  });
  for (const job of Object.keys(runs[0]?.costs ?? {})) {
    const costs = runs.flatMap((run) => run.costs[job] ?? []);
    const [short = NaN, long = NaN] = costs.map(({ seconds }) => seconds);
    const cells = costs.map(({ seconds, peakMB }) => `${seconds.toFixed(1)} s, ${peakMB?.toFixed(0) ?? '?'} MB`);
    table.push([job, ...cells, (long / short).toFixed(1)]);
  }
  return table.toString();
}
