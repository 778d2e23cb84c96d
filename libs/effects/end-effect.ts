import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { type Decision, erasable, EventLog } from '#log';
import { isInReadScope } from '#messaging';
import { quote, requireUuid, SpineError } from '#protocol';
import { receiptAt, storable } from './content.js';
import { awaitsPerson, reviewHold } from './doubt.js';
import { effects, type Intent, intents, refOfEffect } from './effects.js';
import { effectEnded } from './events.js';

/** Its result is the receipt that stands, which is the first. */
export class EndEffect extends Command<unknown> {
  constructor(
    readonly caller: Caller,
    readonly request: { lease: string; key: string; receipt?: unknown },
  ) {
    super();
  }
}

@CommandHandler(EndEffect)
export class EndEffectHandler implements ICommandHandler<EndEffect> {
  constructor(private readonly log: EventLog) {}

  /** The lease need not be current. A receipt is evidence, however late it comes. */
  execute({ caller, request: { lease, key, receipt } }: EndEffect): Promise<unknown> {
    requireUuid('key', key);
    const { value, bytes } = storable('receipt', receipt);
    const noIntent = (): SpineError =>
      new SpineError(
        'NOT_FOUND',
        `${caller.name} began no effect with the key ${key} under the lease ${quote(lease)}.`,
      );
    if (lease.includes('\0')) throw noIntent();

    return this.log.submit(caller, {
      bytes,
      plan: (registry) => {
        const access = Access.of(caller, registry);
        const { name } = access.requireAgent();
        return {
          needs: [effects.row({ key }), intents.row({ key, lease })],
          decide: (decision) => {
            const intent = decision.view.get(intents, { key, lease });
            if (intent?.agent !== name) throw noIntent();
            const { contract } = decision.view.require(effects, intent);
            if (!isInReadScope(access, contract)) {
              throw new SpineError('FORBIDDEN', `This token's scope does not include read:${contract}.`);
            }
            if (intent.receipt === null) record(intent, value, decision);
            return receiptAt(decision.view, decision.view.require(effects, intent).receipt);
          },
        };
      },
    });
  }
}

function record({ key, lease, agent }: Intent, receipt: unknown, decision: Decision): void {
  const effect = decision.view.require(effects, { key });
  const body = erasable({ receipt });
  decision.append(effectEnded, { ...refOfEffect({ ...effect, agent }), lease, digest: body.digest }, body);
  if (awaitsPerson(effect)) reviewHold(decision, effect);
}
