import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DatabaseUnavailable } from '#database';
import { EventLog, type Head, type Registry } from '#log';
import { Courier } from './courier.js';
import { createCursor, deleteCursor, readCursors } from './cursors.js';
import { type Webhook, webhooks } from './webhooks.js';

/**
 * The sweep that starts a turn for each webhook that is due. It waits for none, so a slow receiver holds up neither
 * the other sweeps nor the other webhooks. Any number of hubs may sweep at once.
 */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  private readonly sweptRegistries = new Map<string, Registry>();
  private readonly turns = new Map<string, Promise<void>>();
  private readonly faults: unknown[] = [];

  constructor(
    private readonly log: EventLog,
    private readonly courier: Courier,
  ) {}

  async sweep(head: Head, signal: AbortSignal): Promise<void> {
    const { namespace } = head;
    const swept = this.sweptRegistries.get(namespace);
    const registry = swept?.position === head.registryPosition ? swept : await this.log.registry(namespace);
    // A namespace with no webhooks costs no query, once the cursor of its last is gone.
    if (registry !== swept || registry.rowsById(webhooks).size > 0) await this.dispatch(head, registry, signal);
    this.sweptRegistries.set(namespace, registry);

    // Nobody awaits a turn, so its fault reaches the hub's log this way.
    if (this.faults.length > 0) throw new AggregateError(this.faults.splice(0), "A webhook's turn failed.");
  }

  /** The sweeps' signal has cut the turns short by now. They still have claims to hand back. */
  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.turns.values());
  }

  private async dispatch(head: Head, registry: Registry, signal: AbortSignal): Promise<void> {
    const { database, clock } = this.log;
    const { namespace } = head;
    const unmatched = new Map(registry.rows(webhooks).map((webhook) => [webhook.position, webhook]));
    for (const { webhook: position, dueAtMs, isBehind } of await readCursors(database, namespace)) {
      const webhook = unmatched.get(position);
      unmatched.delete(position);
      if (webhook) {
        if (isBehind && dueAtMs !== null && dueAtMs <= clock.estimateMs()) this.start(head, webhook, signal);
      } else if (position <= registry.position) {
        // A later one is not removed. It was added after this copy of the registry.
        await deleteCursor(database, namespace, position);
      }
    }
    for (const position of unmatched.keys()) await createCursor(database, namespace, position);
  }

  private start(head: Head, webhook: Webhook, signal: AbortSignal): void {
    const key = `${head.namespace}/${webhook.position}`;
    if (this.turns.has(key) || signal.aborted) return;
    const turn = this.courier
      .deliver(head, webhook, signal)
      .catch((error: unknown) => {
        // The background loop reports an outage itself. Either way the claim runs out, and a hub tries again.
        if (!(error instanceof DatabaseUnavailable)) this.faults.push(error);
      })
      .finally(() => this.turns.delete(key));
    this.turns.set(key, turn);
  }
}
