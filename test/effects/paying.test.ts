import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { agent, type Context, contract } from '#sdk';
import { runNode } from '../harness/processes.js';
import { atEnd, scratchFolder } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';

const payContract = (lease: string) =>
  contract('pay', 1, { owner: 'finance', schema: z.object({ cents: z.int() }), lease, retry: { backoff: '0ms' } });

/** On loopback. `requests` has the key of each request, and `charges` that of each that took money. */
async function openBank(honoursKeys: boolean) {
  const [requests, charges]: [string[], string[]] = [[], []];
  const server = createServer(({ headers }, response) => {
    const key = String(headers['idempotency-key']);
    requests.push(key);
    if (!honoursKeys || !charges.includes(key)) charges.push(key);
    response.end(JSON.stringify({ charge: charges.lastIndexOf(key) + 1 }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, charges };
}

const stateOf = async (spine: Spine, id: string) => (await spine.deliveriesOf(id))[0]!.state;
const reaches = (spine: Spine, id: string, state: string) =>
  until(async () => expect(await stateOf(spine, id)).toBe(state));
const inboxOf = async ({ admin }: Spine) => (await admin.request<any>('{ inbox { effect { key name input } } }')).inbox;

/** Kills a payer after the bank has accepted, and starts another. */
async function crash(keys: 'honoured' | 'ignored', before: 'receipt' | 'ack') {
  const [spine, bank] = [await freshSpine(), await openBank(keys === 'honoured')];
  const Pay = payContract('3s');
  const shop = agent('shop', { team: 'finance', sends: [Pay] });
  await spine.run(shop);
  await spine.admin.apply({ agents: [{ name: 'payer', team: 'finance', reads: [Pay.ref] }] });
  const env = { SPINE_URL: spine.hub.url, SPINE_KEY: join(scratchFolder(), 'payer.key.json') };
  writeFileSync(env.SPINE_KEY, JSON.stringify(await spine.keyFor('payer')));
  const start = (...args: string[]) => runNode(['test/effects/payer-process.mjs', bank.url, keys, ...args], env);
  const { id } = await shop.publish(Pay, { cents: 900 });

  const doomed = start(before);
  await doomed.printed(/stalled/);
  doomed.child.kill('SIGKILL');
  await doomed.exited;
  return { spine, bank, id, successor: start() };
}

describe('T1: a payer that is killed after the bank accepted', () => {
  test.concurrent.each([
    ['honoured', 'ack', 1],
    ['ignored', 'ack', 1],
    ['honoured', 'receipt', 2],
  ] as const)(
    'charges once, with no person, where keys are %s and it dies before its %s',
    async (keys, before, asked) => {
      const { spine, bank, id, successor } = await crash(keys, before);

      await successor.printed(/paid with charge 1$/);

      await reaches(spine, id, 'ACKED');
      expect([bank.charges.length, bank.requests.length]).toEqual([1, asked]);
      expect(await spine.events('effect.doubted')).toEqual([]);
    },
  );

  test.concurrent('asks a person where keys are ignored and it dies before its receipt', async () => {
    const { spine, bank, id, successor } = await crash('ignored', 'receipt');

    await reaches(spine, id, 'HELD');
    const [key] = bank.charges;
    expect(await inboxOf(spine)).toEqual([{ effect: { key, name: 'charge', input: { cents: 900 } } }]);
    await spine.admin.request(
      'mutation ($key: ID!) { resolveEffect(key: $key, happened: true, receipt: { charge: 41 }, reason: "On the statement.") }',
      { key },
    );

    await successor.printed(/paid with charge 41$/);
    await reaches(spine, id, 'ACKED');
    expect(bank.requests).toEqual([key]);
  });
});

describe('ctx.effect', () => {
  async function handling(handle: (ctx: Context) => unknown) {
    const spine = await freshSpine();
    const Pay = payContract('10m');
    const shop = agent('shop', { team: 'finance', sends: [Pay] });
    const payer = agent('payer', { team: 'finance', onError: () => {} }).on(Pay, (_, ctx) => handle(ctx));
    await spine.run(shop, payer);
    return { spine, id: (await shop.publish(Pay, { cents: 900 })).id };
  }

  test('gives the first attempt the receipt as later ones get it', async () => {
    const seen: unknown[] = [];
    const { spine, id } = await handling(async (ctx) => {
      const dated = await ctx.effect('charge', () => ({ at: new Date(ctx.attempt) }));
      const empty = await ctx.effect('mail', async () => {});
      expectTypeOf(dated).toEqualTypeOf<{ at: string }>();
      seen.push([dated, empty]);
      if (ctx.attempt === 1) throw new Error('Later.');
    });

    await reaches(spine, id, 'ACKED');

    expect(seen).toEqual(Array(2).fill([{ at: '1970-01-01T00:00:00.001Z' }, null]));
  });

  test.each([
    [true, 2, 'ACKED'],
    [false, 1, 'HELD'],
  ])('lets a handler try again after a throw only if idempotent: %s', async (idempotent, calls, state) => {
    const keys: string[] = [];
    const charge = (key: string) => (keys.push(key) === 1 ? Promise.reject(new Error('Timed out.')) : 'ok');
    const { spine, id } = await handling((ctx) =>
      ctx.effect('charge', charge, { idempotent }).catch(() => ctx.effect('charge', charge, { idempotent })),
    );

    await reaches(spine, id, state);

    expect([keys, (await spine.deliveriesOf(id))[0]!.attempts]).toEqual([Array(calls).fill(keys[0]), 1]);
  });

  test('keeps the ack back until an effect that was not awaited has its receipt', async () => {
    const { spine, id } = await handling((ctx) => void ctx.effect('charge', () => ctx.budget().then(() => 'ok')));

    await reaches(spine, id, 'ACKED');

    expect([(await spine.events('effect.ended')).length, await spine.events('effect.doubted')]).toEqual([1, []]);
  });

  test('records the receipt of an act that outlasts the cancellation of its message', async () => {
    const { spine, id } = await handling((ctx) =>
      ctx.effect('charge', () => once(ctx.signal, 'abort').then(() => 'ok')),
    );
    await until(async () => expect(await spine.events('effect.begun')).toHaveLength(1));

    await spine.admin.request('mutation ($id: ID!) { cancel(id: $id, reason: "Withdrawn.") }', { id });

    await until(async () => expect(await spine.events('effect.ended')).toHaveLength(1));
    expect([(await spine.events('effect.doubted')).length, await inboxOf(spine)]).toEqual([1, []]);
  });

  test('asks a person where the receipt cannot be stored', async () => {
    const { spine, id } = await handling((ctx) => ctx.effect('charge', () => 900n));

    await reaches(spine, id, 'HELD');

    expect((await spine.admin.request<any>('{ events(types: ["delivery.failed"]) { reason } }')).events).toEqual([
      { reason: expect.stringContaining('The receipt of the effect charge is not JSON') },
    ]);
  });
});
