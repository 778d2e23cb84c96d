import { startTracing } from './tracing.js';
import { triage } from './triage.js';

const provider = process.env.OTEL_EXPORTER_OTLP_ENDPOINT ? startTracing('triage') : undefined;
await triage.run();
await provider?.shutdown();
