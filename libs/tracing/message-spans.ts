import type { SpanContext } from '@opentelemetry/api';
import { LRUCache } from 'lru-cache';
import type { Session } from '#database';
import { events, parseEntry } from '#log';
import { spanNamedBy, type TraceContext } from '#protocol';

const REMEMBERED = 20_000;

/**
 * Finds the span that a message's header names. It is stored nowhere but there, so that a hub which exports no spans
 * writes and reads nothing for it.
 */
export class MessageSpans {
  private readonly known = new LRUCache<string, SpanContext | false>({ max: REMEMBERED });

  constructor(private readonly session: Session) {}

  note(namespace: string, position: number, header: string): SpanContext | false {
    const span = spanNamedBy(JSON.parse(header) as TraceContext) ?? false;
    this.known.set(`${namespace}/${position}`, span);
    return span;
  }

  /** One query serves all that another hub admitted, or that were admitted long ago. */
  async at(namespace: string, positions: readonly number[]): Promise<Map<number, SpanContext | false | undefined>> {
    const spans = new Map(positions.map((position) => [position, this.known.get(`${namespace}/${position}`)]));
    const missing = [...spans].flatMap(([position, span]) => (span === undefined ? { position } : []));
    if (missing.length === 0) return spans;
    for (const { position, entry } of await this.session.rows(events.select(namespace, missing)))
      spans.set(position, this.note(namespace, position, parseEntry<{ header: string }>(entry).data.header));
    return spans;
  }
}
