import { type TraceContext, traceparentSchema, tracestateSchema } from '#protocol';

/** What a header can carry of a caller's trace context. As W3C asks, a wrong one is ignored, and fails no call. */
export function traceContextOf(carrier: Readonly<Record<string, unknown>> = {}): TraceContext | undefined {
  const traceparent = traceparentSchema.safeParse(carrier.traceparent).data;
  return traceparent ? { traceparent, tracestate: tracestateSchema.safeParse(carrier.tracestate).data } : undefined;
}
