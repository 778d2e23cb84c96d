import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, type Authority, contract } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { rule } from '../policy/insurer.js';

const Mail = contract('mail', 1, {
  owner: 'a',
  schema: z.object({ rules: z.string() }),
  retry: { attempts: 2, backoff: '1ms' },
});
const Payout = contract('payout', 1, { owner: 'a', class: 'write', schema: z.object({ amountCents: z.int() }) });
const quiet = { team: 'a', onError: () => {} };

test('a handler sees its grant, marks and pins, and what it sends is judged under them', async () => {
  const spine = await freshSpine();
  const seen: Authority[] = [];
  const inbox = agent('inbox', { ...quiet, sends: [Mail], untrusted: true, delegates: ['send:*'] });
  const decider = agent('decider', { ...quiet, sends: [Payout], allow: ['write:payout'], sanitises: [Payout] });
  decider.on(Mail, async ({ rules }, ctx) => {
    seen.push(await ctx.authority());
    ctx.emit(Payout, { amountCents: 1 }, { applies: { underwriting: rules } });
  });
  await spine.run(
    inbox,
    decider,
    agent('payer', quiet).on(Payout, () => {}),
  );
  const grant = { subject: 'ann', actions: ['send:payout'], until: new Date(Date.now() + 3_600_000) };
  const send = (rules: string, actions = grant.actions) =>
    inbox.publish(Mail, { rules }, { applies: { underwriting: '7' }, grant: { ...grant, actions } });

  const [passes, otherVersion, ungranted] = [await send('7'), await send('8'), await send('7', [])];

  await expect.poll(() => spine.deliveriesOf(otherVersion.id)).toMatchObject([{ state: 'DEAD', attempts: 2 }]);
  await expect.poll(() => spine.deliveriesOf(ungranted.id)).toMatchObject([{ state: 'DEAD', attempts: 1 }]);
  await expect
    .poll(async () => (await spine.events('delivery.acked')).map(({ actor }) => actor))
    .toEqual(['decider', 'payer']);
  expect(await spine.deliveriesOf(passes.id)).toMatchObject([{ state: 'ACKED' }]);
  expect(seen[0]).toEqual({ grant, marks: ['untrusted'], pins: { underwriting: '7' } });
});

test('a sender is told how its approval ended, or that it needed none', async () => {
  const spine = await freshSpine();
  const decider = agent('decider', { ...quiet, sends: [Payout], allow: ['write'] });
  await spine.run(
    decider,
    agent('payer', quiet).on(Payout, () => {}),
  );
  await spine.admin.apply({ policies: [rule('large', 'payload.amountCents > 5', 'approve') as never] });
  const [small, large] = [
    await decider.publish(Payout, { amountCents: 5 }),
    await decider.publish(Payout, { amountCents: 6 }),
  ];
  const told = decider.approvalOf(large.id);

  await spine.admin.request('mutation ($id: ID!) { deny(id: $id, reason: "Too much.") { state } }', { id: large.id });

  expect(await told).toEqual({ state: 'DENIED', answers: [{ by: 'admin', approved: false, reason: 'Too much.' }] });
  expect(await decider.approvalOf(small.id)).toBeUndefined();
});

test('an effect that needs approval waits with its slot free, and runs once it has that', async () => {
  const spine = await freshSpine();
  const paid: number[] = [];
  const decider = agent('decider', { ...quiet, sends: [Payout], allow: ['write'] });
  const payer = agent('payer', quiet).on(Payout, async (input, ctx) => {
    await ctx.effect('pay', () => paid.push(input.amountCents), { class: 'write', input });
  });
  await spine.run(decider, payer);
  const yes = await decider.publish(Payout, { amountCents: 1 });
  const no = await decider.publish(Payout, { amountCents: 2 });
  await expect.poll(() => spine.events('approval.requested')).toHaveLength(2);
  expect(paid).toEqual([]);

  for (const { data } of await spine.events('approval.requested')) {
    const verb = String(data.message) === yes.position ? 'approve' : 'deny';
    await spine.admin.request(`mutation { ${verb}(id: "${data.approval}", reason: "So.") { state } }`);
  }

  await expect.poll(() => spine.deliveriesOf(yes.id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  await expect.poll(() => spine.deliveriesOf(no.id)).toMatchObject([{ state: 'DEAD', attempts: 1 }]);
  expect(paid).toEqual([1]);
});
