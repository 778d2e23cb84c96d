import type { ServerResponse } from 'node:http';
import { expect, test } from 'vitest';
import { newEndpoint } from '../../libs/inbox/endpoints.js';
import { afterFailure } from '../../libs/inbox/retry.js';
import { send } from '../../libs/inbox/send.js';
import { Receiver } from './receiver.js';

const NOW_MS = Date.parse('2026-01-31T09:30:00Z');

async function attempt(answer: (response: ServerResponse) => void, timeoutMs = 60_000) {
  const receiver = await Receiver.start();
  receiver.answer = answer;
  const { signal } = new AbortController();
  return send(
    newEndpoint(receiver.url),
    { id: 'msg_1', body: Buffer.from('{}') },
    { nowMs: NOW_MS, timeoutMs, signal },
  );
}

test('a redirect is a failure, and is not followed', async () => {
  const elsewhere = await Receiver.start();

  const failure = await attempt((response) => response.writeHead(307, { location: elsewhere.url }).end());

  expect(failure).toEqual({ error: 'HTTP_307' });
  expect(elsewhere.requests).toEqual([]);
});

test('a receiver that never answers times out', async () => {
  expect(await attempt(() => {}, 50)).toEqual({ error: 'TIMEOUT' });
});

test('a success counts though its body never ends', async () => {
  expect(await attempt((response) => response.writeHead(200).write('and so on'))).toBeUndefined();
});

test.each([
  ['120', 120_000],
  ['Sat, 31 Jan 2026 09:31:00 GMT', 60_000],
  ['soon', undefined],
])('Retry-After: %s is read as %s ms', async (header, retryAfterMs) => {
  const failure = await attempt((response) => response.writeHead(429, { 'retry-after': header }).end());

  expect(failure).toEqual({ error: 'HTTP_429', retryAfterMs });
});

test('the wait doubles up to five minutes, and the third failure in a row makes a webhook failing', () => {
  const after = (failures: number, random = 1) => afterFailure({ error: 'TIMEOUT' }, failures, random);

  expect([after(1), after(2, 0), after(3), after(5000)]).toEqual([
    { waitMs: 1000, isFailing: false },
    { waitMs: 1000, isFailing: false },
    { waitMs: 4000, isFailing: true },
    { waitMs: 300_000, isFailing: true },
  ]);
});

test('a receiver can put off a retry by an hour at most, and not unseen', () => {
  const after = (retryAfterMs: number) => afterFailure({ error: 'HTTP_503', retryAfterMs }, 1, 0);

  expect(after(20_000)).toEqual({ waitMs: 20_000, isFailing: false });
  expect(after(Infinity)).toEqual({ waitMs: 3_600_000, isFailing: true });
});
