import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, agents, type Caller } from '#identity';
import { type Decision, erasable, EventLog } from '#log';
import { requireReason, requireUuid, senderOf, SpineError } from '#protocol';
import { storable } from './content.js';
import { needsToReview, reviewHold } from './doubt.js';
import { type Effect, effects, refOfEffect } from './effects.js';
import { effectResolved } from './events.js';

interface Finding {
  happened: boolean;
  receipt?: unknown;
  reason: string;
}

export class ResolveEffect extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly request: Finding & { key: string },
  ) {
    super();
  }
}

@CommandHandler(ResolveEffect)
export class ResolveEffectHandler implements ICommandHandler<ResolveEffect> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { key, happened, receipt, reason } }: ResolveEffect): Promise<true> {
    requireUuid('key', key);
    requireReason(reason, 'you know the outcome');
    if (!happened && receipt != null) {
      throw new SpineError('BAD_REQUEST', 'An effect that did not happen has no `receipt`.');
    }
    const { value, bytes } = storable('receipt', receipt);

    return this.log.submit(caller, {
      bytes,
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('respond');
        return {
          needs: [effects.row({ key }, needsToReview)],
          decide: (decision) => {
            const effect = decision.view.get(effects, { key });
            if (!effect || !coversEffect(access, effect)) {
              throw new SpineError('NOT_FOUND', `No effect that ${caller.name} may resolve has the key ${key}.`);
            }
            resolve(effect, { happened, receipt: value, reason }, caller.name, decision);
            return true as const;
          },
        };
      },
    });
  }
}

/** Whether an operator's roles reach the agent that acted, or the one that asked it to. */
export function coversEffect(access: Access, { agent, id }: Effect): boolean {
  return [agent, senderOf(id)].some((name) => access.covers(access.registry.get(agents, { name })?.team));
}

function resolve(effect: Effect, { happened, receipt, reason }: Finding, actor: string, decision: Decision): void {
  const { key, state, resolvedBy, agent } = effect;
  // A responder who lost our reply sends the same finding again.
  if (resolvedBy === actor && happened === (state === 'DONE')) return;
  if (state !== 'UNKNOWN') {
    const found = `${resolvedBy} found that it ${state === 'DONE' ? 'happened' : 'did not happen'}`;
    const since = state === 'BEGUN' ? `${agent} may still give its receipt` : 'it has a receipt';
    throw new SpineError('EFFECT_CLOSED', `The effect ${key} needs no resolving: ${resolvedBy ? found : since}.`, {
      state,
    });
  }
  const body = erasable({ reason, receipt });
  decision.append(effectResolved, { ...refOfEffect(effect), happened, digest: body.digest }, body);
  reviewHold(decision, effect);
}
