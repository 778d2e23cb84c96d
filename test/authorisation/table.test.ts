import { buildClientSchema, getIntrospectionQuery, type GraphQLObjectType } from 'graphql';
import { describe, expect, test } from 'vitest';
import { atEnd } from '../harness/scratch.js';
import type { Answer, RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { MUTATIONS, QUERIES, type Row, SUBSCRIPTIONS } from './operations.js';
import { type Caller, makeWorld } from './world.js';

const REFUSALS = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND', 'LEASE_LOST', 'SEAL_INVALID'];

const world = await makeWorld();
const schema = buildClientSchema((await world.admin.request(getIntrospectionQuery())).data);
const callers = Object.keys(world.callers) as Caller[];

const sockets = new Map<Caller, RawClient>();
function socketOf(caller: Caller): RawClient {
  // The hub closes a socket that has no token, so that caller opens one for each call.
  const client = (caller === 'nobody' ? undefined : sockets.get(caller)) ?? world.callers[caller].overSocket();
  if (sockets.get(caller) !== client) atEnd(() => Promise.resolve(client.socket!.dispose()).catch(() => {}));
  sockets.set(caller, client);
  return client;
}

function documentFor(kind: string, root: GraphQLObjectType, name: string, { select }: Row, args: Members): string {
  const given = root.getFields()[name]!.args.filter((arg) => arg.name in args);
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const declared = list(given.map((arg) => `$${arg.name}: ${String(arg.type)}`));
  return `${kind} ${declared} { ${name}${list(given.map((arg) => `${arg.name}: $${arg.name}`))} ${select ? `{ ${select} }` : ''} }`;
}

/** What a caller may not see reads as absent, so an empty answer is a refusal too. Any other error is its own outcome. */
function outcomeOf({ data, errors = [] }: Answer, { shows }: Row): string {
  const [code] = errors.map(({ extensions }) => extensions?.code);
  if (code) return REFUSALS.includes(code) ? 'refused' : code;
  const text = JSON.stringify(Object.values(data ?? {})[0] ?? null).replaceAll(world.namespace, 'HOME');
  return (shows ? shows.test(text) : !['null', '[]', 'false'].includes(text)) ? 'allowed' : 'refused';
}

/** A stream that has nothing for its caller stays silent. It is taken as refused once a query after it is answered. */
async function firstOf(client: RawClient, query: string, args: Members, isExpected: boolean): Promise<Answer> {
  const stream = client.subscribe(query, args);
  const silence = async () => {
    for (let turn = 0; turn < 3; turn++) await client.request('{ events(first: 1) { type } }');
    return {};
  };
  return (isExpected ? stream.answer() : Promise.race([stream.answer(), silence()])).finally(stream.stop);
}

describe.each([
  ['query', schema.getQueryType()!, QUERIES],
  ['mutation', schema.getMutationType()!, MUTATIONS],
  ['subscription', schema.getSubscriptionType()!, SUBSCRIPTIONS],
])('%s', (kind, root, table) => {
  test('the table has every operation', () => {
    expect(Object.keys(table).sort()).toEqual(Object.keys(root.getFields()).sort());
  });

  test.each(Object.entries(table))('%s works for the callers in its row, and for no other', async (name, row) => {
    const transports = kind === 'subscription' ? ['WebSocket'] : ['HTTP', 'WebSocket'];
    const attempts = callers.flatMap((caller) => transports.map((transport) => ({ caller, transport })));
    const isExpected = ({ caller }: { caller: Caller }) => row.allowed.includes(caller);
    const outcomes: Record<string, string> = {};
    const attempt = async ({ caller, transport }: (typeof attempts)[number], args: Members) => {
      const client = transport === 'HTTP' ? world.callers[caller] : socketOf(caller);
      const query = documentFor(kind, root, name, row, args);
      const answer =
        kind === 'subscription' ? firstOf(client, query, args, isExpected({ caller })) : client.request(query, args);
      outcomes[`${caller} over ${transport}`] = outcomeOf(await answer, row);
    };
    const aim = async () => (await row.args?.(world)) ?? {};

    // The others go first, at the target that the first allowed caller then finds untouched.
    let args = await aim();
    await Promise.all(attempts.filter((one) => !isExpected(one)).map((one) => attempt(one, args)));
    for (const [index, one] of attempts.filter(isExpected).entries()) {
      if (index > 0 && kind !== 'query') args = await aim();
      await attempt(one, args);
    }

    const expected = attempts.map((one) => [
      `${one.caller} over ${one.transport}`,
      isExpected(one) ? 'allowed' : 'refused',
    ]);
    expect(outcomes).toEqual(Object.fromEntries(expected));
  });
});
