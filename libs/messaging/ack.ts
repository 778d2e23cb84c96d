import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { type Decision, EventLog, type Registry } from '#log';
import { gather, type Outcome, type Receipt, requireWithin, SpineError, type WireMessage } from '#protocol';
import { Arrival, heraldsOf, sizeOf } from './admission.js';
import { type AckPart, Hooks } from './hooks.js';
import { PresentedLease } from './lease.js';
import { messages } from './messages.js';
import { verifySeals } from './presented-seals.js';
import { recordRefusals, type Refusal } from './refusals.js';
import { Settlement } from './settlement.js';

export interface Acked {
  lease: string;
  outputs: Receipt[];
}

export class Ack extends Command<Outcome<Acked>[]> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      acks: readonly { lease: string; outputs?: readonly WireMessage[] | null }[];
      seals?: readonly string[] | null;
    },
  ) {
    super();
  }
}

@CommandHandler(Ack)
export class AckHandler implements ICommandHandler<Ack> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async execute({ caller, request }: Ack): Promise<Outcome<Acked>[]> {
    const seals = request.seals ?? [];
    requireWithin('leasesPerCall', request.acks.length);
    requireWithin('sealsPerCall', seals.length);
    const { outcomes, refusals } = await this.log.submit(caller, {
      bytes: sizeOf(gather(request.acks, ({ outputs }) => outputs)),
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        const sealOf = await verifySeals(seals, access);
        const by = { access, session: this.log.database, hooks: this.hooks };
        const acks: Planned[] = [];
        for (const ack of request.acks) {
          const parts = gather(this.hooks.settle, (hook) => hook.withAck?.(ack, by));
          acks.push({
            lease: new PresentedLease(ack.lease, access),
            parts: parts.length > 0 ? await Promise.all(parts) : [],
            outputs: (ack.outputs ?? []).map((wire) => new Arrival(wire, sealOf(wire.header), access, this.hooks)),
          });
        }
        return {
          needs: gather(acks, ({ lease, parts, outputs }) => [
            ...lease.needs((held) => [...this.hooks.needsToSettle(held), ...gather(parts, (part) => part.needs(held))]),
            ...gather(outputs, (output) => output.needs()),
          ]),
          heralds: heraldsOf(gather(acks, ({ outputs }) => outputs)),
          decide: (decision) => {
            const refused: Refusal[] = [];
            const context = { decision, registry, hooks: this.hooks, refused };
            return {
              outcomes: acks.map((ack) => decision.attempt(() => acknowledge(ack, context))),
              refusals: refused,
            };
          },
        };
      },
    });
    await recordRefusals(this.log, caller, refusals);
    return outcomes;
  }
}

interface Planned {
  lease: PresentedLease;
  parts: readonly AckPart[];
  outputs: readonly Arrival[];
}

function acknowledge(
  { lease, parts, outputs }: Planned,
  { decision, registry, hooks, refused }: { decision: Decision; registry: Registry; hooks: Hooks; refused: Refusal[] },
): Acked {
  // A worker that lost our reply acks again, perhaps long after the lease would have expired.
  const first = lease.delivery(decision)?.outputs;
  if (first) {
    // As for a duplicate message, the answer waits for a commit that is later than the first.
    decision.pulse();
    return {
      lease: lease.id,
      outputs: first.map(({ id, position }) => ({ id, position: String(position), duplicate: true })),
    };
  }

  if (lease.isForClosedTask(decision)) throw new SpineError('TASK_CLOSED', 'This task has ended, and takes no reply.');
  // Read anew for each, since a part may change it.
  for (const part of parts) part.decide(lease.require(decision), decision);
  const delivery = lease.require(decision);
  requireWithin('outputsPerAck', outputs.length);
  let earlierOutputs = 0;
  const receipts = outputs.map((output, index) => {
    const receipt = decision.attempt(() => output.admit(decision, { acking: delivery, earlierOutputs }));
    if (!(receipt instanceof SpineError)) {
      if (!receipt.duplicate && decision.view.require(messages, receipt).replyTo === null) earlierOutputs++;
      return receipt;
    }
    refused.push({ error: receipt, contract: output.contract });
    throw new SpineError(
      receipt.code,
      receipt.message,
      { ...receipt.details, output: index },
      { retryable: receipt.retryable },
    );
  });
  new Settlement(decision, registry, hooks).ack(
    delivery,
    receipts.map(({ id, position }) => ({ id, position: Number(position) })),
  );
  return { lease: lease.id, outputs: receipts };
}
