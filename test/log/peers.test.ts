import { afterEach, expect, vi } from 'vitest';
import { openDatabase } from '#database';
import { Peers } from '../../libs/log/peers.js';
import { Wakeups } from '../../libs/log/wakeups.js';
import { runSql } from '../harness/cluster.js';
import { asAdmin, atEnd, scratchDatabase, testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';

const LISTENERS = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'`;

afterEach(() => void vi.restoreAllMocks());

/** Past any pooler, which LISTEN does not go through. */
async function join(url: string) {
  const database = await openDatabase({ url: asAdmin(url) });
  atEnd(() => database.close());
  const wakeups = new Wakeups();
  return { database, peers: new Peers(database, wakeups), woken: vi.spyOn(wakeups, 'wake') };
}

testOnPostgres(
  'a hub that is alone seldom notifies, and does so for each commit once another has answered',
  async () => {
    const url = (await scratchDatabase())!;
    const writer = await join(url);
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    const sent: unknown[] = [];
    using _sent = interceptStatements(writer.database, async (execute, text, parameters) => {
      const result = await execute(text, parameters);
      sent.push(parameters[1]);
      return result;
    });

    writer.peers.tell('default', ['first']);
    writer.peers.tell('default', ['unheard']);
    await until(() => expect(sent).toEqual([expect.stringMatching(/ default first$/)]));

    const reader = await join(url);
    await until(async () => expect((await runSql(asAdmin(url), LISTENERS)).rowCount).toBe(2));
    clock.mockReturnValue(performance.now() + 1001);
    writer.peers.tell('default', ['calling']);
    await until(() => expect(writer.woken).toHaveBeenCalled());
    writer.peers.tell('default', ['heard']);

    await until(() => expect(reader.woken).toHaveBeenCalledWith('default', ['heard']));
  },
);
