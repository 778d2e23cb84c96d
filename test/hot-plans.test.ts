import { sql } from 'kysely';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { runHub } from './harness/hub.js';
import { freezeStatistics, type Scan, scansDuring } from './harness/plans.js';
import { rowsRead } from './harness/statements.js';
import { until } from './harness/until.js';
import { codesOf } from './protocol/raw-client.js';
import { contract, RAW, scene } from './protocol/scene.js';

const [PILED, BRIEF] = ['piled@1', 'brief@1'];
const BATCH = 125;
const HISTORY = 16 * BATCH;
const BACKLOG = 3 * BATCH;
/** Far above what any of the work below needs from one table, and well below the backlog. */
const FEW = 200;
/** At any time the hub may prove its log whole, from under 256 events at each end. The history has thousands. */
const FEW_EVENTS = FEW + 2 * 256;

// A hub of its own, so that no other test's rows shape a plan, and no other test's sweep is counted.
const hub = await runHub();
const { database } = hub.log;
const { namespace, admin, intake, extractor, laggard } = await scene(
  {
    contracts: [contract(RAW), contract(PILED), contract(BRIEF, { lease: '100ms', retry: { attempts: 1 } })],
    agents: {
      intake: { sends: [RAW, PILED, BRIEF] },
      extractor: { reads: [RAW, BRIEF], sends: [PILED] },
      laggard: { reads: [PILED] },
    },
  },
  hub,
);

async function publish(count: number, ref: string, parents: string[] = []) {
  const drafts = Array.from({ length: count }, () => ({ contract: ref, parents, key: crypto.randomUUID() }));
  const receipts = await intake.publish(drafts.map((draft) => intake.compose(draft)));
  expect(new Set(codesOf(receipts))).toEqual(new Set(['ok']));
  return receipts.map(({ id }): string => id);
}

async function ackAll(reader = extractor) {
  await reader.ack((await reader.claim({ max: 1000 })).map(({ lease }) => ({ lease })));
}

async function writeHistory(messages: number) {
  for (let written = 0; written < messages; written += BATCH) {
    await publish(BATCH - 1, RAW, await publish(1, RAW));
    await ackAll();
  }
}

/** Waits for one whole round of the hub's sweeps, each of which begins with a poll. */
async function swept() {
  using poll = vi.spyOn(hub.log, 'poll');
  await until(() => expect(poll.mock.calls.length).toBeGreaterThan(1));
}

const isCostly = ({ table, rows, skipsColumn }: Scan) => skipsColumn || rows > (table === 'events' ? FEW_EVENTS : FEW);

/** `work` must look into `table`, or finding nothing costly would prove nothing. */
async function costlyScans(table: string, work: () => Promise<unknown>) {
  const scans = await scansDuring(database, work);
  expect(scans.map((scan) => scan.table)).toContain(table);
  return scans.filter(isCostly);
}

await freezeStatistics(database);
// What is asked about lies in the middle, so that a scan from either end would show.
await writeHistory(HISTORY / 2);
const middle = await admin.position();
const root = await intake.send({ contract: RAW, key: 'claim-1' });
const child = await intake.send({ contract: RAW, key: 'claim-1', parents: [root] });
const admittedAtMs = async (id: string) => Date.parse((await admin.message(id, 'admittedAt')).admittedAt);
const [from, to] = [await admittedAtMs(root), (await admittedAtMs(child)) + 1].map((ms) => new Date(ms).toISOString());
await ackAll();
await writeHistory(HISTORY / 2);

describe.each([
  ['statistics from before the first message', false],
  ['fresh statistics', true],
])('with %s', (_, analyse) => {
  const refresh = async () => analyse && database.rows(sql`ANALYZE`);
  beforeAll(async () => {
    for (let piled = 0; piled < BACKLOG; piled += BATCH) await publish(BATCH, PILED);
    await refresh();
  });

  test('a publish reads neither the history nor the backlog', async () => {
    expect(await costlyScans('messages', () => publish(10, PILED, [child]))).toEqual([]);
  });

  test('a claim reads only the front of a long queue, and an ack only what it settles', async () => {
    let leases: { lease: string }[] = [];
    const claim = async () => (leases = (await laggard.claim({ max: 10 })).map(({ lease }) => ({ lease })));
    const ack = async () => expect(codesOf(await laggard.ack(leases))).toEqual(Array(10).fill('ok'));

    expect(await costlyScans('deliveries', claim)).toEqual([]);
    expect(await costlyScans('deliveries', ack)).toEqual([]);
  });

  test('an ack with an output, and a claim on an empty queue, read neither the history nor the backlog', async () => {
    await publish(1, RAW);
    const delivery = await extractor.take();

    expect(await costlyScans('deliveries', () => extractor.finish(delivery, { contract: PILED }))).toEqual([]);
    expect(await costlyScans('deliveries', () => extractor.claim())).toEqual([]);
  });

  test('the sweeps find a lease and a deadline that ran out, and read neither the history nor the backlog', async () => {
    const runOut = async () => {
      const abandoned = await intake.send({ contract: BRIEF });
      await extractor.take();
      const overdue = await intake.send({ contract: PILED, deadlineMs: 1 });
      for (const id of [abandoned, overdue])
        await until(async () => expect(await admin.statusOf(id)).toMatchObject([{ state: 'DEAD' }]));
    };

    expect(await costlyScans('deliveries', runOut)).toEqual([]);
  });

  test.each([
    ['the first page of events', 'events', 'events(first: 50) { position }'],
    ['a page of events from a cursor', 'events', `events(after: "${middle}", first: 50) { position }`],
    ["a page of one run's events", 'events', `events(run: "${root}") { position }`],
    ["a page of one period's events", 'events', `events(from: "${from}", to: "${to}") { position }`],
    ['lineage upwards', 'message_parents', `lineage(id: "${child}") { messages { body } edges { parent } }`],
    ['lineage downwards', 'message_parents', `lineage(id: "${root}", direction: DOWN) { messages { body } }`],
    ['why', 'events', 'why(key: "claim-1") { messages { body seal deliveries { state } } attempts { outcome } }'],
    ['traffic', 'deliveries', `traffic(from: "${from}", to: "${to}") { messages deadLetters }`],
  ])('%s reads little more than its answer', async (_name, table, question) => {
    const ask = async () => expect(await admin.ask(`{ ${question} }`)).not.toEqual([]);

    expect(await costlyScans(table, ask)).toEqual([]);
  });

  // These go through all that is unsettled, and where that is a large share of a table, a scan of it is the right plan.
  describe('once the backlog is drained', () => {
    beforeAll(async () => {
      await ackAll(laggard);
      await publish(10, PILED);
      await refresh();
    });

    test('the sweeps after a change of the registry do not read the history', async () => {
      const change = async () => {
        await admin.apply({ agents: [{ name: `newcomer-${analyse}`, team: 'intake' }] });
        await swept();
      };
      expect(await costlyScans('deliveries', change)).toEqual([]);
    });

    test('dependents does not read the history', async () => {
      const ask = () => admin.ask('{ dependents(agent: "intake") { agent queued } }');

      expect(await costlyScans('seams', ask)).toEqual([]);
    });
  });
});

test('the traffic of a period that is newer than the statistics costs no more than its length', async () => {
  await database.rows(sql`ANALYZE`);
  const since = new Date(await admittedAtMs(await intake.send({ contract: RAW }))).toISOString();
  await writeHistory(2 * BATCH);
  const ask = async () => {
    const traffic = await admin.ask(`{ traffic(from: "${since}", to: "2999-01-01T00:00:00Z") { messages } }`);
    expect(traffic).toEqual([{ messages: 2 * BATCH + 1 }]);
  };

  expect(await rowsRead(database, namespace, ask)).toBeLessThan(20 * 2 * BATCH);
});

test('without the index of queues, a claim is seen to read too much', async () => {
  await database.rows(sql`DROP INDEX deliveries_queued`);

  expect(await costlyScans('deliveries', () => laggard.claim({ max: 1 }))).not.toEqual([]);
});
