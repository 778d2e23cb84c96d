export const MAX_DURATION_MS = 365 * 86_400_000;

const UNITS: readonly (readonly [spelling: RegExp, ms: number])[] = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
];
const TERM = /(\d+(?:\.\d+)?)\s*([A-Za-z]+)\s*/gy;

/**
 * Reads `30s`, `30 seconds` or `1h 30m` as milliseconds. A bare number has no unit, and `1M` could be a minute or a
 * month, so both give undefined, like anything else that would be a guess.
 */
export function parseDuration(text: string): number | undefined {
  const trimmed = text.trim();
  let totalMs = 0;
  let consumed = 0;
  for (const [term, amount, unit = ''] of trimmed.matchAll(TERM)) {
    const unitMs = unit === 'M' ? undefined : UNITS.find(([spelling]) => spelling.test(unit.toLowerCase()))?.[1];
    if (unitMs === undefined) return undefined;
    totalMs += Number(amount) * unitMs;
    consumed += term.length;
  }
  return consumed > 0 && consumed === trimmed.length ? Math.round(totalMs) : undefined;
}
