import { agent, contract, Rejection } from 'shared-spine/sdk';
import { startTestHub } from 'shared-spine/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';

const Claim = contract('claims.extracted', 1, {
  owner: 'intake',
  schema: z.object({ claimId: z.string(), amountCents: z.int(), kind: z.enum(['water', 'fire']) }),
});
const Payout = contract('claims.payout', 1, {
  owner: 'risk',
  schema: z.object({ claimId: z.string(), amountCents: z.int() }),
  requireReader: false,
});

const intake = agent('intake', { team: 'intake', sends: [Claim] });
const decider = agent('decider', { team: 'risk', sends: [Payout] });

decider.on(Claim.pick('claimId', 'amountCents'), (claim, ctx) => {
  if (claim.amountCents > 500_000) throw new Rejection('too large to decide alone');
  ctx.emit(Payout, claim); // commits with the ack, and has the claim as its parent
});

test('a small claim is paid, and a large one waits for a person', async () => {
  await using hub = await startTestHub();
  await hub.add(intake, decider);

  await intake.publish(Claim, { claimId: 'c-1', amountCents: 120_000, kind: 'water' });
  await intake.publish(Claim, { claimId: 'c-2', amountCents: 900_000, kind: 'fire' });
  await hub.idle();

  expect(await hub.payloads(Payout)).toEqual([{ claimId: 'c-1', amountCents: 120_000 }]);
  expect(await hub.deadLetters()).toMatchObject([{ reader: 'decider', detail: 'too large to decide alone' }]);
});
