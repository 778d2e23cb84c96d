import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { durabilityWarnings, openDatabase } from '#database';
import { agent, connect, contract, manifestOf } from '#sdk';
import { findPostgres, runSql, startCluster, startStandby } from '../harness/cluster.js';
import { runHub, runPeer, scratchSettings } from '../harness/hub.js';
import { atEnd, postgresUrl } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { pipeline, RAW } from '../protocol/scene.js';

const binaries = postgresUrl && findPostgres();
// A claim whose commit goes unanswered leaves a lease that has to run out.
const Tick = contract('tick', 1, {
  owner: 'a',
  schema: z.object({ n: z.int() }),
  lease: '2s',
  retry: { attempts: 50, backoff: '0ms' },
});

/** A primary, its synchronous standby, and a hub that knows both. */
async function replicated() {
  const primary = await startCluster(binaries!, { synchronous_standby_names: 'standby' });
  atEnd(() => primary.stop());
  const standby = await startStandby(binaries!, primary, {});
  atEnd(() => standby.stop());
  const url = `postgres://postgres@${new URL(standby.url).host},${new URL(primary.url).host}/postgres`;
  return { primary, standby, hub: await runHub(await scratchSettings({ database: { url }, logLevel: 'silent' })) };
}

describe.skipIf(!binaries).concurrent('a primary and its synchronous standby (needs PostgreSQL)', () => {
  test('under load, two hubs outlive a restart and follow a promotion, and every receipt is kept and delivered', async () => {
    const { primary, standby, hub } = await replicated();
    const url = [hub.url, (await runPeer(hub)).url];
    const spine = await freshSpine(hub);
    const handled = new Set<number>();
    const reader = agent('reader', { team: 'a', onError: () => {} }).on(Tick, ({ n }) => void handled.add(n));
    await spine.admin.apply(manifestOf(reader, agent('clock', { team: 'a', sends: [Tick] })));
    await reader.start({ url, key: await spine.keyFor('reader') });
    atEnd(() => reader.stop());
    const key = await spine.keyFor('clock');
    const receipts = url.map(() => [] as { id: string; position: string }[]);
    let [sent, isDone] = [0, false];
    const load = [0, 1, 0, 1].map(async (index) => {
      const client = connect({ url: url[index], key, retryFor: '100s' });
      // oxlint-disable-next-line no-unmodified-loop-condition -- the test ends the load
      while (!isDone) receipts[index]!.push(await client.publish('tick@1', { n: sent++ }));
    });
    const bothHubsGoOn = () => {
      const before = receipts.map(({ length }) => length);
      return until(() => receipts.forEach(({ length }, index) => expect(length).toBeGreaterThan(before[index]! + 20)));
    };

    await bothHubsGoOn();
    await primary.crash();
    await primary.start();
    await bothHubsGoOn();
    await primary.crash();
    await runSql(standby.url, 'SELECT pg_promote()');
    await bothHubsGoOn();
    isDone = true;
    await Promise.all(load);

    const given = receipts.flat().sort((a, b) => Number(a.position) - Number(b.position));
    const logged = await spine.events('message.published');
    expect(logged.map(({ data, position }) => [data.id, position])).toEqual(given.map((r) => [r.id, r.position]));
    await until(() => expect(handled.size).toBe(sent));
  });

  test('a commit that the standby lacks gives no receipt, not even to a retry that finds it', async () => {
    const { primary, standby, hub } = await replicated();
    const { intake } = await pipeline({}, hub);
    const messages = [intake.compose({ contract: RAW })];
    const WAITING = `FROM pg_stat_activity WHERE wait_event = 'SyncRep'`;
    const commitWaits = () =>
      until(async () => expect((await runSql(primary.url, `SELECT ${WAITING}`)).rowCount).toBe(1));
    await standby.crash();

    const first = intake.publish(messages).catch((error) => error.code);
    await commitWaits();
    await runSql(primary.url, `SELECT pg_terminate_backend(pid, 60000) ${WAITING}`);
    expect(await first).toBe('UNAVAILABLE');
    const retry = intake.publish(messages);
    expect(await Promise.race([retry, commitWaits().then(() => 'waits')])).toBe('waits');

    await standby.start();
    expect(await retry).toMatchObject([{ duplicate: true }]);
    await expect(openDatabase({ url: standby.url })).rejects.toThrow(/: it is a standby, and Spine needs the primary/);

    const warningsWith = async (setting: string) => {
      const database = await openDatabase({ url: `${primary.url}?options=-csynchronous_commit=${setting}` });
      return durabilityWarnings(database).finally(() => database.close());
    };
    expect(await warningsWith('on')).toEqual([]);
    expect(await warningsWith('local')).toEqual([expect.stringMatching(/^synchronous_commit is local, so promoting/)]);
    expect(await warningsWith('off')).toEqual([expect.stringMatching(/^synchronous_commit is off, so a crash/)]);
  });
});
