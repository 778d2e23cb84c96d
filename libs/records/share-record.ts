import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { erasable, EventLog } from '#log';
import { quote, requireReason, SpineError } from '#protocol';
import { recordShared } from './events.js';
import { circleInputSchema, parseInput } from './write-input.js';
import { recordNamed } from './write-record.js';

/** Replaces a record's readers, its writers or both. It holds from the next read on, whatever references are about. */
export class ShareRecord extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly request: { name: string; readers?: unknown; writers?: unknown; reason: string },
  ) {
    super();
  }
}

@CommandHandler(ShareRecord)
export class ShareRecordHandler implements ICommandHandler<ShareRecord> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request }: ShareRecord): Promise<true> {
    const { name, reason } = request;
    requireReason(reason, 'access is changed');
    const readers = parseInput(circleInputSchema, request.readers, '`readers`');
    const writers = parseInput(circleInputSchema, request.writers, '`writers`');
    if (!readers && !writers) throw new SpineError('BAD_REQUEST', 'Give `readers`, `writers` or both.');
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('register');
        return {
          decide: (decision) => {
            const found = recordNamed(decision.view, name, null);
            const isCreator = found?.creator === caller.name && found.owner === access.agent?.team && !caller.scopes;
            if (!found || !(access.agent ? isCreator : access.covers(found.owner)))
              throw new SpineError('NOT_FOUND', `No record that ${caller.name} manages is named ${quote(name)}.`);
            // Or one agent could choose who confirms its own proposals.
            if (access.agent && writers && found.kind === 'CANONICAL')
              throw new SpineError('FORBIDDEN', "Only an admin of its owner can change a canonical entry's writers.");
            const body = erasable({ reason });
            const circles = { readers: readers ?? found.readers, writers: writers ?? found.writers };
            decision.append(
              recordShared,
              { ...circles, record: found.record, agent: found.creator, digest: body.digest },
              body,
            );
            return true as const;
          },
        };
      },
    });
  }
}
