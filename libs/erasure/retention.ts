import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { contracts, termsOf } from '#contracts';
import { EventLog, type Head, on, perRegistry, type Projection, Table } from '#log';
import { bodiesErased, messageErasedBy, messagePublished } from '#messaging';
import { isInUse } from './in-use.js';
import { CHUNK, removeMessage, reviewMessages } from './removal.js';

/** The other sweeps wait for this one, so a backlog is worked off over many rounds. */
const CHUNKS_PER_ROUND = 10;
const MAX_REST_MS = 60_000;

/** A message that was admitted under a retention period, and still has its body. */
interface Retained {
  message: number;
  contract: string;
  admittedAtMs: number;
}

const retained = new Table<Retained, 'message'>({
  name: 'retained_messages',
  kind: 'insert-only',
  key: ['message'],
  columns: { message: 'bigint', contract: 'text', admittedAtMs: 'bigint' },
});

export const retentionProjection: Projection = {
  tables: [retained],
  reactions: [
    on(messagePublished, {
      evolve: (view, { data: { contract }, position, atMs }) => {
        if (termsOf(view.require(contracts, { ref: contract })).retentionMs === undefined) return;
        view.put(retained, { message: position, contract, admittedAtMs: atMs });
      },
    }),
    on(bodiesErased, {
      evolve: (view, { data }) => {
        const message = messageErasedBy(data);
        if (message !== undefined) view.delete(retained, { message });
      },
    }),
  ],
};

/** The periods that hold now, by contract version. So a longer period, or none, protects what was admitted before it. */
const periodsOf = perRegistry(
  (registry) =>
    new Map(
      registry.rows(contracts).flatMap((contract) => {
        const { retentionMs } = termsOf(contract);
        return retentionMs === undefined ? [] : [[contract.ref, retentionMs] as const];
      }),
    ),
);

type Due = Omit<Retained, 'contract'> & { isOpen: boolean };

/** One walk over a contract's due messages, oldest first. The next meets again those that it passed over. */
interface Pass {
  after?: Due | undefined;
  endedAtMs?: number;
}

/** Erases what has outlived its retention period. It looks without a lock and decides again under it, on any number of hubs. */
@Injectable()
export class Retention {
  private readonly periods = new Map<string, { registryPosition: number; byContract: Map<string, number> }>();
  private readonly passes = new Map<string, Pass>();

  constructor(private readonly log: EventLog) {}

  async sweep({ namespace, registryPosition }: Head, signal: AbortSignal): Promise<void> {
    let known = this.periods.get(namespace);
    if (known?.registryPosition !== registryPosition) {
      known = { registryPosition, byContract: periodsOf(await this.log.registry(namespace)) };
      this.periods.set(namespace, known);
    }
    for (const [contract, periodMs] of known.byContract) {
      const key = `${namespace} ${contract}`;
      let pass = this.passes.get(key) ?? {};
      const restMs = Math.min(periodMs / 10, MAX_REST_MS);
      if (pass.endedAtMs !== undefined && this.log.clock.estimateMs() < pass.endedAtMs + restMs) continue;
      for (let chunk = 0; chunk < CHUNKS_PER_ROUND && !signal.aborted; chunk++) {
        pass = await this.advance(namespace, contract, periodMs, pass);
        this.passes.set(key, pass);
        if (!pass.after) break;
      }
    }
  }

  private async advance(namespace: string, contract: string, periodMs: number, { after }: Pass): Promise<Pass> {
    const nowMs = this.log.clock.estimateMs();
    // Open deliveries are found here too, so that a long queue is passed over without the lock.
    const due = await this.log.database.rows(sql<Due>`
      SELECT message, admitted_at_ms, EXISTS (
        SELECT FROM deliveries d WHERE d.namespace = ${namespace} AND d.message = r.message
          AND d.state <> 'ACKED' AND d.state <> 'CANCELLED' OFFSET 0) AS is_open
      FROM retained_messages r
      WHERE namespace = ${namespace} AND contract = ${contract} AND admitted_at_ms <= ${Math.floor(nowMs - periodMs)}
        AND (admitted_at_ms, message) > (${after?.admittedAtMs ?? 0}::bigint, ${after?.message ?? 0}::bigint)
      ORDER BY admitted_at_ms, message
      LIMIT ${CHUNK}`);

    const settled = due.flatMap(({ message, isOpen }) => (isOpen ? [] : message));
    if (settled.length > 0) {
      await reviewMessages(this.log, namespace, settled, (message, decision, registry) => {
        const keptForMs = periodsOf(registry).get(contract) ?? Infinity;
        if (decision.nowMs < message.admittedAtMs + keptForMs || isInUse(message, decision)) return;
        removeMessage(message, decision);
      });
    }
    return due.length === CHUNK ? { after: due.at(-1) } : { endedAtMs: nowMs };
  }
}
