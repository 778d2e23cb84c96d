const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** In the largest unit that keeps it exact, as a manifest would write it. */
export function duration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, unitMs]) => ms >= unitMs && ms % unitMs === 0) ?? ['ms', 1];
  return `${ms / size}${unit}`;
}

/** As in "a, b and c". */
export function listed(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** A value of a GraphQL enum, such as TIMED_OUT, as a person would write it. */
export function inWords(value: string): string {
  return value.toLowerCase().replaceAll('_', ' ');
}

/** A time that was measured is seldom round, and 7385021ms tells a person little. */
export function roughly(ms: number): string {
  if (ms < 1000) return duration(ms);
  const seconds = Math.round(ms / 1000);
  const parts = { d: seconds / 86_400, h: (seconds / 3600) % 24, m: (seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .flatMap(([unit, amount]) => (amount >= 1 ? `${Math.floor(amount)}${unit}` : []))
    .join(' ');
}
