import { createHook } from 'node:async_hooks';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { ClientSocket } from '../../apps/hub/client-socket.js';
import { publishRefused } from '#messaging';
import { runPeer, sharedHub } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { BATCH, RawClient } from '../protocol/raw-client.js';
import { codeOf, connected, pipeline, RAW } from '../protocol/scene.js';
import { scrape } from './probes.js';

const DELIVERIES = `subscription { deliveries ${BATCH} }`;

/** A socket with no client library, which would read on by itself and say goodbye. */
async function bareSocket({ url, token }: RawClient) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  onTestFinished(() => socket.terminate());
  const send = (message: object) => socket.send(JSON.stringify(message));
  await once(socket, 'open');
  send({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } });
  await once(socket, 'message');
  return {
    socket,
    send,
    subscribe: (id: number, query: string) => send({ id: `${id}`, type: 'subscribe', payload: { query } }),
  };
}

test('a thousand subscriptions that open and drop on a quiet hub leave no waiter, place or timer', async () => {
  const hub = await sharedHub();
  const { extractor } = await pipeline();
  const timers = new Set<number>();
  // Pings, long polls and tokens' lives. The pool's timers are shorter, and the test's own run for about a minute.
  const isSubscribers = (delayMs: number) => (delayMs > 11_000 && delayMs <= 50_000) || delayMs > 120_000;
  const hook = createHook({
    init: (id, type, _, timer: any) => type === 'Timeout' && isSubscribers(timer['_idleTimeout']) && timers.add(id),
    destroy: (id) => timers.delete(id),
  }).enable();
  onTestFinished(() => void hook.disable());
  const clients = await Promise.all(Array.from({ length: 20 }, () => bareSocket(extractor)));
  const kinds = [
    'subscription { deliveries { seals { id } } }',
    'subscription { events { position } }',
    'mutation { claim(waitMs: 50000) { seals { id } } }',
  ];
  for (const { subscribe } of clients) {
    for (let id = 0; id < 50; id++) subscribe(id, kinds[id % 3]!);
    // A pace that the database keeps up with, on any machine.
    await extractor.position();
  }
  await until(() => expect([hub.log.waiting.watches, timers.size > 1500]).toEqual([1000, true]));

  for (const [n, { socket, send, subscribe }] of clients.entries()) {
    // Some end each subscription, some say goodbye, and some vanish in the midst of making another.
    if (n % 3 === 0) for (let id = 0; id < 50; id++) send({ id: `${id}`, type: 'complete' });
    subscribe(50, DELIVERIES);
    if (n % 3 === 2) socket.terminate();
    else socket.close();
  }

  await until(() => expect([hub.log.waiting.watches, timers.size]).toEqual([0, 0]));
  hook.disable();
  const value = await scrape(hub);
  expect([value('spine_subscriptions'), value('spine_calls')]).toEqual([0, 0]);
});

test('for a subscriber that stalls through 100,000 events the hub holds one page, and it resumes with no gap', async () => {
  const { log } = await sharedHub();
  const { namespace, admin } = await pipeline();
  const { socket, subscribe } = await bareSocket(admin);
  let [read, written, last, gaps] = [0, 0, 0, 0];
  using _reads = interceptStatements(log.database, async (execute, text, parameters) => {
    const result = await execute(text, parameters);
    if (text.includes('SELECT at_ms, entry')) read += result.rows.length;
    return result;
  });
  // oxlint-disable-next-line typescript/unbound-method -- it is called with its own socket
  const { send } = ClientSocket.prototype;
  using sending = vi.spyOn(ClientSocket.prototype, 'send').mockImplementation(function (this: ClientSocket, frame) {
    return send.call(this, frame).finally(() => written++);
  });
  socket.on('message', (frame: Buffer) => {
    const position = Number(JSON.parse(frame.toString()).payload.data.events.position);
    if (position !== last + 1) gaps++;
    last = position;
  });
  // Pings queue behind the events, and the hub would take the silence for a dead connection.
  const pongs = setInterval(() => socket.pong(), 1000);
  onTestFinished(() => clearInterval(pongs));
  socket.pause();
  subscribe(1, 'subscription { events { position entry } }');

  for (let batch = 0; batch < 10; batch++) {
    await log.submit(
      { namespace, name: 'intake' },
      {
        plan: () => ({
          decide: (decision) => {
            for (let n = 0; n < 10_000; n++) decision.append(publishRefused, { code: 'FORBIDDEN', contract: null });
          },
        }),
      },
    );
  }
  await until(async () => {
    const before = written;
    await sleep(500);
    expect([written, sending.mock.calls.length]).toEqual([before, before + 1]);
  });

  // What was written is with the operating system, whose buffers are a few MiB.
  expect(written).toBeLessThan(75_000);
  expect(read - written).toBeLessThanOrEqual(500);
  sending.mockRestore();
  socket.resume();
  const end = Number(await admin.position());
  await until(() => expect(last).toBe(end), 110_000);
  expect([end > 100_000, gaps]).toEqual([true, 0]);
}, 240_000);

testOnPostgres(
  'a key that is revoked on another hub ends each kind of subscription, with nothing more sent',
  async () => {
    const hub = await sharedHub();
    // With no NOTIFY, only the poll of the heads can tell this hub.
    const other = await runPeer(hub, { notify: false });
    const { admin, intake, extractor } = await pipeline();
    const there = connected(new RawClient(other.url, extractor.key, extractor.token, extractor.origin));
    const streams = [
      DELIVERIES,
      'subscription { events { position } }',
      `mutation { claim(waitMs: 50000) ${BATCH} }`,
    ].map((query) => there.subscribe(query));
    await until(() => expect(other.log.waiting.watches).toBe(3));

    await admin.ask(`mutation { revokeKey(kid: "${extractor.key.kid}") { kid } }`);

    expect(await Promise.all(streams.map((stream) => codeOf(stream.next())))).toEqual(
      streams.map(() => 'UNAUTHENTICATED'),
    );
    expect(other.log.waiting.watches).toBe(0);
    expect(await admin.statusOf(await intake.send({ contract: RAW }))).toMatchObject([{ state: 'QUEUED' }]);
  },
);
