import { Counter, exponentialBuckets, Histogram, Registry } from 'prom-client';
import type { Event, EventType, Observer, View } from '#log';
import {
  deliveries,
  type Delivery,
  deliveryAcked,
  deliveryClaimed,
  deliveryDeadLettered,
  deliveryFailed,
  type DeliveryRef,
  HEAD_START_MS,
  keyOf,
  messagePublished,
  NOBODY,
  publishRefused,
} from '#messaging';
import { type Limit, LIMITS } from '#protocol';
import { Distribution, histogramOf } from './distribution.js';
import { PerSeam, type Seam, SEAM_LABELS } from './seam.js';

/** A handler may be a line of code or a model, and a message may wait for a person. */
const SECONDS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 30, 120, 600, 3600, 21_600];

interface Tally {
  seam: Seam;
  deliveries: number;
  acks: number;
  retries: number;
  wait: Distribution;
  work: Distribution;
}

type Observe<Data> = (namespace: string, event: Event<Data>, view: View) => (() => void) | undefined;

/** Counts what this hub commits or sheds. No hub counts another's, so their figures add up. */
export class Activity implements Observer {
  readonly registry = new Registry();
  private readonly observers = new Map<EventType, Observe<never>>();
  private readonly tallies = new PerSeam<Tally>((seam) => ({
    seam,
    deliveries: 0,
    acks: 0,
    retries: 0,
    wait: new Distribution(SECONDS),
    work: new Distribution(SECONDS),
  }));
  private readonly commits = new Histogram({
    name: 'spine_commit_seconds',
    help: 'How long a batch of commands took, from its turn to its commit.',
    buckets: exponentialBuckets(0.001, 4, 8),
    registers: [this.registry],
  });
  private readonly sheddings = this.counter(
    'spine_shed_total',
    'What was turned away, by the limit on load that it met.',
    ['limit'],
  );

  constructor(private readonly onShed: (limit: Limit) => void) {
    for (const [limit, stated] of Object.entries(LIMITS)) if ('load' in stated) this.sheddings.inc({ limit }, 0);
    this.countDeliveries();
    this.countFailures();
  }

  observe(namespace: string, type: EventType, event: Event<unknown>, view: View): (() => void) | undefined {
    return this.observers.get(type)?.(namespace, event as Event<never>, view);
  }

  committed(durationMs: number): void {
    this.commits.observe(durationMs / 1000);
  }

  shed(limit: Limit): void {
    this.sheddings.inc({ limit });
    this.onShed(limit);
  }

  /** These run for every message, so they add to plain numbers, which are handed to prom-client at a scrape. */
  private countDeliveries(): void {
    this.on(messagePublished, (namespace, { data }) => () => {
      for (const { reader } of data.deliveries) this.tallyOf(namespace, data.id, reader, data.contract).deliveries++;
    });
    this.onDelivery(deliveryClaimed, ({ wait }, { data, atMs }, { availableAtMs, priority }) => {
      // A priority moves a delivery's place in its queue, and not the time that it has waited.
      if (data.attempt === 1) wait.observe(secondsBetween(availableAtMs + priority * HEAD_START_MS, atMs));
    });
    this.onDelivery(deliveryAcked, (tally, { atMs }, before) => {
      tally.acks++;
      observeWork(tally, before, atMs);
    });
    this.onDelivery(deliveryFailed, (tally, { data, atMs }, before) => {
      if (data.retryAt !== null) tally.retries++;
      observeWork(tally, before, atMs);
    });

    this.exposeCount('deliveries', 'Deliveries that were admitted.');
    this.exposeCount('acks', 'Deliveries that were acked.');
    this.exposeCount('retries', 'Attempts that failed, with another to follow.');
    this.exposeTime('wait', "From a delivery's admission to the claim of its first attempt.");
    this.exposeTime('work', 'From a claim to its ack or failure.');
  }

  private countFailures(): void {
    const deadLetters = this.counter('spine_dead_letters_total', 'Deliveries that became dead letters.', [
      ...SEAM_LABELS,
      'reason',
    ]);
    this.onDelivery(deliveryDeadLettered, ({ seam }, { data }) => deadLetters.inc({ reason: data.reason, ...seam }));

    const refusals = this.counter('spine_refusals_total', 'Refused messages that the log records.', [
      'namespace',
      'sender',
      'contract',
      'code',
    ]);
    const senders = new PerSeam(({ namespace, sender, contract }) => ({ namespace, sender, contract }));
    this.on(publishRefused, (namespace, { actor, data }) => () => {
      refusals.inc({ code: data.code, ...senders.of(namespace, actor, NOBODY, data.contract ?? '') });
    });
  }

  private on<Data>(type: EventType<Data>, observe: Observe<Data>): void {
    this.observers.set(type, observe);
  }

  private onDelivery<Data extends DeliveryRef>(
    type: EventType<Data>,
    count: (tally: Tally, event: Event<Data>, before: Delivery) => void,
  ): void {
    this.on(type, (namespace, event, view) => {
      const before = view.peek(deliveries, keyOf(event.data));
      return (
        before && (() => count(this.tallyOf(namespace, before.id, event.data.reader, before.contract), event, before))
      );
    });
  }

  private tallyOf(namespace: string, messageId: string, reader: string | null, contract: string): Tally {
    return this.tallies.of(namespace, messageId.slice(0, messageId.indexOf(':')), reader ?? NOBODY, contract);
  }

  private counter(
    name: string,
    help: string,
    labelNames: readonly string[],
    collect?: (this: Counter) => void,
  ): Counter {
    return new Counter({ name, help, labelNames, registers: [this.registry], ...(collect && { collect }) });
  }

  private exposeCount(member: 'deliveries' | 'acks' | 'retries', help: string): void {
    const counter = this.counter(`spine_${member}_total`, help, SEAM_LABELS, () => {
      counter.reset();
      for (const tally of this.tallies.all) counter.inc(tally.seam, tally[member]);
    });
  }

  private exposeTime(member: 'wait' | 'work', help: string): void {
    const series = (): [Seam, Distribution][] => this.tallies.all.map((tally) => [tally.seam, tally[member]]);
    this.registry.registerMetric(histogramOf(`spine_${member}_seconds`, help, series));
  }
}

function observeWork({ work }: Tally, { state, claimedAtMs }: Delivery, endedAtMs: number): void {
  // A held reply is acked with no claim.
  if (state === 'LEASED' && claimedAtMs !== null) work.observe(secondsBetween(claimedAtMs, endedAtMs));
}

function secondsBetween(fromMs: number, toMs: number): number {
  return Math.max(toMs - fromMs, 0) / 1000;
}
