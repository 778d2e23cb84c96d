import { setTimeout as sleep } from 'node:timers/promises';
import type { TracerProvider } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from '@opentelemetry/sdk-trace-base';

/** The exporter would go on trying a dead collector for ten seconds. */
const FLUSH_MS = 2000;
const WARN_EVERY_MS = 60_000;

export interface SpanExport {
  provider: TracerProvider;
  /** Sends what is still queued. It never rejects, and soon gives up on a collector that does not answer. */
  close(this: void): Promise<void>;
}

/** Spans leave in batches from a bounded queue, which drops them while it is full. */
export function exportSpans(service: string, warn: (fault: string) => void): SpanExport {
  let quietUntilMs = 0;
  const lose = (why: string): void => {
    if (performance.now() < quietUntilMs) return;
    quietUntilMs = performance.now() + WARN_EVERY_MS;
    warn(`Spans were lost, since the collector did not take them (${why}).`);
  };
  const otlp = new OTLPTraceExporter();
  const exporter: SpanExporter = {
    export: (spans, done) =>
      otlp.export(spans, (result) => {
        // A status or a system's code. The message may repeat the address.
        if (result.error) lose(String(Reflect.get(result.error, 'code') ?? result.error.name));
        done(result);
      }),
    shutdown: () => otlp.shutdown(),
  };
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': service }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });

  const close = async (): Promise<void> => {
    const flushed = provider.shutdown().catch(() => {});
    const isLate = await Promise.race([flushed, sleep(FLUSH_MS, true, { ref: false })]);
    if (isLate) lose('no answer');
  };
  return { provider, close };
}
