import { describe, expect, test } from 'vitest';
import { atEnd } from '../harness/scratch.js';
import type { Answer, RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { documentFor, kindsOf, outcomeOf } from './calls.js';
import { type Caller, makeWorld } from './world.js';

const world = await makeWorld();
const callers = Object.keys(world.callers) as Caller[];

const sockets = new Map<Caller, RawClient>();
function socketOf(caller: Caller): RawClient {
  // The hub closes a socket that has no token, so that caller opens one for each call.
  const client = (caller === 'nobody' ? undefined : sockets.get(caller)) ?? world.callers[caller].overSocket();
  if (sockets.get(caller) !== client) atEnd(() => Promise.resolve(client.socket!.dispose()).catch(() => {}));
  sockets.set(caller, client);
  return client;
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

describe.each(await kindsOf(world.admin))('%s', (kind, root, table) => {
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
      outcomes[`${caller} over ${transport}`] = outcomeOf(await answer, row, world.namespace);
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
