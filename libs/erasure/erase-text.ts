import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type Caller, people } from '#identity';
import { webhooks } from '#inbox';
import { bodies, type Decision, EventLog, parseBody, type View } from '#log';
import { deliveriesOfMessage, isUnsettled, messageWithPosition } from '#messaging';
import { requireName, requireReason, SpineError } from '#protocol';
import { eraseRecord } from './erase-record.js';
import type { Scope } from './events.js';
import { removeText } from './removal.js';
import { type ErasedText, recordRequest, requireMayEraseText, WHY } from './request.js';
import { ownerOf, type Text, texts, textsOfOwner } from './texts.js';

/** Erases text that is no message's body: that of one event, a person's profiles, a record's versions, or a removed webhook's endpoints. */
export class EraseText extends Command<ErasedText> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      event?: number | null;
      person?: string | null;
      webhook?: string | null;
      record?: string | null;
      reason: string;
    },
  ) {
    super();
  }
}

@CommandHandler(EraseText)
export class EraseTextHandler implements ICommandHandler<EraseText> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: asked }: EraseText): Promise<ErasedText> {
    requireReason(asked.reason, WHY);
    const { event, person, webhook, record } = asked;
    if ([event, person, webhook, record].filter((given) => given != null).length !== 1)
      throw new SpineError('BAD_REQUEST', 'Give exactly one of `event`, `person`, `webhook` and `record`.');
    if (record != null) return eraseRecord(this.log, caller, record, asked.reason);
    const [scope, find] = targetOf(asked);
    return this.log.submit(caller, {
      plan: (registry) => {
        requireMayEraseText(caller, registry);
        return {
          decide: (decision) => {
            const found = find(decision).sort((a, b) => a.position - b.position);
            const request = recordRequest(decision, scope, asked.reason);
            for (const text of found) removeText(text, decision, request);
            return { request, positions: found.map(({ position }) => position) };
          },
        };
      },
    });
  }
}

function targetOf({ event, person, webhook }: EraseText['request']): [Scope, (decision: Decision) => Text[]] {
  if (event != null) return ['EVENT', (decision) => textOfEvent(decision, event)];
  if (person != null) return ['PERSON', ({ view }) => profilesOf(view, requireName('person', person))];
  return ['WEBHOOK', ({ view }) => endpointsOf(view, requireName('webhook', webhook ?? ''))];
}

function textOfEvent({ view, position: last }: Decision, position: number): Text[] {
  if (position < 1 || position > last) throw new SpineError('NOT_FOUND', `The log has no event at ${position}.`);
  const [message] = messageWithPosition.rows(view, position);
  if (message)
    throw new SpineError('BAD_REQUEST', `Event ${position} is the message ${message.id}. Erase it by that id.`);
  const webhook = view.rows(webhooks).find(({ endpoint }) => endpoint === position);
  if (webhook) throw inUse(webhook.name);

  const text = view.get(texts, { position });
  if (text?.message == null || text.owner !== null) return text ? [text] : [];
  // A handler that runs now or after a redrive relies on its locks, receipts and answers. None relies on a reason.
  const isOpen = deliveriesOfMessage.rows(view, text.message).some((one) => isUnsettled(one) || one.state === 'DEAD');
  if (isOpen && Object.keys(parseBody<object>(view.get(bodies, text)) ?? {}).some((member) => member !== 'reason')) {
    throw new SpineError(
      'BAD_REQUEST',
      `Event ${position} has more than a reason, and its message may still be handled. Erase the message, or wait.`,
    );
  }
  return [text];
}

function profilesOf(view: View, name: string): Text[] {
  if (!view.get(people, { name })) throw new SpineError('NOT_FOUND', `No person who has signed in is named ${name}.`);
  return textsOfOwner.rows(view, ownerOf('PERSON', name));
}

/** A name can be used again. The endpoint that has it now stays. */
function endpointsOf(view: View, name: string): Text[] {
  const current = view.get(webhooks, { name });
  const removed = textsOfOwner
    .rows(view, ownerOf('WEBHOOK', name))
    .filter((text) => text.position !== current?.endpoint);
  if (current && removed.length === 0) throw inUse(name);
  return removed;
}

function inUse(name: string): SpineError {
  return new SpineError('BAD_REQUEST', `The webhook ${name} is in use. Remove it, and then erase its endpoint.`);
}
