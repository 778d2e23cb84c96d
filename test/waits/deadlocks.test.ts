import { describe, expect, test } from 'vitest';
import { runHub, runPeer } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { codeOf } from '../protocol/scene.js';
import { via } from '../tasks/desk.js';
import { CREW, ENTRY, handling, LIFT, LIFTED, locksSeenBy, POSTING, refusalOf, yard } from './yard.js';

const TOKEN = expect.any(Number);

async function ring(size: number) {
  const hub = await runHub();
  const hubs = [hub, await runPeer(hub)];
  const scene = await yard({}, hub);
  const agents = CREW.slice(0, size).map((name, seat) => via(hubs[seat % 2]!, scene[name]));
  return { admin: scene.admin, handlers: await Promise.all(agents.map((agent) => scene.atWork(agent))) };
}

describe.each([2, 3])("where %i agents on two hubs wait for each other's locks", (size) => {
  testOnPostgres('the closing wait fails at once and names the cycle, and the others go on (T6)', async () => {
    const { admin, handlers } = await ring(size);
    for (const [seat, handler] of handlers.entries()) await handler.lock(`r${seat}`);
    const [last, others] = [handlers.at(-1)!, handlers.slice(0, -1)];
    for (const [seat, handler] of others.entries()) expect(await handler.lock(`r${seat + 1}`)).toBeNull();
    const position = await admin.position();

    const { code, retryable, message, details } = await refusalOf(last.waitFor('r0'));

    expect([code, retryable, await admin.position()]).toEqual(['DEADLOCK', false, position]);
    // It is told the names of its own locks, and not that of the one between the other two.
    const locks = size === 2 ? ['r0', 'r1'] : ['r0', null, 'r2'];
    expect(details.cycle).toEqual(
      [last, ...others].map(({ agent, id }, step) => ({
        agent: agent.name,
        message: id,
        waitsFor: 'lock',
        lock: locks[step],
      })),
    );
    for (const { agent, id } of handlers) expect(message).toContain(`${agent.name} (${id})`);
    const rest = others.map(async (handler, seat) => [await handler.waitFor(`r${seat + 1}`), await handler.finish()]);
    await last.finish();
    expect(await Promise.all(rest)).toEqual(others.map(() => [TOKEN, []]));
  });

  testOnPostgres('and all ask at the same moment, exactly one is refused (T6)', async () => {
    const { handlers } = await ring(size);
    for (let round = 0; round < 20; round++) {
      await Promise.all(handlers.map((handler, seat) => handler.lock(`r${seat}`)));
      const codes = await Promise.all(
        handlers.map(async (handler, seat) => {
          const wanted = `r${(seat + 1) % size}`;
          const code = await codeOf(handler.waitFor(wanted));
          await handler.unlock(`r${seat}`, wanted);
          return code;
        }),
      );
      expect(codes.sort()).toEqual(['DEADLOCK', ...Array(size - 1).fill('ok')]);
    }
  });
});

describe('a cycle through a task', () => {
  test('is refused where the task wants a lock that its requester holds', async () => {
    const { ann, bob, atWork } = await yard();
    const a = await atWork(ann);
    await a.lock('crane');
    await a.request({ contract: LIFT, to: 'bob' });
    const b = await handling(bob);

    const { message, details } = await refusalOf(b.lock('crane'));

    expect(details.cycle).toEqual([
      { agent: 'bob', message: b.id, waitsFor: 'lock', lock: 'crane' },
      { agent: 'ann', message: a.id, waitsFor: 'task' },
    ]);
    expect(message).toBe(
      `This wait would never end. The cycle starts at bob (${b.id}), which waits for the lock "crane" held by ` +
        `ann (${a.id}), which waits for the task of bob (${b.id}).`,
    );
  });

  test('is not closed by a grant: the task that the asker waits for goes first', async () => {
    const { ann, bob, cy, atWork } = await yard();
    const [a, c] = [await atWork(ann), await atWork(cy)];
    await c.lock('crane');
    await a.lock('crane');
    await a.request({ contract: LIFT, to: 'bob' });
    const b = await handling(bob);
    await b.lock('crane');
    await c.finish();

    expect([await a.lock('crane'), await b.lock('crane')]).toEqual([null, TOKEN]);
    await b.reply();
    expect(await a.lock('crane')).toEqual(TOKEN);
  });

  test('that closes when a task returns to its first holder is refused at the next poll', async () => {
    const { admin, ann, bob, cy, atWork } = await yard();
    const a = await atWork(ann);
    await a.lock('crane');
    const id = await a.request({ contract: LIFT, to: 'bob' });
    await (await handling(bob)).request({ contract: LIFT, to: 'cy' });
    const c = await handling(cy);
    await admin.mutate('reassign', { id, to: 'di', reason: 'Try di.' });
    expect(await c.lock('crane')).toBeNull();

    await admin.mutate('reassign', { id, to: 'bob', reason: 'Back to bob.' });

    expect((await refusalOf(c.lock('crane'))).details.cycle).toHaveLength(3);
    expect(await locksSeenBy(admin)).toEqual([{ name: 'crane', agent: 'ann' }]);
  });

  test('is not made by A asking B asking A (T7)', async () => {
    const { ann, bob, atWork } = await yard();
    await (await atWork(ann)).request({ contract: POSTING, key: 'one', to: 'bob' });
    const b = await handling(bob);

    const back = await b.request({ contract: POSTING, key: 'two', to: 'ann' });

    expect((await handling(ann)).id).toBe(back);
  });
});

describe('a cycle through an ordered key', () => {
  test('is refused where a task would stand in line behind its own requester, and leaves no message', async () => {
    const { admin, foreman, ann } = await yard();
    await foreman.send({ contract: POSTING, key: 'k' });
    await foreman.send({ contract: POSTING, key: 'k' });
    const a = await handling(ann);

    const { code, details } = await refusalOf(a.request({ contract: POSTING, key: 'k' }));

    expect([code, details.cycle]).toEqual([
      'DEADLOCK',
      [
        { agent: 'ann', message: a.id, waitsFor: 'task' },
        { agent: null, message: expect.stringMatching(/^ann:/), waitsFor: 'order' },
      ],
    ]);
    expect(await admin.message(details.cycle[1].message)).toBeNull();
    // Nobody waits for a plain message, or for a task that leaves with an ack.
    await a.request({ contract: ENTRY, key: 'k' });
    await a.finish({ contract: LIFTED, replyTo: a.id }, { contract: POSTING, key: 'k' });
  });

  test.each(['task', 'lock'])('and a lock is refused whichever wait is last: the %s', async (last) => {
    const { foreman, ann, bob, atWork } = await yard();
    const a = await atWork(ann);
    await a.lock('crane');
    await foreman.send({ contract: POSTING, key: 'k', to: 'bob' });
    const b = await handling(bob);
    const waits = [() => a.request({ contract: POSTING, key: 'k' }), () => b.lock('crane')];
    if (last === 'task') waits.reverse();
    await waits[0]!();

    const { details } = await refusalOf(waits[1]!());

    expect(details.cycle.map(({ waitsFor }: any) => waitsFor)).toEqual(
      last === 'task' ? ['task', 'order', 'lock'] : ['lock', 'task', 'order'],
    );
  });
});
