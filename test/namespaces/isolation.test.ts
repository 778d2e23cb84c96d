import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { createNamespace } from '#identity';
import { readKeyFile } from '#sdk';
import { documentFor, kindsOf, outcomeOf } from '../authorisation/calls.js';
import { heldBy, JOB, makeWorld, type World } from '../authorisation/world.js';
import { namespacesBoundBy } from '../harness/bound-namespaces.js';
import { BATCH, RawClient } from '../protocol/raw-client.js';
import { publicHalf } from '../protocol/raw-wire.js';
import { codeOf, connected } from '../protocol/scene.js';
import { watchStatements } from './statements.js';

const UUIDS = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** A new key is no less the twin's to add, and a record that it lacks is at version 0. */
const NOT_REFUSED: Record<string, string[]> = { addKey: ['allowed'], writeRecord: ['VERSION_CONFLICT'] };

const home = await makeWorld();
const { database } = home.hub.log;
const statements = watchStatements(database);
const twin = await twinOf(home);

/** Another namespace with the same names, the same contracts and the same key pairs. */
async function twinOf(world: World): Promise<World> {
  const { hub, manifest } = world;
  const namespace = 'twin';
  const firstKeys = { hub: readKeyFile(hub.settings.hubKeyPath).publicJwk, admin: publicHalf(world.admin.key) };
  await createNamespace(hub.log, namespace, firstKeys as Parameters<typeof createNamespace>[2]);
  const double = ({ key, name }: RawClient) => RawClient.signIn(hub.url, { ...key, client_id: `${namespace}/${name}` });
  const admin = await double(world.admin);
  await admin.apply(manifest);
  const party = await double(world.party);
  return { ...world, namespace, admin, party, examinee: await double(world.examinee), held: heldBy(party) };
}

/** All that callers have caused. The hub's own sweeps go on meanwhile. */
async function historyOf({ namespace }: World): Promise<string> {
  const rows = await database.rows(sql<{ entry: Buffer }>`
    SELECT entry FROM events WHERE namespace = ${namespace} AND (actor <> 'spine' OR position = 1) ORDER BY position`);
  return rows.map(({ entry }) => entry.toString()).join('\n');
}

describe.each((await kindsOf(home.admin)).filter(([kind]) => kind !== 'subscription'))('%s', (kind, root, table) => {
  test.each(Object.entries(table))("%s finds and changes nothing of another namespace's", async (name, row) => {
    const [args, lookalike] = [(await row.args?.(home)) ?? {}, (await row.args?.(twin)) ?? {}];
    const query = documentFor(kind, root, name, row, args);
    const before = await historyOf(home);

    const answers = [await twin.admin.request(query, args), await twin.party.request(query, args)];

    expect(await historyOf(home)).toBe(before);
    const shown = JSON.stringify(answers.map(({ data }) => data)).match(UUIDS) ?? [];
    expect(shown.filter((id) => before.includes(id))).toEqual([]);
    // Arguments that the twin would not have come to itself are an id, a lease, a seal or a key of the other's.
    const isAimed = JSON.stringify(args) !== JSON.stringify(lookalike) && !row.allowed.includes('otherNamespace');
    const outcomes = answers.map((answer) => outcomeOf(answer, row, home.namespace));
    expect(outcomes.filter((outcome) => isAimed && outcome !== 'refused')).toEqual(NOT_REFUSED[name] ?? []);
    const owner = home.callers[row.allowed[0]!];
    expect(outcomeOf(await owner.request(query, args), row, home.namespace)).toBe('allowed');
  });
});

test('a subscription gets nothing that is sent in another namespace', async () => {
  await Promise.all([home.party.claim(), twin.party.claim()]);
  const party = connected(twin.party);
  const deliveries = party.subscribe(`subscription { deliveries(contracts: ["${JOB}"]) ${BATCH} }`);
  const events = connected(twin.admin).subscribe(
    'subscription ($after: Position) { events(after: $after, types: ["message.published"]) { data } }',
    { after: await twin.admin.position() },
  );

  const foreign = await home.party.send({ contract: JOB, key: 'same' });
  const own = await twin.party.send({ contract: JOB, key: 'same' });

  expect((await events.next()).data.id).toBe(own);
  expect((await deliveries.next()).deliveries).toMatchObject([{ message: { id: own } }]);
  expect(await home.party.claim()).toMatchObject([{ message: { id: foreign }, attempt: 1 }]);
});

test('the same message id, business key and lock name mean different things in each', async () => {
  const message = home.party.compose({ contract: JOB, key: 'shared' });
  const onlyHome = await home.party.send({ contract: JOB });
  for (const { party, held } of [home, twin]) {
    expect(await party.publish([message])).toMatchObject([{ duplicate: false }]);
    const { lease } = await held();
    expect(await party.mutate('lock', { lease, names: ['door'] })).toMatch(/^\d+$/);
  }

  await twin.admin.mutate('erase', { key: 'shared', reason: 'Asked.' }, '{ request }');

  const runsOf = ({ admin }: World) => admin.ask('{ why(key: "shared") { id } }');
  expect([await runsOf(home), await runsOf(twin)]).toMatchObject([{ length: 1 }, { length: 0 }]);
  expect(await codeOf(twin.party.send({ contract: JOB, parents: [onlyHome] }))).toBe('PARENT_UNKNOWN');
});

test("a cursor reads only its caller's log", async () => {
  const last = Number(await twin.admin.position());
  const length = Math.max(0, last - Number(await home.admin.position())) + 1;
  await home.admin.apply({ agents: Array.from({ length }, (_, n) => ({ name: `filler-${n}`, team: 'intake' })) });

  expect(await twin.admin.events(`after: ${last}`)).toEqual([]);
  expect(await codeOf(twin.admin.events(`after: ${await home.admin.position()}`))).toBe('CURSOR_LOST');
});

test('a key opens only the namespaces that list it, and its revocation in one leaves the other alone', async () => {
  const { party } = home;
  await expect(RawClient.signIn(party.url, { ...party.key, client_id: 'party' })).rejects.toThrow('invalid_client');

  await twin.admin.mutate('revokeKey', { kid: party.key.kid }, '{ kid }');

  expect(await codeOf(twin.party.claim())).toBe('UNAUTHENTICATED');
  expect(await codeOf(party.send({ contract: JOB }))).toBe('ok');
});

test('every statement of all those operations binds one namespace on each of its tables', () => {
  expect(statements.seen.size).toBeGreaterThan(100);
  expect([...statements.strays]).toEqual([]);
  const join = 'SELECT FROM messages m JOIN bodies b USING (position) WHERE m.namespace = $1';
  expect(namespacesBoundBy(join, ['a'])).toBeUndefined();
  expect(namespacesBoundBy(`${join} AND b.namespace = $2`, ['a', 'b'])).toEqual(['a', 'b']);
});
