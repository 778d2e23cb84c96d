// W3C Trace Context, as a message's header carries it.
import { z } from 'zod';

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
