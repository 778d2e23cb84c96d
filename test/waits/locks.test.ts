import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { HEAD_START_MS } from '#messaging';
import { runHub, runPeer, sharedHub } from '../harness/hub.js';
import { sized } from '../harness/size.js';
import { until } from '../harness/until.js';
import type { RawClient } from '../protocol/raw-client.js';
import { codeOf, connected } from '../protocol/scene.js';
import { via } from '../tasks/desk.js';
import { CREW, ENTRY, type Handler, handling, inherited, LIFT, locksSeenBy, SHIFT, yard } from './yard.js';

const TOKEN = expect.any(Number);

describe('locks', () => {
  test('are taken all at once or not at all, and a waiter is woken with a higher token', async () => {
    const { admin, ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    const first = await a.lock('crane');
    const [granted] = await admin.events('types: ["lock.granted"]');
    expect(first).toBe(Number(granted!.position));

    expect(await b.lock('dock', 'crane')).toBeNull();
    expect(await locksSeenBy(admin, 'name agent message token heldBy')).toEqual([
      { name: 'crane', agent: 'ann', message: a.id, token: String(first), heldBy: 'ann' },
      { name: 'dock', agent: 'bob', message: b.id, token: null, heldBy: null },
      { name: 'crane', agent: 'bob', message: b.id, token: null, heldBy: 'ann' },
    ]);
    const waiting = b.waitFor('dock', 'crane');
    await a.unlock('crane');

    expect(await waiting).toBeGreaterThan(first!);
    await b.unlock('dock');
    expect([await a.lock('dock'), await a.lock('crane')]).toEqual([TOKEN, null]);
  });

  test('can be asked for and given up twice, and the second time records nothing', async () => {
    const { admin, ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    const token = await a.lock('crane', 'dock', 'crane');
    await b.lock('dock');
    const position = await admin.position();

    expect([await a.lock('dock', 'crane'), await a.lock('dock'), await b.lock('dock')]).toEqual([token, token, null]);
    expect(await b.unlock('crane')).toBe(false);
    expect(await admin.position()).toBe(position);

    const more = await a.lock('dock', 'gate');
    expect([more! > token!, await a.lock('dock', 'gate'), await a.lock('dock')]).toEqual([true, more, token]);
    expect([await a.unlock('dock'), await a.unlock('dock')]).toEqual([true, false]);
  });

  test('are withdrawn whole, and a poll under way does not ask again', async () => {
    const { admin, ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    await a.lock('crane');
    const waiting = b.waitFor('crane', 'dock');
    await until(async () => expect(await locksSeenBy(admin)).toHaveLength(3));

    await b.unlock('dock');

    expect(await waiting).toBeNull();
    expect(await locksSeenBy(admin)).toEqual([{ name: 'crane', agent: 'ann' }]);
  });

  test.each<[string, (holder: Handler, admin: RawClient) => Promise<unknown>]>([
    ['an ack', (holder) => holder.finish()],
    ['a nack', ({ agent, lease }) => agent.nack(lease, 'again')],
    ['a dead letter', ({ agent, lease }) => agent.nack(lease, 'never', false)],
    ['a release', ({ agent, lease }) => agent.release([lease])],
    ['a cancellation', ({ id }, admin) => admin.mutate('cancel', { id, reason: 'Not needed.' })],
  ])('end with their lease, at %s, and so do its requests', async (_, end) => {
    const { admin, ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    await a.lock('crane');
    const next = await atWork(bob);
    await b.lock('dock');
    const lost = codeOf(a.waitFor('dock'));
    const waiting = next.waitFor('crane');
    await until(async () => expect(await locksSeenBy(admin)).toHaveLength(4));

    await end(a, admin);

    expect([await waiting, await lost]).toEqual([TOKEN, 'LEASE_LOST']);
    expect(await locksSeenBy(admin, 'agent')).toEqual([{ agent: 'bob' }, { agent: 'bob' }]);
  });

  test('are freed when their holder goes silent and its lease expires', async () => {
    const { foreman, ann, bob, atWork } = await yard({ lease: '2s', retry: { attempts: 1 } });
    const b = await atWork(bob, { contract: ENTRY, key: 'long lease' });
    await foreman.send({ contract: SHIFT, to: 'ann' });
    const a = await handling(ann);
    const stale = await a.lock('crane');

    expect(await b.waitFor('crane')).toBeGreaterThan(stale!);
    expect(await codeOf(a.unlock('crane'))).toBe('LEASE_LOST');
  });

  test("free their waiter's place for another message", async () => {
    const { foreman, ann, bob, atWork } = await yard();
    await (await atWork(ann)).lock('crane');
    const stream = connected(bob).subscribe('subscription { deliveries(maxInFlight: 1) { deliveries { lease } } }');
    for (let sent = 0; sent < 2; sent++) await foreman.send({ contract: SHIFT, to: 'bob' });
    const [{ lease }] = (await stream.next()).deliveries;

    await bob.mutate('lock', { lease, names: ['crane'] });

    expect((await stream.next()).deliveries).toHaveLength(1);
  });

  test('refuse bad requests by cause, and take any text as a name', async () => {
    const { admin, ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    const many = (count: number, from = 0) => Array.from({ length: count }, (_, index) => `n${from + index}`);
    await expect(a.lock()).rejects.toThrow('at least one name');
    await expect(a.lock('')).rejects.toThrow('must not be empty');
    await expect(a.lock(...many(65))).rejects.toThrow('64 names');
    await expect(a.lock('é'.repeat(513))).rejects.toThrow('1024 bytes');
    expect(await codeOf(bob.mutate('lock', { lease: a.lease, names: ['x'] }))).toBe('LEASE_LOST');
    expect(await codeOf(admin.mutate('lock', { lease: a.lease, names: ['x'] }))).toBe('FORBIDDEN');

    const odd = ['\0', '\ud800', "'; DROP TABLE lines; --", 'a b'];
    await a.lock(...odd);
    expect((await locksSeenBy(admin)).map(({ name }) => name)).toEqual(odd);
    expect([await b.lock('\ud801'), await b.lock('\0', 'x')]).toEqual([TOKEN, null]);
    await expect(b.lock('x')).rejects.toThrow('already waits for "x"');

    for (let call = 0; call < 15; call++) await a.lock(...many(64, call * 64));
    await expect(a.lock(...many(64, 1000))).rejects.toThrow('1024 locks');
  });

  test('are listed to operators by team and by page, and named only to those who may read bodies', async () => {
    const { admin, nights, ann, ed, atWork } = await yard();
    await (await atWork(ann)).lock('crane', 'dock');
    await (await atWork(ed)).lock('crane');

    expect(await locksSeenBy(nights, 'name agent heldBy')).toEqual([{ name: null, agent: 'ed', heldBy: 'ann' }]);
    const [{ id }] = await locksSeenBy(admin, 'id', 'first: 1');
    expect(await locksSeenBy(admin, 'name', `first: 1, after: "${id}"`)).toEqual([{ name: 'dock' }]);
    expect(await codeOf(locksSeenBy(admin, 'id', 'after: "x"'))).toBe('BAD_REQUEST');
    expect(await codeOf(locksSeenBy(ann))).toBe('FORBIDDEN');
  });
});

describe('waiters', () => {
  test('for two locks are not starved by a stream of others that each want one', async () => {
    const { ann, bob, cy, di, atWork } = await yard();
    const [a, b, both, later] = [await atWork(ann), await atWork(bob), await atWork(cy), await atWork(di)];
    await a.lock('crane');
    await b.lock('dock');
    await both.lock('crane', 'dock');

    await a.unlock('crane');
    expect([await later.lock('crane'), await a.lock('crane')]).toEqual([null, null]);
    await b.unlock('dock');
    expect([await b.lock('dock'), await both.lock('crane', 'dock')]).toEqual([null, TOKEN]);

    await both.finish();
    expect([await a.lock('crane'), await later.lock('crane')]).toEqual([null, TOKEN]);
  });

  test('reserve nothing against a holder that they wait for', async () => {
    const { ann, bob, atWork } = await yard();
    const [a, b] = [await atWork(ann), await atWork(bob)];
    await a.lock('crane');
    await b.lock('crane', 'dock');

    expect(await a.lock('dock')).toEqual(TOKEN);
  });

  test.each([
    ['urgent', 1],
    ['patient', 2],
  ])('go by priority until one has waited out the head start: %s wins', async (winner, headStarts) => {
    const { admin, namespace, ann, bob, cy, atWork } = await yard();
    const [holder, patient, urgent] = [await atWork(ann), await atWork(bob), await atWork(cy, { priority: 2 })];
    await holder.lock('crane');
    await patient.lock('crane');
    await (
      await sharedHub()
    ).log.database.rows(sql`
      UPDATE lock_claims SET asked_at_ms = asked_at_ms - ${headStarts * HEAD_START_MS} WHERE namespace = ${namespace}`);
    await urgent.lock('crane');
    await holder.finish();

    const [first, second] = winner === 'urgent' ? [urgent, patient] : [patient, urgent];
    expect([await second.lock('crane'), await first.lock('crane')]).toEqual([null, TOKEN]);
    const priorities = await inherited(admin);
    expect(priorities[patient.id]).toBe(winner === 'patient' ? 2 : undefined);
  });

  test('pass their priority to the holder, to what that waits for, and to its place in each queue', async () => {
    const { admin, ann, bob, cy, di, ed, atWork } = await yard();
    const [a, b, rival] = [await atWork(ann), await atWork(bob), await atWork(di)];
    await b.lock('dock');
    await rival.lock('dock');
    await rival.request({ contract: LIFT, to: 'ed' });
    const task = await b.request({ contract: LIFT, to: 'ed' });
    await a.lock('crane');
    await a.lock('dock');
    const urgent = await atWork(cy, { priority: 7 });

    await urgent.lock('crane');

    expect(await inherited(admin)).toEqual({ [a.id]: 7, [b.id]: 7, [task]: 7 });
    expect((await handling(ed)).id).toBe(task);
    await b.unlock('dock');
    expect([await rival.lock('dock'), await a.lock('dock')]).toEqual([null, TOKEN]);
  });
});

const ROUNDS = sized(200, 30);

test(`five agents that each need two of five resources finish ${ROUNDS} rounds, one at a time and with rising tokens`, async () => {
  const hub = await runHub();
  // The embedded database has room for one hub.
  const peer = hub.log.database.engine.listen ? await runPeer(hub) : hub;
  const scene = await yard({}, hub);
  const forksOf = (agent: string) =>
    [0, 1].map((hand) => `fork ${(CREW.findIndex((name) => name === agent) + hand) % 5}`);
  const lastToken = new Map<string, number>();

  await Promise.all(
    CREW.map(async (name, seat) => {
      const handler = await scene.atWork(connected(via(seat % 2 ? peer : hub, scene[name])));
      const forks = forksOf(name);
      for (let round = 0; round < ROUNDS; round++) {
        const token = (await handler.waitFor(...forks))!;
        for (const fork of forks) {
          expect(token).toBeGreaterThan(lastToken.get(fork) ?? 0);
          lastToken.set(fork, token);
        }
        await handler.unlock(...forks);
      }
    }),
  );

  const events = await scene.admin.events('types: ["lock.granted", "lock.released"], first: 3000');
  expect(events).toHaveLength(10 * ROUNDS);
  const inUse = new Set<string>();
  for (const { type, actor } of events) {
    for (const fork of forksOf(actor)) {
      expect(inUse.delete(fork)).toBe(type === 'lock.released');
      if (type === 'lock.granted') inUse.add(fork);
    }
  }
  expect(await locksSeenBy(scene.admin)).toEqual([]);
}, 300_000);
