import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { JOIN_PATH } from '#protocol';
import { connect as connectSdk } from '#sdk';
import { Capacity } from '../../apps/hub/capacity.js';
import { Strangers } from '../../apps/hub/strangers.js';
import { sharedHub } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { post, requestToken } from '../protocol/raw-client.js';
import { generateKey, makeAssertion } from '../protocol/raw-wire.js';
import { codeOf, connected, pipeline, RAW } from '../protocol/scene.js';
import { lowered, stalled } from './probes.js';

const BIG = Buffer.alloc(8 * 2 ** 20 - 100, ' ');
/** The limit, and the few buffers of 64 KiB that Node fills before it is told to stop. */
const LITTLE = 2 ** 19;

async function dial(url: string): Promise<{ socket: Socket; heard: () => string }> {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  let heard = '';
  socket.on('data', (chunk) => (heard += String(chunk)));
  await once(socket, 'connect');
  return { socket, heard: () => heard };
}

describe('a caller with no token cannot make the hub read a large request', () => {
  const sized = `content-length: ${BIG.length}\r\n\r\n`;
  const chunked = `transfer-encoding: chunked\r\n\r\n${BIG.length.toString(16)}\r\n`;
  const cases = [
    ['POST /graphql', sized, /^HTTP\/1.1 401 .*UNAUTHENTICATED/s],
    ['POST /graphql', chunked, /^HTTP\/1.1 401 .*UNAUTHENTICATED/s],
    ['POST /oauth/token', sized, /^HTTP\/1.1 413 .*unauthenticatedBytes/s],
    [`POST ${JOIN_PATH.replace(/^\/?/, '/')}`, chunked, /^HTTP\/1.1 413 .*unauthenticatedBytes/s],
    ['POST /nowhere', sized, /^HTTP\/1.1 4/],
    ['GET /healthz', chunked, /^HTTP\/1.1 200/],
  ] as const;

  test('over HTTP', async () => {
    const { url } = await sharedHub();
    using seen = vi.spyOn(Strangers.prototype, 'add');

    const readOf = cases.map(async ([line, framing, answer]) => {
      const { socket, heard } = await dial(url);
      const { localPort } = socket;
      socket.write(`${line} HTTP/1.1\r\nhost: hub\r\ncontent-type: application/json\r\n${framing}`);
      socket.write(BIG);
      await until(() => expect(heard()).toMatch(answer));
      const hubsEnd = seen.mock.calls.map(([end]) => end as Socket).find((end) => end.remotePort === localPort)!;
      await until(() => expect(hubsEnd.destroyed).toBe(true));
      return [line, hubsEnd.bytesRead < LITTLE];
    });

    expect(await Promise.all(readOf)).toEqual(cases.map(([line]) => [line, true]));
  });

  test('and one that sends all before it reads is still told why', async () => {
    const { url } = await sharedHub();

    expect(await post(url, 'expired', BIG.toString())).toMatchObject({ status: 401 });
  });

  test('over a WebSocket', async () => {
    const { url } = await sharedHub();
    using seen = vi.spyOn(Strangers.prototype, 'add');
    const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws').on('error', () => {});
    await once(socket, 'open');
    const hubsEnd = seen.mock.lastCall![0] as Socket;

    socket.send(BIG.toString());

    expect((await once(socket, 'close')).map(String)).toEqual(['1009', 'Past the limit unauthenticatedBytes']);
    expect(hubsEnd.bytesRead).toBeLessThan(LITTLE);
  });
});

test('past the limit on connections the oldest stranger goes, and callers with a token stay and get in', async () => {
  const { url, intake, extractor } = await pipeline();
  const { log } = await sharedHub();
  const socket = connected(extractor);
  await socket.position();
  const waiting = extractor.take();
  await until(() => expect(log.waiting.watches).toBe(1));
  using _limit = lowered('unauthenticatedConnections', 5);

  const flood: Socket[] = [];
  for (let n = 0; n < 25; n++) flood.push((await dial(url)).socket);

  await until(() => expect(flood.map(({ closed }) => closed)).toEqual(flood.map((_, n) => n < 20)));
  const newcomer = connectSdk({ url, key: intake.key as any });
  const { id } = await newcomer.publish(RAW, {});
  expect((await waiting).message.id).toBe(id);
  expect(await codeOf(socket.position())).toBe('ok');
});

test('a stranger cannot bring many requests at once on one connection', async () => {
  const { socket, heard } = await dial((await sharedHub()).url);

  socket.write('GET /auth/link HTTP/1.1\r\nhost: hub\r\n\r\n'.repeat(50));

  await until(() => expect(socket.closed).toBe(true));
  expect(heard().split('HTTP/1.1 200').length - 1).toBeLessThanOrEqual(1);
});

testOnPostgres(
  'while strangers fill the open routes, agents renew their tokens and work, and probes are answered',
  async () => {
    const hub = await sharedHub();
    const { url, namespace, admin, intake } = await pipeline();
    const link = await connectSdk({ url, key: admin.key as any }).signInLink();
    const entered = await fetch(`${url}/auth/link`, {
      method: 'POST',
      headers: { origin: url },
      body: new URLSearchParams({ code: new URL(link.url).hash.slice(1) }),
      redirect: 'manual',
    });
    const cookie = entered.headers.getSetCookie()[0]!.split(';')[0]!;
    using _limit = lowered('unauthenticatedCalls', 6);
    using places = vi.spyOn(Capacity.prototype, 'take');
    using slow = stalled(hub, (_, parameters) => parameters.includes('nowhere'));
    const flood = Array.from({ length: 6 }, () => requestToken(url, makeAssertion(generateKey('nowhere/nobody'), url)));
    await until(() => expect([slow.count, places.mock.calls.length]).toEqual([4, 6]));

    const shed = {
      status: 503,
      errors: [{ extensions: { code: 'UNAVAILABLE', retryable: true, details: { limit: 'unauthenticatedCalls' } } }],
    };
    const forged = await requestToken(
      url,
      makeAssertion({ ...generateKey(`${namespace}/intake`), kid: intake.key.kid }, url),
    );
    expect({ status: forged.status, ...forged.body }).toMatchObject({ ...shed, error: 'temporarily_unavailable' });
    for (const [method, path] of [
      ['POST', JOIN_PATH],
      ['GET', '/auth/sign-in'],
      ['POST', '/auth/token'],
    ] as const) {
      const response = await fetch(new URL(path, url), { method });
      expect({ status: response.status, ...((await response.json()) as object) }).toMatchObject(shed);
    }
    expect(await connectSdk({ url, key: intake.key as any, retryFor: '0s' }).publish(RAW, {})).toMatchObject({
      duplicate: false,
    });
    expect((await fetch(`${url}/auth/token`, { method: 'POST', headers: { origin: url, cookie } })).status).toBe(200);
    for (const path of ['/healthz', '/readyz', '/metrics']) expect((await fetch(url + path)).status).toBe(200);

    expect(slow.count).toBe(4);
    slow.resume();
    expect(await Promise.all(flood)).toMatchObject(flood.map(() => ({ status: 401 })));
    expect((await fetch(new URL(JOIN_PATH, url), { method: 'POST' })).status).toBe(400);
  },
);
