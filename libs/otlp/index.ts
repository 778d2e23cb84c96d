// The export of spans over OTLP, for the hub and the command. OpenTelemetry's SDK is loaded only once it is asked for.
import type { SpanExport } from './export.js';
import { faultIn } from './variables.js';

export type { SpanExport } from './export.js';
export { asksForTraces } from './variables.js';

/** Follows this process's OTEL_ variables. Tracing is never a reason to stop, so every fault goes to `warn`. */
export async function startExport(service: string, warn: (fault: string) => void): Promise<SpanExport | undefined> {
  const fault = faultIn(process.env);
  if (fault === undefined) return (await import('./export.js')).exportSpans(service, warn);
  warn(`No spans are exported: ${fault}.`);
  return undefined;
}
