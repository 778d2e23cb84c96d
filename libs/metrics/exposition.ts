import { setTimeout as sleep } from 'node:timers/promises';
import { Registry } from 'prom-client';
import { DatabaseUnavailable } from '#database';
import type { EventLog } from '#log';
import type { Activity } from './activity.js';
import { databaseGauges } from './database-gauges.js';
import { addGauge, measureProcess } from './process-metrics.js';
import { takeReading } from './reading.js';

/** How long one page is given to all who ask. */
const FRESH_FOR_MS = 1000;
/** How long a scrape waits for the database, before it makes do with the last reading. */
const PATIENCE_MS = 2000;

/** What the transports have under way. */
export interface Load {
  calls(): number;
  subscriptions(): number;
}

/** The page that Prometheus scrapes. */
export class Exposition {
  static readonly CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

  private readonly hub = new Registry();
  private database = new Registry();
  private readAtMs = performance.now();
  private reading: Promise<void> | undefined;
  private latest: Promise<Buffer> | undefined;
  private staleAtMs = 0;
  readonly close = measureProcess(this.hub);

  constructor(
    private readonly log: EventLog,
    private readonly activity: Activity,
    load: Load,
    private readonly onFault: (error: unknown) => void,
  ) {
    addGauge(this.hub, 'spine_calls', 'Calls under way, subscriptions included.', () => load.calls());
    addGauge(this.hub, 'spine_subscriptions', 'Open subscriptions and long polls.', () => load.subscriptions());
    addGauge(
      this.hub,
      'spine_queued_commands',
      'Commands that wait for their turn at a log.',
      () => log.waiting.commands,
    );
    const ageS = (): number => (performance.now() - this.readAtMs) / 1000;
    addGauge(this.hub, 'spine_database_reading_age_seconds', 'How old the gauges from the database are.', ageS);
  }

  page(): Promise<Buffer> {
    if (this.latest && performance.now() < this.staleAtMs) return this.latest;
    this.staleAtMs = Infinity;
    return (this.latest = this.render().finally(() => (this.staleAtMs = performance.now() + FRESH_FOR_MS)));
  }

  private async render(): Promise<Buffer> {
    // One at a time, or a silent database would get a query from every scrape.
    this.reading ??= this.read().finally(() => (this.reading = undefined));
    await Promise.race([this.reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
    return Buffer.from(await Registry.merge([this.activity.registry, this.database, this.hub]).metrics());
  }

  private async read(): Promise<void> {
    try {
      this.database = databaseGauges(await takeReading(this.log));
      this.readAtMs = performance.now();
    } catch (error) {
      // The hub's background loop reports an outage.
      if (!(error instanceof DatabaseUnavailable)) this.onFault(error);
    }
  }
}
