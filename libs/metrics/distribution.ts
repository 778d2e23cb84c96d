import type { Metric } from 'prom-client';

type Labels = Record<string, string>;

/** One series of a histogram. prom-client's own hashes and checks the labels anew at each observation. */
export class Distribution {
  /** For each bound, and then for what is past the last. */
  private readonly counts: number[];
  private sum = 0;

  constructor(private readonly bounds: readonly number[]) {
    this.counts = Array.from({ length: bounds.length + 1 }, () => 0);
  }

  observe(value: number): void {
    let bucket = 0;
    while (value > (this.bounds[bucket] ?? Infinity)) bucket++;
    this.counts[bucket] = (this.counts[bucket] ?? 0) + 1;
    this.sum += value;
  }

  samples(name: string, labels: Labels): { metricName: string; labels: Labels; value: number }[] {
    let total = 0;
    const buckets = this.counts.map((count, bucket) => ({
      metricName: `${name}_bucket`,
      labels: { le: String(this.bounds[bucket] ?? '+Inf'), ...labels },
      value: (total += count),
    }));
    return [
      ...buckets,
      { metricName: `${name}_sum`, labels, value: this.sum },
      { metricName: `${name}_count`, labels, value: total },
    ];
  }
}

/** A histogram for a registry, which asks no more of a metric than its name and `get`. */
export function histogramOf(name: string, help: string, series: () => [Labels, Distribution][]): Metric {
  const values = (): unknown[] => series().flatMap(([labels, distribution]) => distribution.samples(name, labels));
  return { name, get: () => ({ name, help, type: 'histogram', values: values() }) } as unknown as Metric;
}
