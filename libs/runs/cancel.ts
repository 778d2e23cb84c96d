import { Injectable } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { Access, type Call } from '#identity';
import { type Decision, erasable, EventLog, type Head, type Registry } from '#log';
import {
  CHUNK,
  deliveriesOfMessage,
  type Delivery,
  type DeliveryKey,
  Hooks,
  requireVisible,
  reviewChunk,
  Settlement,
} from '#messaging';
import { HUB_PRINCIPAL, requireReason, SpineError } from '#protocol';
import { type Cancellation, cancellations, isCancelled } from './cancellations.js';
import { cancellationCompleted, messageCancelled } from './events.js';

/** Carries cancellations down to every delivery below them, and finishes those that a stopped hub left. */
@Injectable()
export class Canceller {
  private readonly sweptPositions = new Map<string, number>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep({ namespace, position }: Head, signal: AbortSignal): Promise<void> {
    if (this.sweptPositions.get(namespace) === position) return;
    for (const pending of await this.log.database.rows(cancellations.selectAll(namespace))) {
      await this.complete(namespace, pending, signal);
    }
    this.sweptPositions.set(namespace, position);
  }

  async complete(namespace: string, { id, message, cause }: Cancellation, signal: AbortSignal): Promise<void> {
    // The fence is committed, so one walk finds all there will ever be. Parents go first, so that no handler sees a
    // child cancelled and fails for it while its own message stands.
    const open = await this.log.database.rows(sql<DeliveryKey>`
      WITH RECURSIVE walk(position) AS (
        SELECT ${message}::bigint
        UNION
        SELECT next FROM walk, unnest(ARRAY(
          SELECT child FROM message_parents
          WHERE namespace = ${namespace} AND parent = walk.position AND parent > 0 AND first)) AS next
      )
      SELECT d.message, d.slot
      FROM walk, LATERAL (SELECT * FROM deliveries WHERE namespace = ${namespace} AND message = walk.position OFFSET 0) d
      WHERE d.state <> 'ACKED' AND d.state <> 'CANCELLED'
      ORDER BY d.message`);
    for (let at = 0; at < open.length; at += CHUNK) {
      if (signal.aborted) return;
      await reviewChunk(this.log, this.hooks, {
        namespace,
        keys: open.slice(at, at + CHUNK),
        review: (delivery, decision, registry) => this.end(delivery, cause, decision, registry),
      });
    }
    const decide = (decision: Decision): void => {
      if (decision.view.get(cancellations, { message })) decision.append(cancellationCompleted, { id, message });
    };
    const plan = { needs: [cancellations.row({ message })], decide };
    await this.log.submit({ namespace, name: HUB_PRINCIPAL }, { plan: () => plan });
  }

  /** A dead letter is cancelled too, since nobody should redrive it. */
  end(delivery: Delivery, cause: number, decision: Decision, registry: Registry): void {
    if (delivery.state === 'ACKED' || delivery.state === 'CANCELLED') return;
    new Settlement(decision, registry, this.hooks).cancel(delivery, cause);
  }
}

export class Cancel extends Command<true> {
  constructor(
    readonly call: Call,
    readonly request: { id: string; reason: string },
  ) {
    super();
  }
}

@CommandHandler(Cancel)
export class CancelHandler implements ICommandHandler<Cancel> {
  constructor(
    private readonly log: EventLog,
    private readonly canceller: Canceller,
  ) {}

  async execute({ call: { caller, signal }, request: { id, reason } }: Cancel): Promise<true> {
    requireReason(reason, 'this is cancelled');
    const pending = await this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('respond');
        const message = await requireVisible(this.log.database, access, id);
        if (access.agent && message.sender !== caller.name) {
          throw new SpineError('FORBIDDEN', `${caller.name} may cancel only what it sent.`);
        }
        return {
          decide: (decision) => {
            const { view } = decision;
            const { position, run } = message;
            if (!isCancelled(view, message)) {
              const body = erasable({ reason });
              const cause = decision.append(
                messageCancelled,
                { id, message: position, run, digest: body.digest },
                body,
              );
              for (const delivery of deliveriesOfMessage.rows(view, position)) {
                this.canceller.end(delivery, cause, decision, registry);
              }
            }
            return view.get(cancellations, { message: position });
          },
        };
      },
    });
    if (pending) await this.canceller.complete(caller.namespace, pending, signal);
    return true;
  }
}
