import { isDeepStrictEqual } from 'node:util';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type Caller, originOf } from '#identity';
import { bodies, type Decision, erasable, EventLog, type Need, parseBody, type Registry } from '#log';
import { type Delivery, Hooks, messages, refOf, underLease } from '#messaging';
import { judgeEffect } from '#policy';
import { type ActionClass, CLASSES, quote, requireWithin, SpineError } from '#protocol';
import { requireNotCancelled, runOfMessage } from '#runs';
import { type IntentText, receiptAt, storable } from './content.js';
import { awaitsPerson, doubt } from './doubt.js';
import { type Effect, effects, effectsOf, effectsOfMessage, type Intent, intents } from './effects.js';
import { effectBegun } from './events.js';
import { effectKey } from './key.js';

export interface Begun {
  key: string;
  /** True where it has happened, and must not run again. */
  done: boolean;
  receipt: unknown;
}

/** What a handler is about to do. */
interface Asked extends IntentText {
  lease: string;
  idempotent: boolean;
  class: ActionClass;
}

export class BeginEffect extends Command<Begun> {
  constructor(
    readonly caller: Caller,
    readonly request: Omit<Asked, 'input'> & { input?: unknown },
  ) {
    super();
  }
}

@CommandHandler(BeginEffect)
export class BeginEffectHandler implements ICommandHandler<BeginEffect> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request }: BeginEffect): Promise<Begun> {
    const { name, lease } = request;
    if (!name.trim()) throw new SpineError('BAD_REQUEST', '`name` must say which effect this is.');
    if (!CLASSES.includes(request.class)) {
      throw new SpineError(
        'BAD_REQUEST',
        `\`class\` must be one of ${CLASSES.join(', ')}, not ${quote(request.class)}.`,
      );
    }
    requireWithin('effectNameBytes', Buffer.byteLength(name));
    const { value: input, bytes } = storable('input', request.input);

    return this.log.submit(caller, {
      bytes,
      plan: (registry) => {
        const needs = (delivery: Delivery): Need[] => {
          const key = effectKey(originOf(registry), delivery, name);
          // A lease that is not the delivery's may be text that the database cannot hold.
          const own = delivery.lease === lease ? [intents.row({ key, lease })] : [];
          const siblings = effectsOfMessage.need(delivery.message);
          return [messages.row(delivery), runOfMessage(delivery.id), effects.row({ key }), siblings, ...own];
        };
        return underLease(caller, lease, begin.bind(null, this.hooks, { ...request, input }), needs).plan(registry);
      },
    });
  }
}

function begin(hooks: Hooks, asked: Asked, delivery: Delivery, decision: Decision, registry: Registry): Begun {
  const { view } = decision;
  const { name, input, lease, idempotent } = asked;
  requireNotCancelled(view, view.require(messages, delivery), 'CANCELLED');
  const key = effectKey(originOf(registry), delivery, name);
  const earlier = view.get(effects, { key });
  if (earlier?.state === 'DONE') return { key, done: true, receipt: receiptAt(view, earlier.receipt) };

  if (earlier) requireSafeToRun(earlier, asked, decision);
  const own = view.get(intents, { key, lease });
  if (own) requireSame(own, asked, decision);
  // A repeat of any other kind only lost its answer. An idempotent effect may be about to run once more.
  if (!own || idempotent) for (const hook of hooks.settle) hook.acting?.(delivery, decision, registry);
  if (!own) {
    if (!earlier) requireWithin('effectsPerDelivery', effectsOf(view, delivery).length + 1);
    const policy = judgeEffect(decision, registry, delivery, key, { name, class: asked.class, input });
    const body = erasable({ name, input });
    decision.append(
      effectBegun,
      { ...refOf(delivery), key, lease, idempotent, class: asked.class, policy, digest: body.digest },
      body,
    );
  }
  return { key, done: false, receipt: null };
}

/** Another attempt's open intent may be run over only if both attempts say that the other system honours the key. */
function requireSafeToRun(earlier: Effect, { lease, idempotent }: Asked, decision: Decision): void {
  const { key, state } = earlier;
  if (state === 'NOT_DONE' || (earlier.idempotent && idempotent)) return;
  if (state === 'BEGUN' && decision.view.get(intents, { key, lease })) return;
  if (!awaitsPerson(earlier)) decision.afterwards(() => doubt(decision, [{ ...earlier, idempotent: false }]));
  throw new SpineError(
    'EFFECT_UNKNOWN',
    `An earlier attempt began the effect ${key} and left no receipt. A person must resolve it, so nack this message.`,
    { key },
  );
}

/** Otherwise the record would show one act, and the key would go out with another. */
function requireSame(own: Intent, { input, idempotent }: Asked, { view }: Decision): void {
  const recorded = parseBody<IntentText>(view.get(bodies, own));
  if (own.idempotent === idempotent && (!recorded || isDeepStrictEqual(recorded.input, input))) return;
  throw new SpineError(
    'BAD_REQUEST',
    'This attempt began an effect of this name with another `input` or `idempotent`. Give each effect its own name.',
  );
}
