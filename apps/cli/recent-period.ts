// The period of a report that needs a start.
import { parseSince, type Period, type PeriodFlags, periodOf } from './period.js';

/** Stands for an open end. This machine's own "now" would hide the latest messages if the hub's clock is ahead. */
const END_OF_TIME = '9999-12-31T00:00:00Z';

/** With no start, it is the 24 hours up to its end. */
export function recentPeriodOf(day: Date | undefined, flags: PeriodFlags): Period {
  const { to, from = parseSince('24h', to) } = periodOf(day, flags);
  return { from, to };
}

/** As a query's `from` and `to`. */
export function boundsOf({ from, to }: Period): Record<string, unknown> {
  return { from, to: to ?? END_OF_TIME };
}
