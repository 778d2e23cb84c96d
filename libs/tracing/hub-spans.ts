import { ROOT_CONTEXT, type SpanContext, SpanStatusCode, trace, type Tracer } from '@opentelemetry/api';
import type { Session } from '#database';
import type { Event, EventType, Observer, View } from '#log';
import { type SpanExport, startExport } from '#otlp';
import { describeSpan } from '#protocol';
import { MessageSpans } from './message-spans.js';
import { type Stage, stageEndedBy } from './stages.js';

/** Each may have a query under way. Past this the database is slow, and spans must not add to that. */
const MAX_COMMITS_IN_HAND = 64;

/** One transaction, by this hub's clock. */
interface Commit {
  namespace: string;
  stages: Stage[];
  endedAtMs: number;
  durationMs: number;
}

/** Adds to each message's trace what this hub commits about it. All of the work comes after the commit. */
export class HubSpans implements Observer {
  private readonly tracer: Tracer;
  private readonly inHand = new Set<Promise<void>>();
  private told: Pick<Commit, 'namespace' | 'stages'> | undefined;

  private constructor(
    private readonly messages: MessageSpans,
    private readonly exported: SpanExport,
  ) {
    this.tracer = exported.provider.getTracer('shared-spine');
  }

  static async start(database: Session, warn: (fault: string) => void): Promise<HubSpans | undefined> {
    const exported = await startExport('spine-hub', warn);
    return exported && new HubSpans(new MessageSpans(database), exported);
  }

  observe(namespace: string, type: EventType, event: Event<unknown>, view: View): (() => void) | undefined {
    const stage = stageEndedBy(type, event, view);
    return stage && (() => void (this.told ??= { namespace, stages: [] }).stages.push(stage));
  }

  committed(durationMs: number): void {
    const { told, inHand } = this;
    this.told = undefined;
    if (!told || inHand.size >= MAX_COMMITS_IN_HAND) return;
    const recording = this.record({ endedAtMs: Date.now(), durationMs, ...told })
      // Only the database can fail here, and the hub reports that where it matters more.
      .catch(() => {})
      .finally(() => inHand.delete(recording));
    inHand.add(recording);
  }

  shed(): void {}

  /** Call it before the database closes. */
  async close(): Promise<void> {
    await Promise.all(this.inHand);
    await this.exported.close();
  }

  private async record(commit: Commit): Promise<void> {
    const { namespace, stages } = commit;
    const traced = stages.filter(
      ({ message: { position, header } }) => header === undefined || this.messages.note(namespace, position, header),
    );
    const positions = traced.flatMap(({ message, parents = [] }) => [message.position, ...parents]);
    const spans = await this.messages.at(namespace, positions);
    for (const stage of traced) {
      const sent = spans.get(stage.message.position);
      if (!sent) continue;
      const parents = (stage.parents ?? []).map((position) => spans.get(position));
      // Where the first parent is in this trace, it is above this span already.
      const linked = parents.flatMap((span, index) =>
        span && (index > 0 || span.traceId !== sent.traceId) ? span : [],
      );
      this.recordStage(stage, commit, sent, linked);
    }
  }

  private recordStage(stage: Stage, commit: Commit, sent: SpanContext, linked: readonly SpanContext[]): void {
    const { operation, message, failure, lastedMs = commit.durationMs } = stage;
    const more = { 'spine.namespace': commit.namespace, 'error.type': failure, ...stage.attributes };
    const { name, attributes } = describeSpan(operation, message, more);
    const links = linked.map((context) => ({ context }));
    // The database's clock gives a length and this hub's the end, so a difference between the two does not show.
    const startTime = new Date(commit.endedAtMs - Math.max(lastedMs, 0));
    const span = this.tracer.startSpan(
      name,
      { attributes, links, startTime },
      trace.setSpanContext(ROOT_CONTEXT, sent),
    );
    if (failure) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end(new Date(commit.endedAtMs));
  }
}
