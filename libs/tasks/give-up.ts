// The two ways that a task leaves its holder with no reply and no failure.
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { readersOf } from '#contracts';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { deliveries, Hooks, isTask, isUnsettled, requireVisible, Settlement, underLease } from '#messaging';
import { quote, requireReason, SpineError } from '#protocol';
import { deliveryOf } from './tasks.js';
import { requireTask } from './updates.js';

export class Decline extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly request: { lease: string; reason: string },
  ) {
    super();
  }
}

@CommandHandler(Decline)
export class DeclineHandler implements ICommandHandler<Decline> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request: { lease, reason } }: Decline): Promise<true> {
    requireReason(reason, 'this task cannot be answered');
    const decline = underLease(
      caller,
      lease,
      (delivery, decision, registry) => {
        requireTask(delivery, 'Nack it instead.');
        new Settlement(decision, registry, this.hooks).fail(delivery, { cause: 'DECLINED', reason, retry: false });
        return true as const;
      },
      this.hooks.needsToSettle,
    );
    return this.log.submit(caller, decline);
  }
}

export class Reassign extends Command<true> {
  constructor(
    readonly caller: Caller,
    /** Without `to`, any of its readers may claim it. */
    readonly request: { id: string; to?: string | null; reason: string },
  ) {
    super();
  }
}

@CommandHandler(Reassign)
export class ReassignHandler implements ICommandHandler<Reassign> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request: { id, to = null, reason } }: Reassign): Promise<true> {
    requireReason(reason, 'this task changes hands');
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        access.require('respond');
        const { position, contract } = await requireVisible(this.log.database, access, id);
        const key = deliveryOf({ message: position });
        return {
          needs: [deliveries.row(key)],
          decide: (decision) => {
            const task = decision.view.get(deliveries, key);
            if (!task || !isTask(task)) throw new SpineError('BAD_REQUEST', `${id} is no task, so it has no holder.`);
            if (!isUnsettled(task)) throw new SpineError('TASK_CLOSED', `${id} has ended.`);
            const readers = [...readersOf(registry, contract).keys()];
            if (to !== null && !readers.includes(to)) {
              const fault = `${quote(to)} does not read ${contract}. Its readers are: ${readers.join(', ')}.`;
              throw new SpineError('BAD_REQUEST', fault);
            }
            new Settlement(decision, registry, this.hooks).reassign(task, to, reason);
            return true as const;
          },
        };
      },
    });
  }
}
