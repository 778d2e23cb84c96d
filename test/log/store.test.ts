import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { agentRegistered, agents } from '#identity';
import { type Decision, EventLog, lookup, type Proposal } from '#log';
import { SpineError } from '#protocol';
import { publishRefused, sealRecorded } from '../../libs/messaging/events.js';
import { refusalWindows } from '../../libs/messaging/refusals.js';
import { freshNamespace, sharedHub } from '../harness/hub.js';
import { interceptStatements } from '../harness/statements.js';

async function freshLog() {
  const hub = await sharedHub();
  const { namespace } = await freshNamespace(hub);
  const { log } = hub;
  const submit = <T>(proposal: Proposal<T>) => log.submit({ namespace, name: 'tester' }, proposal);
  return {
    log,
    namespace,
    submit,
    decide: <T>(decide: (decision: Decision) => T) => submit({ plan: () => ({ decide }) }),
    /** The text of each note in the log, in order. */
    notes: async () => {
      const rows = await log.database.rows(
        sql<{
          entry: Buffer;
        }>`SELECT entry FROM events WHERE namespace = ${namespace} AND type = 'seal.recorded' ORDER BY position`,
      );
      return rows.map(({ entry }) => JSON.parse(entry.toString()).data.token);
    },
  };
}

/** Any event would do. This one is the simplest that changes a projection. */
const note = (token: string) => (decision: Decision) => decision.append(sealRecorded, { token });
const byAgent = lookup(refusalWindows, 'agent');
const refuse = () => {
  throw new SpineError('FORBIDDEN', 'No.');
};

test('commands that arrive together share one transaction, and take gapless positions in their order', async () => {
  const { log, namespace, decide } = await freshLog();

  const positions = await Promise.all(Array.from({ length: 50 }, (_, n) => decide(note(`n${n}`))));

  expect(positions).toEqual(positions.map((_, n) => positions[0]! + n));
  const transactions = await log.database.rows(
    sql`SELECT DISTINCT xmin::text FROM events WHERE namespace = ${namespace} AND position >= ${positions[0]}`,
  );
  expect(transactions).toHaveLength(1);
});

test('a refused command leaves no event, no row and no gap, and its neighbours stand', async () => {
  const { log, namespace, decide, notes } = await freshLog();

  const outcomes = await Promise.allSettled([
    decide(note('before')),
    decide((decision) => (note('refused')(decision), refuse())),
    decide((decision) => {
      decision.attempt(() => (note('taken back')(decision), refuse()));
      return note('after')(decision);
    }),
  ]);

  expect(outcomes).toMatchObject([{ value: 5 }, { reason: { code: 'FORBIDDEN' } }, { value: 6 }]);
  expect(await notes()).toEqual(['before', 'after']);
  expect(await log.database.rows(sql`SELECT position FROM seals WHERE namespace = ${namespace} ORDER BY 1`)).toEqual([
    { position: 5 },
    { position: 6 },
  ]);
});

test('a command that the database refuses fails alone', async () => {
  const { decide, notes } = await freshLog();
  await decide(note('taken'));
  const tokens = ['a', 'b', 'c', 'taken', 'd', 'e', 'f'];

  const outcomes = await Promise.allSettled(tokens.map((token) => decide(note(token))));

  expect(outcomes.map(({ status }) => status === 'rejected')).toEqual(tokens.map((token) => token === 'taken'));
  expect(await notes()).toEqual(['taken', 'a', 'b', 'c', 'd', 'e', 'f']);
});

test('a row that no need named is loaded when it is read, and never over a change of the same batch', async () => {
  const { decide, notes } = await freshLog();
  const refusals = (decision: Decision) => decision.view.get(refusalWindows, { agent: 'tester' })?.refusals;
  const refusal = (decision: Decision) => decision.append(publishRefused, { code: 'X', contract: null });
  await decide(refusal);

  const [stored, , changed, scanned] = await Promise.all([
    decide((decision) => {
      note('once, though the command ran twice')(decision);
      return refusals(decision);
    }),
    decide((decision) => decision.touch(refusalWindows, { agent: 'tester', minute: 0, refusals: 7 })),
    decide(refusals),
    decide(({ view }) => byAgent.rows(view, 'tester')),
  ]);

  expect([stored, changed, scanned]).toEqual([1, 7, [{ agent: 'tester', minute: 0, refusals: 7 }]]);
  expect(await notes()).toEqual(['once, though the command ran twice']);
});

test('what the steps of one command lack is loaded in one round trip', async () => {
  const { log, decide } = await freshLog();
  let loads = 0;
  using _counting = interceptStatements(log.database, (execute, text, parameters) => {
    if (text.includes('FROM refusal_windows')) loads++;
    return execute(text, parameters);
  });

  const found = await decide((decision) =>
    ['a', 'b', 'c'].map((agent) => decision.attempt(() => decision.view.get(refusalWindows, { agent }) ?? 'absent')),
  );

  expect({ found, loads }).toEqual({ found: ['absent', 'absent', 'absent'], loads: 1 });
});

test('what a refused command leaves for afterwards is recorded, and nothing else of it', async () => {
  const { decide, notes } = await freshLog();

  const refused = decide((decision) => {
    note('taken back')(decision);
    decision.afterwards(() => note('on the record')(decision));
    refuse();
  });

  await expect(refused).rejects.toThrow('No.');
  expect(await notes()).toEqual(['on the record']);
});

test('a command is planned again when one before it in its batch changes the registry', async () => {
  const { decide, submit } = await freshLog();
  await decide(note('the registry is cached now'));

  const [, team] = await Promise.all([
    decide((decision) => decision.append(agentRegistered, { name: 'late', team: 'risk', sends: [], reads: [] })),
    submit({
      plan: (registry) => {
        const found = registry.get(agents, { name: 'late' }) ?? refuse();
        return { decide: () => found.team };
      },
    }),
  ]);

  expect(team).toBe('risk');
});

test('what a row leads to is not worked out from a registry that another hub has outdated', async () => {
  const { log, namespace, decide, submit } = await freshLog();
  await decide(note('the registry is cached now'));
  const other = new EventLog(log.database, log.model, { notify: false });
  const late = { name: 'late', team: 'risk', sends: [], reads: [] };
  let registered: Promise<number> | undefined;

  const team = await submit({
    plan: async (registry) => {
      await (registered ??= other.submit(
        { namespace, name: 'tester' },
        { plan: () => ({ decide: (decision) => decision.append(agentRegistered, late) }) },
      ));
      const teamOfLate = () => (registry.get(agents, late) ?? refuse()).team;
      return { needs: [{ ...byAgent.need('late'), next: () => [byAgent.need(teamOfLate())] }], decide: teamOfLate };
    },
  });

  expect(team).toBe('risk');
});

test('when a swallowed error turns COMMIT into ROLLBACK, nobody is told that the command succeeded', async () => {
  const { log, decide, notes } = await freshLog();
  {
    using _fault = interceptStatements(log.database, async (execute, text, parameters) => {
      if (text === 'COMMIT') await execute('SELECT 1 / 0').catch(() => {});
      return execute(text, parameters);
    });

    await expect(decide(note('lost'))).rejects.toThrow(/COMMIT was answered with ROLLBACK/);
  }

  expect(await decide(note('kept'))).toBe(5);
  expect(await notes()).toEqual(['kept']);
});

test.each([`UPDATE events SET actor = 'someone'`, 'DELETE FROM events WHERE position = 1', 'TRUNCATE events'])(
  'the database itself refuses %s',
  async (statement) => {
    const { log } = await freshLog();

    await expect(log.database.rows(sql.raw(statement))).rejects.toThrow(/The log is append-only/);
  },
);
