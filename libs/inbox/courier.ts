import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { EventLog, type Head } from '#log';
import { HUB_PRINCIPAL } from '#protocol';
import type { Raised } from './alerts.js';
import { Claim } from './cursors.js';
import { Endpoints } from './endpoints.js';
import { afterFailure } from './retry.js';
import { type Failure, type Request, send } from './send.js';
import { Summary } from './summary.js';
import { recordHealth, type Webhook } from './webhooks.js';

const CHUNK = 2000;
const TIMEOUT_MS = 15_000;

/** Takes one turn for one webhook: claim its cursor, make or repeat its request, and record how that went. */
@Injectable()
export class Courier {
  constructor(
    private readonly log: EventLog,
    private readonly endpoints: Endpoints,
  ) {}

  async deliver(head: Head, webhook: Webhook, signal: AbortSignal): Promise<void> {
    const claim = await Claim.take(this.log, head.namespace, webhook.position);
    if (!claim) return;
    const { requestId: id, body } = claim.cursor;
    const request = id && body ? { id, body } : await this.compose(claim, webhook, head.position, signal);
    // No pause follows, so that other teams' alerts cannot delay this one's first.
    if (!request) return claim.release(0);

    const endpoint = await this.endpoints.read(head.namespace, webhook);
    const failure = endpoint
      ? await send(endpoint, request, { nowMs: this.log.clock.estimateMs(), timeoutMs: TIMEOUT_MS, signal })
      : { error: 'ENDPOINT_UNREADABLE' };
    // A hub that stops is no fault of the receiver's, and another can go on at once.
    if (failure && signal.aborted) return claim.release(0);
    // Whoever has the cursor by now knows better how the webhook stands.
    if (await claim.renew()) await this.record(claim, webhook, failure);
  }

  /** Sums up all alerts from the cursor to `upTo`, a chunk at a time, and stores the request as it moves the cursor. */
  private async compose(
    claim: Claim,
    webhook: Webhook,
    upTo: number,
    signal: AbortSignal,
  ): Promise<Request | undefined> {
    const { namespace, readTo } = claim.cursor;
    // Another hub, which knew a later head, has had its turn since this one looked.
    if (upTo <= readTo) return undefined;

    const summary = new Summary(namespace, webhook);
    for (let after = sql`position > ${readTo}`; ;) {
      const chunk = await this.log.database.rows(sql<Raised>`
        SELECT * FROM alerts WHERE namespace = ${namespace} AND ${after} AND position <= ${upTo}
        ORDER BY position, kind, subject LIMIT ${CHUNK}`);
      for (const alert of chunk) summary.add(alert);
      const last = chunk[CHUNK - 1];
      if (!last) break;
      if (signal.aborted || !(await claim.renew())) return undefined;
      after = sql`position >= ${last.position}
        AND (position, kind, subject) > (${last.position}::bigint, ${last.kind}, ${last.subject})`;
    }

    const body = summary.toBody();
    const request = body && { id: `msg_${randomUUID()}`, body };
    const isStored = await claim.renew({ readTo: upTo, requestId: request?.id ?? null, body: body ?? null });
    return isStored ? request : undefined;
  }

  /** The event comes first. If the hub dies between the two, the request is repeated, and the event is not. */
  private async record(claim: Claim, webhook: Webhook, failure: Failure | undefined): Promise<void> {
    const hub = { namespace: claim.cursor.namespace, name: HUB_PRINCIPAL };
    if (failure) {
      const failures = claim.cursor.failures + 1;
      const { waitMs, isFailing } = afterFailure(failure, failures, Math.random());
      if (isFailing) await this.log.submit(hub, recordHealth(webhook, failure.error));
      await claim.release(waitMs, { failures, lastError: failure.error });
    } else {
      await this.log.submit(hub, recordHealth(webhook, null));
      const delivered = { requestId: null, body: null, failures: 0, lastError: null };
      await claim.release(webhook.groupForMs, { ...delivered, deliveredAtMs: this.log.clock.estimateMs() });
    }
  }
}
