import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { erasable, EventLog } from '#log';
import { requireVisible } from '#messaging';
import { requireReason, SpineError } from '#protocol';
import { grantRevoked } from './events.js';
import { grants } from './grants.js';

/** `id` is that of the message which issued it. The result is false where it was revoked already. */
export class RevokeGrant extends Command<boolean> {
  constructor(
    readonly caller: Caller,
    readonly request: { id: string; reason: string },
  ) {
    super();
  }
}

@CommandHandler(RevokeGrant)
export class RevokeGrantHandler implements ICommandHandler<RevokeGrant> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { id, reason } }: RevokeGrant): Promise<boolean> {
    requireReason(reason, 'this grant ends');
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('respond');
        const { position: message, sender, grant } = await requireVisible(this.log.database, access, id);
        if (access.agent && sender !== caller.name) {
          throw new SpineError('FORBIDDEN', `${caller.name} may revoke only the grants that it issued.`);
        }
        if (grant !== message)
          throw new SpineError('NOT_FOUND', `${id} issued no grant. Its \`authority\` lists the messages that did.`);
        return {
          needs: [grants.row({ message })],
          decide: (decision) => {
            if (decision.view.require(grants, { message }).revoked !== null) return false;
            const body = erasable({ reason });
            decision.append(grantRevoked, { id, message, digest: body.digest }, body);
            return true;
          },
        };
      },
    });
  }
}
