// A surveyor (A) measures the damage, an estimator (B) and an adjuster (C) build on that, and a payer (D) pays.
import { type Agent, agent, type Notice } from 'shared-spine/sdk';
import { Claim, Decision, Estimate, Scheduled, Survey, Visit } from './contracts.js';

const CENTS_PER_M2 = 5000;
const EXCESS_CENTS = 10_000;

/** All that the agents have to do with, outside the hub. */
export interface World {
  measure(claimId: string): number;
  /** Resolves when the bank next takes payments. */
  paymentRun(): Promise<void>;
  pay(claimId: string, amountCents: number): void;
  tell(agent: string, notice: Notice): void;
}

export function agentsIn(world: World): Record<'intake' | 'surveyor' | 'estimator' | 'adjuster' | 'payer', Agent> {
  const intake = agent('intake', { team: 'intake', sends: [Claim] });

  const surveyor = agent('surveyor', { team: 'field', sends: [Survey, Visit] }).on(Claim, ({ claimId }, ctx) => {
    ctx.emit(Survey, { claimId, damagedM2: world.measure(claimId) });
    ctx.emit(Visit, { claimId });
  });

  const estimator = agent('estimator', { team: 'risk', sends: [Estimate] }).on(Survey, ({ claimId, damagedM2 }, ctx) =>
    ctx.emit(Estimate, { claimId, amountCents: damagedM2 * CENTS_PER_M2 }),
  );

  const adjuster = agent('adjuster', { team: 'risk', sends: [Decision] }).on(
    Estimate,
    ({ claimId, amountCents }, ctx) => ctx.emit(Decision, { claimId, amountCents: amountCents - EXCESS_CENTS }),
  );

  const payer = agent('payer', { team: 'finance', sends: [Scheduled], allow: ['write'] }).on(
    Decision,
    async (payment, ctx) => {
      await ctx.publish('schedule', Scheduled, payment);
      await world.paymentRun();
      // The hub is asked first, and refuses an effect that rests on something retracted.
      await ctx.effect('bank.pay', () => world.pay(payment.claimId, payment.amountCents), { class: 'write' });
    },
    { concurrency: 10 },
  );

  for (const consumer of [surveyor, estimator, adjuster, payer])
    consumer.onSuspect((notice) => world.tell(consumer.name, notice));

  return { intake, surveyor, estimator, adjuster, payer };
}
