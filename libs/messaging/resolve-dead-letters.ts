// The two things that a person can do with a dead letter: queue it again, or cancel it on the record.
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, agents, type Caller } from '#identity';
import { type Decision, EventLog, type Need, type Proposal, type Registry } from '#log';
import { type Outcome, quote, requireReason, requireWithin, senderOf, SpineError } from '#protocol';
import { type DeadLetterFilter, findDeadLetters } from './dead-letters.js';
import { deliveries, type Delivery, isHeldReply, isTask, refOf } from './deliveries.js';
import { deliveryId, type DeliveryKey, NOBODY, parseDeliveryId } from './delivery-ref.js';
import { deliveryRedriven } from './events.js';
import { Hooks } from './hooks.js';
import { messages } from './messages.js';
import { CHUNK } from './review.js';
import { obstacleTo, readersFor, waiverHasLapsed } from './routing.js';
import { Settlement } from './settlement.js';

export class Redrive extends Command<Outcome<true>[]> {
  constructor(
    readonly caller: Caller,
    readonly ids: readonly string[],
  ) {
    super();
  }
}

@CommandHandler(Redrive)
export class RedriveHandler implements ICommandHandler<Redrive> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, ids }: Redrive): Promise<Outcome<true>[]> {
    return this.log.submit(caller, redriveEach(caller, ids, this.hooks));
  }
}

export interface RedriveSummary {
  redriven: number;
  undeliverable: number;
}

export class RedriveAll extends Command<RedriveSummary> {
  constructor(
    readonly caller: Caller,
    readonly filter: DeadLetterFilter,
  ) {
    super();
  }
}

@CommandHandler(RedriveAll)
export class RedriveAllHandler implements ICommandHandler<RedriveAll> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  /** A chunk at a time, so that other commands get their turn. The cursor passes each letter once, even if it dies again. */
  async execute({ caller, filter }: RedriveAll): Promise<RedriveSummary> {
    const { head, registry } = await this.log.snapshot(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('respond');

    const summary = { redriven: 0, undeliverable: 0 };
    let after: DeliveryKey | undefined;
    do {
      const page = await findDeadLetters(this.log.database, access, { first: CHUNK, after, filter });
      const chunk = page.filter(({ message }) => message <= head.position);
      for (const outcome of await this.log.submit(caller, redriveEach(caller, chunk.map(deliveryId), this.hooks))) {
        if (outcome === true) summary.redriven++;
        else if (outcome.code === 'UNDELIVERABLE') summary.undeliverable++;
      }
      after = chunk[CHUNK - 1];
    } while (after);
    return summary;
  }
}

export class Discard extends Command<Outcome<true>[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { ids: readonly string[]; reason: string },
  ) {
    super();
  }
}

@CommandHandler(Discard)
export class DiscardHandler implements ICommandHandler<Discard> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request: { ids, reason } }: Discard): Promise<Outcome<true>[]> {
    requireReason(reason, 'these messages need no delivery');
    const discard: Resolution = (dead, decision, registry) =>
      new Settlement(decision, registry, this.hooks).discard(dead, reason);
    return this.log.submit(caller, forEachDeadLetter(caller, ids, discard, this.hooks.needsToSettle));
  }
}

function redriveEach(caller: Caller, ids: readonly string[], hooks: Hooks): Proposal<Outcome<true>[]> {
  const resolve: Resolution = (dead, decision, registry) => redrive(dead, decision, registry, hooks);
  return forEachDeadLetter(caller, ids, resolve, (dead) => [messages.row(dead), ...hooks.needsToSettle(dead)]);
}

function redrive(dead: Delivery, decision: Decision, registry: Registry, hooks: Hooks): void {
  const { contract } = dead;
  if (dead.deadReason === 'ERASED') {
    throw new SpineError('UNDELIVERABLE', `${dead.id} was erased, so there is nothing to deliver. Discard it.`);
  }
  if (dead.deadReason === 'DENIED' || dead.deadReason === 'APPROVAL_EXPIRED') {
    throw new SpineError('UNDELIVERABLE', `${dead.id} was not approved. Discard it, and have it sent again.`);
  }
  if (isTask(dead) || isHeldReply(dead)) {
    throw new SpineError(
      'UNDELIVERABLE',
      `${dead.id} belongs to a task, and its requester was told that it ended. Discard it.`,
    );
  }
  // One that had no reader goes to whoever reads it by now. Any other stays with its own.
  const to = dead.reader === NOBODY ? decision.view.require(messages, dead).addressee : dead.reader;
  const readers = readersFor(registry, contract, to).filter(
    (reader) => !waiverHasLapsed(registry, contract, reader, decision.nowMs),
  );
  if (obstacleTo(dead, registry, decision.nowMs) === 'KEY_REVOKED') {
    throw new SpineError(
      'UNDELIVERABLE',
      `${dead.id} was sealed with a revoked key. Discard it, and have it sent again.`,
    );
  }
  if (readers.length === 0) {
    const who = to === null ? 'No agent reads' : `${to} does not read`;
    throw new SpineError(
      'UNDELIVERABLE',
      `${who} ${contract}. Declare it under \`reads\` first, or discard ${deliveryId(dead)}.`,
    );
  }
  decision.append(deliveryRedriven, { ...refOf(dead), contract, readers });
  for (const slot of readers) {
    const key = { message: dead.message, slot };
    for (const hook of hooks.settle) hook.redriven?.(decision.view.require(deliveries, key), decision, registry);
  }
}

type Resolution = (dead: Delivery, decision: Decision, registry: Registry) => void;

function forEachDeadLetter(
  caller: Caller,
  ids: readonly string[],
  resolve: Resolution,
  alsoNeeds: (dead: Delivery) => readonly Need[],
): Proposal<Outcome<true>[]> {
  return {
    plan: (registry) => {
      const access = Access.of(caller, registry);
      access.require('respond');
      requireWithin('pageSize', ids.length);
      const covers = (name: string): boolean => access.covers(registry.get(agents, { name })?.team);
      const asked = ids.map((id) => ({ id, key: parseDeliveryId(id) }));
      return {
        needs: asked.flatMap(({ key }) => (key ? deliveries.row(key, alsoNeeds) : [])),
        decide: (decision) =>
          asked.map(({ id, key }) =>
            decision.attempt(() => {
              const dead = key && decision.view.get(deliveries, key);
              if (dead?.state !== 'DEAD' || !(covers(senderOf(dead.id)) || covers(dead.reader))) {
                throw new SpineError(
                  'NOT_FOUND',
                  `No dead letter has the id ${quote(id)}. It may have been resolved already.`,
                );
              }
              resolve(dead, decision, registry);
              return true as const;
            }),
          ),
      };
    },
  };
}
