import type { ReactNode } from 'react';
import { useUrl } from '../shell/url.js';
import { Choice } from './controls.js';

const PERIODS = [
  { key: '5m', name: '5 minutes', ms: 300_000 },
  { key: '1h', name: '1 hour', ms: 3_600_000 },
  { key: '24h', name: '24 hours', ms: 86_400_000 },
  { key: '7d', name: '7 days', ms: 7 * 86_400_000 },
  { key: '30d', name: '30 days', ms: 30 * 86_400_000 },
] as const;

export type Period = (typeof PERIODS)[number];

export function usePeriod(usual: Period['key']): Period {
  const { period } = useUrl().params;
  return PERIODS.find(({ key }) => key === period) ?? PERIODS.find(({ key }) => key === usual) ?? PERIODS[0];
}

export function PeriodChoice({ period }: { period: Period }): ReactNode {
  return (
    <Choice label="Period" param="period" usual={period.key} options={PERIODS.map(({ key, name }) => [key, name])} />
  );
}

/** Up to `until` or, without it, with no end: the hub's clock may be ahead of the browser's. */
export function boundsOf({ ms }: Period, until?: string): { from: string; to: string } {
  const endMs = until === undefined ? Date.now() : Date.parse(until);
  return { from: new Date(endMs - ms).toISOString(), to: until ?? '9999-01-01T00:00:00Z' };
}
