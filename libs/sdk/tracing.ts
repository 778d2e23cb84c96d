// The SDK's spans. With no tracer installed each one stands for its parent, which hands a message's context on.
import {
  type Context,
  context,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
  type Tracer,
} from '@opentelemetry/api';
import { LRUCache } from 'lru-cache';
import { describeSpan, type Header, type Receipt, spanNamedBy, SpineError, type TraceContext } from '#protocol';

/** The spans of the messages that this process received lately, by id. A message that names one as a parent links to it. */
const received = new LRUCache<string, SpanContext>({ max: 4096 });

/** Asked for each time: one that is kept would miss a provider that another copy of the API installs later. */
function tracer(): Tracer {
  return trace.getTracer('shared-spine');
}

export function rememberSpanOf(header: Header): SpanContext | undefined {
  const span = spanNamedBy(header);
  if (span) received.set(header.id, span);
  return span;
}

/** For a send from outside a handler. */
export function callersContext(given: TraceContext): Context {
  const span = spanNamedBy(given);
  return span ? trace.setSpanContext(context.active(), span) : context.active();
}

/** For what a handler does: the active span may be one of its own, or that of whatever called it back. */
export function contextWithin(attempt: Span): Context {
  const active = context.active();
  const isOwn = trace.getSpanContext(active)?.traceId === attempt.spanContext().traceId;
  return isOwn ? active : trace.setSpan(active, attempt);
}

export function startSend(header: Omit<Header, 'digest'>, under: Context): Span {
  const [first, ...others] = (header.parents ?? []).map((id) => received.get(id));
  // A message goes on in the trace of its first parent, unless its sender is in one already.
  const parent = first && !trace.getSpan(under) ? trace.setSpanContext(under, first) : under;
  const linked = first?.traceId === trace.getSpanContext(parent)?.traceId ? others : [first, ...others];
  const { name, attributes } = describeSpan('send', header, { 'messaging.operation.type': 'send' });
  const links = linked.flatMap((span) => (span ? { context: span } : []));
  return tracer().startSpan(name, { kind: SpanKind.PRODUCER, attributes, links }, parent);
}

export function startProcess(header: Header, reader: string, attempt: number): Span {
  const sent = rememberSpanOf(header);
  const { name, attributes } = describeSpan('process', header, {
    'messaging.operation.type': 'process',
    'messaging.consumer.group.name': reader,
    'spine.attempt': attempt,
  });
  // Never the active context, which is still that of whatever started the agent.
  const parent = sent ? trace.setSpanContext(ROOT_CONTEXT, sent) : ROOT_CONTEXT;
  return tracer().startSpan(name, { kind: SpanKind.CONSUMER, attributes }, parent);
}

/** Makes `span` the parent of the spans that `work` starts, such as those of a model's client. */
export function within<T>(span: Span, work: () => T): T {
  return context.with(trace.setSpan(ROOT_CONTEXT, span), work);
}

/** An effect's name can be erased from the log, so its span has only its key. */
export async function traceEffect<T>(attempt: Span, key: string, work: () => Promise<T>): Promise<T> {
  const parent = contextWithin(attempt);
  const span = tracer().startSpan('effect', { attributes: { 'spine.effect.key': key } }, parent);
  return endAfter(span, context.with(trace.setSpan(parent, span), work));
}

export function endSent(span: Span, sending: Promise<Receipt>): Promise<Receipt> {
  return endAfter(span, sending, ({ duplicate }) => duplicate && span.setAttribute('spine.duplicate', true));
}

/** Only the kind of error is recorded. Its message may quote a payload. */
export function endFailed(span: Span, error: unknown): void {
  const type = error instanceof SpineError ? error.code : error instanceof Error ? error.constructor.name : '_OTHER';
  span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR }).end();
}

async function endAfter<T>(span: Span, work: Promise<T>, note?: (result: T) => void): Promise<T> {
  try {
    const result = await work;
    note?.(result);
    span.end();
    return result;
  } catch (error) {
    endFailed(span, error);
    throw error;
  }
}
