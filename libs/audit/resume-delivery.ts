import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { erasable, EventLog } from '#log';
import { requireReason } from '#protocol';
import { epochOf, isDeliveryPaused } from './epochs.js';
import { epochResumed } from './events.js';

/** Ends the pause that a recovery began. Its result is false where there was none. */
export class ResumeDelivery extends Command<boolean> {
  constructor(
    readonly caller: Caller,
    readonly reason: string,
  ) {
    super();
  }
}

@CommandHandler(ResumeDelivery)
export class ResumeDeliveryHandler implements ICommandHandler<ResumeDelivery> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, reason }: ResumeDelivery): Promise<boolean> {
    requireReason(reason, 'delivery may go on');
    const body = erasable({ reason });
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        // Whoever vouches that the lost revocations are back must be one who could put them back.
        access.require('register');
        access.requireTeam(undefined, 'the whole namespace');
        return {
          decide: (decision) => {
            if (!isDeliveryPaused(registry)) return false;
            decision.append(epochResumed, { epoch: epochOf(registry), digest: body.digest }, body);
            return true;
          },
        };
      },
    });
  }
}
