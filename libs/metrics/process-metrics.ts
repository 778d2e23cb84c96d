import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';

const LAG_INTERVAL_MS = 250;

/** The usual names, and a function that stops the measuring. prom-client's default set can never be stopped. */
export function measureProcess(registry: Registry): () => void {
  const registers = [registry];
  addGauge(registry, 'process_start_time_seconds', 'When the process started.', () => performance.timeOrigin / 1000);
  addGauge(registry, 'process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
  addGauge(registry, 'nodejs_heap_size_used_bytes', 'The heap in use.', () => process.memoryUsage().heapUsed);
  const cpu: Counter = new Counter({
    name: 'process_cpu_seconds_total',
    help: 'User and system CPU time.',
    registers,
    collect: () => {
      const { user, system } = process.cpuUsage();
      cpu.reset();
      cpu.inc((user + system) / 1e6);
    },
  });

  const lag = new Histogram({
    name: 'spine_event_loop_lag_seconds',
    help: 'How late a timer fires.',
    buckets: exponentialBuckets(0.004, 4, 6),
    registers,
  });
  let firedAtMs = performance.now();
  const timer = setInterval(() => {
    const nowMs = performance.now();
    lag.observe(Math.max(nowMs - firedAtMs - LAG_INTERVAL_MS, 0) / 1000);
    firedAtMs = nowMs;
  }, LAG_INTERVAL_MS).unref();
  return () => clearInterval(timer);
}

/** A gauge with no labels, which is read at each scrape. */
export function addGauge(registry: Registry, name: string, help: string, read: () => number): void {
  const gauge: Gauge = new Gauge({ name, help, registers: [registry], collect: () => gauge.set(read()) });
}
