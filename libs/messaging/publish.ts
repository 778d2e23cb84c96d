import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { gather, type Outcome, type Receipt, requireWithin, SpineError, type WireMessage } from '#protocol';
import { Arrival, heraldsOf, sizeOf } from './admission.js';
import { Hooks } from './hooks.js';
import { PresentedLease } from './lease.js';
import { verifySeals } from './presented-seals.js';
import { recordRefusals } from './refusals.js';

export class Publish extends Command<Outcome<Receipt>[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { seal: string; messages: readonly WireMessage[]; lease?: string | null },
  ) {
    super();
  }
}

@CommandHandler(Publish)
export class PublishHandler implements ICommandHandler<Publish> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async execute({ caller, request }: Publish): Promise<Outcome<Receipt>[]> {
    requireWithin('messagesPerSeal', request.messages.length);
    const results = await this.log.submit(caller, {
      bytes: sizeOf(request.messages),
      isNewWork: true,
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        const sealOf = await verifySeals([request.seal], access);
        const arrivals = request.messages.map((wire) => new Arrival(wire, sealOf(wire.header), access, this.hooks));
        const lease = request.lease == null ? undefined : new PresentedLease(request.lease, access);
        return {
          needs: [...(lease?.needs() ?? []), ...gather(arrivals, (arrival) => arrival.needs())],
          heralds: heraldsOf(arrivals),
          decide: (decision) =>
            arrivals.map((arrival) => ({
              contract: arrival.contract,
              outcome: decision.attempt(() => arrival.admit(decision, { lease })),
            })),
        };
      },
    });
    const refusals = gather(results, ({ contract, outcome }) =>
      outcome instanceof SpineError ? { contract, error: outcome } : [],
    );
    await recordRefusals(this.log, caller, refusals);
    return results.map(({ outcome }) => outcome);
  }
}
