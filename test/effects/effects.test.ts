import { describe, expect, test } from 'vitest';
import { erasable } from '#log';
import { hooks } from '../../apps/hub/capabilities.js';
import { BeginEffect, BeginEffectHandler } from '../../libs/effects/begin-effect.js';
import { messageCancelled } from '../../libs/runs/events.js';
import { runHub, runPeer, sharedHub } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { statementsFor } from '../harness/statements.js';
import { until } from '../harness/until.js';
import type { Members } from '../protocol/raw-wire.js';
import { codeOf } from '../protocol/scene.js';
import { ASK, desk, via } from '../tasks/desk.js';
import { begin, doubts, effectsOf, end, PAY, payments, resolve } from './payments.js';

const input = { cents: 900, note: 'nul \0' };
const receipt = { charge: 'ch_1' };

/** A payer that holds a message, and has begun to charge for it. */
async function charging(effect: Members = {}, terms: Members = {}) {
  const cast = await payments(terms);
  const id = await cast.shop.send({ contract: PAY });
  const { lease } = await cast.payer.take();
  const { key } = await begin(cast.payer, lease, { input, ...effect });
  const status = async () => (await cast.admin.message(id, 'deliveries { state holds }')).deliveries[0];
  return { ...cast, id, lease, key, status };
}

const HELD = { state: 'HELD', holds: ['effect'] };
const QUEUED = { state: 'QUEUED', holds: [] };

describe('an effect', () => {
  test('is recorded once however often each call is repeated, and a retry gets its receipt', async () => {
    const { admin, payer, id, lease, key } = await charging();

    expect(await begin(payer, lease, { input })).toEqual({ key, done: false, receipt: null });
    expect(await effectsOf(admin, id, 'state receipt')).toEqual([{ state: 'BEGUN', receipt: null }]);
    expect([await end(payer, lease, key, receipt), await end(payer, lease, key, 'other')]).toEqual([receipt, receipt]);
    await payer.nack(lease, 'Crashed.');

    expect(await begin(payer, (await payer.take()).lease)).toEqual({ key, done: true, receipt });
    expect(await admin.events('types: ["effect.begun", "effect.ended", "effect.doubted"]')).toMatchObject([
      { type: 'effect.begun', actor: 'payer' },
      { type: 'effect.ended', actor: 'payer' },
    ]);
  });

  test('has a key of its own for each name, reader, message and namespace', async () => {
    const [{ admin, shop, payer, bystander, lease, key }, elsewhere] = [await charging(), await charging()];
    await admin.apply({ agents: [{ name: 'bystander', team: 'finance', reads: [PAY] }] });
    await shop.send({ contract: PAY });

    const others = [
      await begin(payer, lease, { name: 'refund' }),
      await begin(payer, (await payer.take()).lease),
      await begin(bystander, (await bystander.take()).lease),
    ];

    expect(new Set([key, elsewhere.key, ...others.map((other) => other.key)]).size).toBe(5);
    expect(key).toMatch(/^[\da-f]{8}-[\da-f]{4}-8[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  });

  test('that is idempotent runs again under its key, for another holder too, and keeps every receipt', async () => {
    const { admin, asker, left, right } = await desk();
    const id = await asker.send({ contract: ASK });
    const first = (await left.take()).lease;
    const { key } = await begin(left, first, { idempotent: true, input: 1 });
    await admin.mutate('reassign', { id, to: 'right', reason: 'Stuck.' });
    const second = (await right.take()).lease;

    expect(await begin(right, second, { idempotent: true, input: 2 })).toMatchObject({ key, done: false });
    expect([await end(left, first, key, 'a'), await end(right, second, key, 'b')]).toEqual(['a', 'a']);
    expect(await effectsOf(admin, id, 'receipt intents { agent input receipt }')).toEqual([
      {
        receipt: 'a',
        intents: [
          { agent: 'left', input: 1, receipt: 'a' },
          { agent: 'right', input: 2, receipt: 'b' },
        ],
      },
    ]);
    expect(await admin.events('types: ["effect.doubted"]')).toEqual([]);
  });

  test('cannot begin below a cancellation that has yet to reach its delivery', async () => {
    const { log } = await sharedHub();
    const { namespace, payer, id, lease } = await charging();
    const message = Number((await payer.message(id, 'position')).position);
    const caller = { namespace, name: 'payer', kid: payer.key.kid, scopes: undefined, expiresAtMs: Infinity };
    const body = erasable({ reason: 'Withdrawn.' });
    const data = { id, message, run: message, digest: body.digest };

    // Submitted together, so that no sweep comes between them.
    const [, code] = await Promise.all([
      log.submit(caller, { plan: () => ({ decide: (decision) => decision.append(messageCancelled, data, body) }) }),
      codeOf(
        new BeginEffectHandler(log, hooks).execute(
          new BeginEffect(caller, { lease, name: 'next', idempotent: true, class: 'read' }),
        ),
      ),
    ]);

    expect(code).toBe('CANCELLED');
  });

  test('refuses bad input by its cause', async () => {
    const { payer, bystander, oncall, lease, key } = await charging();
    const deep = JSON.parse('['.repeat(65) + ']'.repeat(65));

    const refusals: [Promise<unknown>, string][] = [
      [begin(payer, lease, { name: ' ' }), '`name` must say'],
      [begin(payer, lease, { name: 'n'.repeat(1025) }), "bytes in an effect's name"],
      [begin(payer, lease, { input: 'changed' }), 'Give each effect its own name'],
      [begin(payer, lease, { input, idempotent: true }), 'Give each effect its own name'],
      [begin(payer, lease, { name: 'deep', input: deep }), 'levels of nesting'],
      [begin(payer, `\0${lease}`), 'not a current lease'],
      [begin(bystander, lease), 'not a current lease'],
      [end(payer, lease, key, 'r'.repeat(1 << 20)), "bytes in an effect's input or receipt"],
      [end(payer, lease, key, 2 ** 60), 'Send it as a string'],
      [end(payer, lease, 'charge'), '`key` must be a UUID'],
      [end(payer, `x${lease}`, key), 'began no effect'],
      [end(payer, '\0', key), 'began no effect'],
      [end(bystander, lease, key), 'began no effect'],
      [resolve(oncall, key, true), 'payer may still give its receipt'],
      [resolve(oncall, key, false, receipt), 'has no `receipt`'],
      [resolve(oncall, key, true, receipt, ''), '`reason` must say why'],
    ];

    await Promise.all(refusals.map(([call, cause]) => expect(call).rejects.toThrow(cause)));
  });

  test('costs a delivery that has none no query', async () => {
    const { log } = await sharedHub();
    const { namespace, shop, payer } = await payments();
    const sentFor = async (work: () => Promise<unknown>) =>
      (await statementsFor(log.database, namespace, work)).map(({ text }) => text).join();

    const plain = await sentFor(async () => {
      await shop.send({ contract: PAY });
      // In another namespace, whose statements must not count.
      await charging();
      await payer.finish(await payer.take());
    });

    expect(plain).toContain('deliveries');
    expect(plain).not.toContain('effect');
    await shop.send({ contract: PAY });
    expect(await sentFor(async () => begin(payer, (await payer.take()).lease))).toContain('effect');
  });
});

describe('an intent with no receipt', () => {
  test.each(['nack', 'release', 'expiry'])('holds its delivery for a person after its %s', async (ending) => {
    const { payer, oncall, lease, key, status } = await charging({}, ending === 'expiry' ? { lease: '2s' } : {});

    if (ending === 'nack') await payer.nack(lease, 'Timed out.');
    if (ending === 'release') await payer.release([lease]);

    await until(async () => expect(await status()).toEqual(HELD));
    expect(await payer.claim()).toEqual([]);
    expect(await doubts(oncall, 'subject teams effect { state name input }')).toEqual([
      { subject: key, teams: ['finance', 'intake'], effect: { state: 'UNKNOWN', name: 'charge', input } },
    ]);
  });

  test.each([
    [true, { done: true, receipt }],
    [false, { done: false, receipt: null }],
  ])('where a person finds that happened is %s, gives the retry %j', async (happened, retry) => {
    const { admin, payer, oncall, lease, key } = await charging();
    await payer.nack(lease, 'Timed out.');

    for (const _ of ['once', 'again']) await resolve(oncall, key, happened, retry.receipt);

    expect(await codeOf(resolve(admin, key, !happened))).toBe('EFFECT_CLOSED');
    expect(await begin(payer, (await payer.take()).lease)).toEqual({ key, ...retry });
    expect(await doubts(admin)).toEqual([]);
    expect(await admin.ask('{ events(types: ["effect.resolved"]) { actor reason } }')).toEqual([
      { actor: 'oncall', reason: 'Rang the bank.' },
    ]);
  });

  test('keeps the hold until the last is settled, which a late receipt does too', async () => {
    const { admin, payer, oncall, id, lease, key, status } = await charging();
    const mail = await begin(payer, lease, { name: 'mail' });
    await payer.nack(lease, 'Timed out.');

    await resolve(oncall, mail.key, false);
    expect(await status()).toEqual(HELD);
    await end(payer, lease, key, receipt);
    expect([await status(), await doubts(admin)]).toEqual([QUEUED, []]);

    await end(payer, lease, mail.key, 'sent after all');
    expect(await effectsOf(admin, id, 'state receipt resolvedBy')).toEqual([
      { state: 'DONE', receipt, resolvedBy: null },
      { state: 'DONE', receipt: 'sent after all', resolvedBy: null },
    ]);
  });

  test.each(['ACKED', 'DEAD', 'CANCELLED'])('is unknown once its delivery is %s, even if idempotent', async (state) => {
    const { admin, payer, id, lease, key, status } = await charging({ idempotent: true });

    if (state === 'ACKED') await payer.ack([{ lease }]);
    if (state === 'DEAD') await payer.nack(lease, 'No.', false);
    if (state === 'CANCELLED') {
      await payer.nack(lease, 'Later.');
      await admin.mutate('cancel', { id, reason: 'Withdrawn.' });
    }

    expect(await status()).toEqual({ state, holds: [] });
    expect([await effectsOf(admin, id), await doubts(admin)]).toEqual([[{ state: 'UNKNOWN' }], [{ subject: key }]]);
  });

  test.each([false, true])('runs again after a redrive, with no person, only if idempotent: %s', async (idempotent) => {
    const { admin, payer, lease, key, status } = await charging({ idempotent });
    await payer.nack(lease, 'No.', false);

    await admin.mutate('redrive', { ids: [(await admin.deadLetters())[0].id] });

    expect(await status()).toEqual(idempotent ? QUEUED : HELD);
    if (!idempotent) await resolve(admin, key, false);
    expect(await begin(payer, (await payer.take()).lease, { idempotent })).toMatchObject({ key, done: false });
    expect(await doubts(admin)).toEqual([]);
  });

  test('goes to a person when the retry no longer calls it idempotent', async () => {
    const { admin, payer, lease, key, status } = await charging({ idempotent: true });
    await payer.nack(lease, 'Timed out.');
    const retry = (await payer.take()).lease;

    const codes = [await codeOf(begin(payer, retry)), await codeOf(begin(payer, retry, { idempotent: true }))];
    await payer.nack(retry, 'Unknown.');

    expect(codes).toEqual(['EFFECT_UNKNOWN', 'EFFECT_UNKNOWN']);
    expect([await status(), await doubts(admin)]).toEqual([HELD, [{ subject: key }]]);
  });

  test("stays with its agent's responders, and held, when its task changes hands", async () => {
    const { admin, asker, left, right, oncall } = await desk();
    await admin.apply({ operators: [{ name: 'oncall', roles: ['responder'], teams: ['risk'] }] });
    const id = await asker.send({ contract: ASK });
    const { key } = await begin(left, (await left.take()).lease);

    await admin.mutate('reassign', { id, reason: 'Stuck.' });

    expect(await right.claim()).toEqual([]);
    expect(await doubts(oncall, 'agent effect { name }')).toEqual([{ agent: 'left', effect: { name: 'charge' } }]);
    await resolve(oncall, key, true, receipt);
    expect(await begin(right, (await right.take()).lease)).toEqual({ key, done: true, receipt });
  });

  test('shows its text to a responder only while it is unknown, and to no other without the body', async () => {
    const { shop, payer, oncall, outsider, architect, id, lease, key } = await charging();
    const names = () =>
      Promise.all([shop, oncall, architect].map(async (client) => (await effectsOf(client, id, 'name'))[0].name));
    expect(await names()).toEqual(['charge', null, null]);

    await payer.nack(lease, 'Timed out.');

    expect(await names()).toEqual(['charge', 'charge', null]);
    expect(await doubts(architect, 'effect { input intents { input } }')).toEqual([
      { effect: { input: null, intents: [{ input: null }] } },
    ]);
    expect(await Promise.all([outsider, architect, payer].map((client) => codeOf(resolve(client, key, true))))).toEqual(
      ['NOT_FOUND', 'FORBIDDEN', 'FORBIDDEN'],
    );
  });

  testOnPostgres('ends as done when a late receipt races a person who says otherwise, on two hubs', async () => {
    const hub = await runHub();
    const peer = await runPeer(hub);
    const { admin, shop, payer, oncall } = await payments({}, hub);

    for (let round = 0; round < 10; round++) {
      await shop.send({ contract: PAY });
      const { lease } = await payer.take();
      const { key } = await begin(payer, lease);
      await payer.nack(lease, 'Timed out.');
      const [code] = await Promise.all([codeOf(resolve(via(peer, oncall), key, false)), end(payer, lease, key, round)]);

      const retry = await payer.take();
      expect(['ok', 'EFFECT_CLOSED']).toContain(code);
      expect(await begin(payer, retry.lease)).toEqual({ key, done: true, receipt: round });
      await payer.finish(retry);
    }
    expect(await doubts(admin)).toEqual([]);
  });
});
