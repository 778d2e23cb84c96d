import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { z } from 'zod';
import { packagedMigrations } from '../../libs/database/migrate.js';
import { agent, connect, contract, manifestOf } from '#sdk';
import { runSql } from '../harness/cluster.js';
import { runHub, runPeer, scratchSettings } from '../harness/hub.js';
import { runServe } from '../harness/processes.js';
import { atEnd, bareDatabase, scratchFolder, testOnPostgres } from '../harness/scratch.js';
import { sized } from '../harness/size.js';
import { freshSpine } from '../harness/spine.js';
import { deadlock, type Intercept, interceptStatements } from '../harness/statements.js';

const Tick = contract('tick', 1, { owner: 'a', schema: z.object({ n: z.int() }), requireReader: false });
const upTo = (count: number) => Array.from({ length: count }, (_, n) => n + 1);

testOnPostgres(
  'while two hubs append and some transactions pause or roll back, a tailing reader sees exactly 1..N',
  async () => {
    const first = await runHub();
    const second = await runPeer(first);
    const spine = await freshSpine(first);
    await spine.admin.apply(manifestOf(agent('clock', { team: 'a', sends: [Tick] })));
    const key = await spine.keyFor('clock');
    // The faults strike at COMMIT, when the events are written and their positions taken.
    let commits = 0;
    const strike: Intercept = async (execute, text, parameters) => {
      const n = text === 'COMMIT' ? ++commits : 1;
      if (n % 3 === 0) await execute('SELECT pg_sleep(0.03)');
      if (n % 5 === 0) await deadlock(execute);
      return execute(text, parameters);
    };
    using _first = interceptStatements(first.log.database, strike);
    using _second = interceptStatements(second.log.database, strike);
    const seen: { position: number; id: unknown }[] = [];
    const stop = new AbortController();
    const tail = connect({ url: second.url, key: spine.adminKey }).follow(
      {},
      ({ position, data }) => seen.push({ position: Number(position), id: data.id }),
      stop.signal,
    );

    const receipts = await Promise.all(
      [first, second, first, second].map(async (hub) => {
        const client = connect({ url: hub.url, key });
        const own = [];
        for (const n of upTo(40)) own.push(await client.publish('tick@1', { n }));
        return own;
      }),
    );

    const { namespace } = await spine.admin.request<any>('{ namespace { position } }');
    await expect.poll(() => seen.map(({ position }) => position)).toEqual(upTo(Number(namespace.position)));
    const published = receipts.flat().map(({ position, id }) => ({ position: Number(position), id }));
    expect(seen.filter(({ id }) => id)).toEqual(published.sort((a, b) => a.position - b.position));
    expect(commits).toBeGreaterThan(40);
    stop.abort();
    await tail;
  },
);

const HUBS = sized(10, 4);

testOnPostgres(
  `${HUBS} hubs that start on an empty database make one schema and one admin, and all serve`,
  async () => {
    const url = (await bareDatabase())!;
    const data = scratchFolder();
    const env = { DATABASE_URL: url, SPINE_PUBLIC_URL: 'http://127.0.0.1:4700' };

    const hubs = upTo(HUBS).map(() => runServe(['--port', '0', '--data', data], env));

    for (const hub of hubs) {
      const admin = connect({ url: await hub.url(), key: join(data, 'admin.key.json') });
      expect(await admin.request('{ namespace { position } operators { name keys { status } } }')).toEqual({
        namespace: { position: '4' },
        operators: [{ name: 'admin', keys: [{ status: 'ACTIVE' }] }],
      });
    }
    expect((await runSql(url, 'SELECT name FROM spine_migrations ORDER BY name')).rows).toEqual(
      packagedMigrations().map(({ name }) => ({ name })),
    );
    for (const hub of hubs) hub.child.kill('SIGTERM');
    expect(await Promise.all(hubs.map(({ exited }) => exited))).toEqual(Array(HUBS).fill(0));
  },
);

testOnPostgres('of hubs that race with a folder each, only the winner keeps an admin key', async () => {
  const shared = await scratchSettings();
  const paths = upTo(4).map(() => join(scratchFolder(), 'admin.key.json'));

  const hubs = await Promise.all(paths.map((adminKeyPath) => runHub({ ...shared, adminKeyPath })));

  const kept = paths.filter((path) => existsSync(path));
  expect(kept).toHaveLength(1);
  expect(await connect({ url: hubs[0]!.url, key: kept[0] }).request('{ operators { name } }')).toEqual({
    operators: [{ name: 'admin' }],
  });
});

testOnPostgres('a hub whose key the log does not list does not start', async () => {
  const { settings } = await runHub();
  const other = await runHub();

  await expect(runHub({ ...settings, hubKeyPath: other.settings.hubKeyPath })).rejects.toThrow(
    /does not list the hub key/,
  );
  await expect(runHub({ ...settings, hubKeyPath: join(scratchFolder(), 'none') })).rejects.toThrow(
    /its hub key is not at/,
  );
});

testOnPostgres('a key that is revoked on one hub stops at once on another, whatever that one has cached', async () => {
  const first = await runHub();
  const second = await runPeer(first, { notify: false });
  const spine = await freshSpine(first);
  await spine.admin.apply(manifestOf(agent('clock', { team: 'a', sends: [Tick] })));
  const key = await spine.keyFor('clock');
  const clock = connect({ url: second.url, key });
  await clock.publish('tick@1', { n: 1 });

  await spine.admin.request('mutation ($kid: String!) { revokeKey(kid: $kid) { kid } }', { kid: key.kid });

  await expect(clock.publish('tick@1', { n: 2 })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

for (const notify of [true, false]) {
  testOnPostgres(
    `a reader waiting on one hub gets what is published on another, with NOTIFY ${notify ? 'on' : 'off'}`,
    async () => {
      const first = await runHub(await scratchSettings({ notify }));
      const second = await runPeer(first);
      const spine = await freshSpine(first);
      const seen: number[] = [];
      const clock = agent('clock', { team: 'a', sends: [Tick] });
      const reader = agent('reader', { team: 'a' }).on(Tick, ({ n }) => void seen.push(n));
      await spine.run(clock);
      await spine.admin.apply(manifestOf(reader));
      await reader.start({ url: second.url, key: await spine.keyFor('reader') });
      atEnd(() => reader.stop());

      for (const n of upTo(3)) {
        await clock.publish(Tick, { n });
        await expect.poll(() => seen).toEqual(upTo(n));
      }
    },
  );
}
