// W3C Trace Context as a header carries it, and the attributes that every span about a message has.
import { type Attributes, createTraceState, isSpanContextValid, type SpanContext } from '@opentelemetry/api';
import { z } from 'zod';
import { contractName } from './names.js';

/** Version 00 alone: a sender writes the version that it knows, and a later one could mean anything. */
export const traceparentSchema = z
  .string()
  .regex(
    /^00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}$/,
    'must be 00-<trace id>-<span id>-<flags> in lower-case hex, with neither id all zeros',
  );

/** Its list is not parsed. An entry that one tracer cannot read is no reason to refuse a message. */
export const tracestateSchema = z.string().regex(/^[ -~]{1,512}$/, 'must be 1 to 512 printable ASCII characters');

/** Names the span that created a message. */
export interface TraceContext {
  traceparent?: string | undefined;
  tracestate?: string | undefined;
}

/** As W3C asks, a context that is not well formed counts as none. */
export function spanNamedBy({ traceparent, tracestate }: TraceContext): SpanContext | undefined {
  if (traceparent === undefined || !traceparentSchema.safeParse(traceparent).success) return undefined;
  const [, traceId = '', spanId = '', flags = ''] = traceparent.split('-');
  const traceState = tracestate === undefined ? undefined : createTraceState(tracestate);
  return { traceId, spanId, traceFlags: Number.parseInt(flags, 16), traceState, isRemote: true };
}

/** A trace state that a header cannot carry is left out, since tracing must not cost a message. */
export function contextNaming(span: SpanContext): TraceContext {
  if (!isSpanContextValid(span)) return {};
  const flags = (span.traceFlags & 0xff).toString(16).padStart(2, '0');
  const state = span.traceState?.serialize();
  return {
    traceparent: `00-${span.traceId}-${span.spanId}-${flags}`.toLowerCase(),
    tracestate: state ? tracestateSchema.safeParse(state).data : undefined,
  };
}

/** The name and attributes of a span, by OpenTelemetry's conventions for messaging. `contract` is name@version. */
export function describeSpan(
  operation: string,
  { id, contract }: { id: string; contract: string },
  more: Attributes,
): { name: string; attributes: Attributes } {
  const destination = contractName(contract);
  return {
    name: `${operation} ${destination}`,
    attributes: {
      'messaging.system': 'spine',
      'messaging.operation.name': operation,
      'messaging.destination.name': destination,
      'messaging.message.id': id,
      'spine.contract': contract,
      ...more,
    },
  };
}
