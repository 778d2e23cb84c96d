// The CEL library reads a timestamp's parts through the host's time zone, so two hubs could disagree. These do not.
import { celEnv, isCelError, parse, plan } from '@bufbuild/cel';
import { LRUCache } from 'lru-cache';
import { type Overload, overload } from './overload.js';
import type { Steps } from './steps.js';
import { DURATION, Fault, NUMBER, STRING, Time, TIMESTAMP } from './value.js';

const MILLISECOND = 1_000_000n;
const SECOND = 1000n * MILLISECOND;
const DAY_MS = 86_400_000;
const RANGES = {
  [TIMESTAMP]: [-62_135_596_800n * SECOND, 253_402_300_800n * SECOND],
  [DURATION]: [-(2n ** 63n), 2n ** 63n],
} as const;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d):([0-5]\d|60)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/i;
const OFFSET = /^([+-]?)([01]\d|2[0-3]):([0-5]\d)(?::(\d\d))?$/;
const MAX_TEXT = 64;

const PARTS: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MS,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};
const UNITS = { getHours: 3600n * SECOND, getMinutes: 60n * SECOND, getSeconds: SECOND };

const libraryDuration = plan(celEnv(), parse('duration(text)'));
const zones = new LRUCache<string, Intl.DateTimeFormat>({ max: 64 });

export const TIME_FUNCTIONS: readonly Overload[] = [
  overload('timestamp', [STRING], TIMESTAMP, parseTimestamp),
  overload('timestamp', [NUMBER], TIMESTAMP, (steps, seconds: number) =>
    Number.isInteger(seconds)
      ? time(steps, TIMESTAMP, BigInt(seconds) * SECOND)
      : new Fault('The seconds are not whole'),
  ),
  overload('timestamp', [TIMESTAMP], TIMESTAMP, (_, same: Time) => same),
  overload('duration', [STRING], DURATION, parseDuration),
  overload('duration', [DURATION], DURATION, (_, same: Time) => same),
  overload('int', [TIMESTAMP], NUMBER, (steps, at: Time) => Math.floor(millisecondsOf(steps, at) / 1000)),
  overload('string', [TIMESTAMP | DURATION], STRING, printTime),

  ...(
    [
      [TIMESTAMP, DURATION, TIMESTAMP],
      [DURATION, TIMESTAMP, TIMESTAMP],
      [DURATION, DURATION, DURATION],
    ] as const
  ).map(([left, right, kind]) =>
    overload('_+_', [left, right], kind, (steps, a: Time, b: Time) => time(steps, kind, a.nanos + b.nanos)),
  ),
  ...(
    [
      [TIMESTAMP, DURATION, TIMESTAMP],
      [TIMESTAMP, TIMESTAMP, DURATION],
      [DURATION, DURATION, DURATION],
    ] as const
  ).map(([left, right, kind]) =>
    overload('_-_', [left, right], kind, (steps, a: Time, b: Time) => time(steps, kind, a.nanos - b.nanos)),
  ),

  ...Object.entries(PARTS).flatMap(([name, read]) => [
    overload(`.${name}`, [TIMESTAMP], NUMBER, (steps, at: Time) => read(new Date(millisecondsOf(steps, at)))),
    overload(`.${name}`, [TIMESTAMP, STRING], NUMBER, (steps, at: Time, zone: string) => {
      const utcMs = millisecondsOf(steps, at);
      const offsetMs = zone.length > MAX_TEXT ? undefined : (fixedOffsetMs(zone) ?? zoneOffsetMs(steps, zone, utcMs));
      return offsetMs === undefined ? new Fault('The time zone is unknown') : read(new Date(utcMs + offsetMs));
    }),
  ]),
  ...Object.entries(UNITS).map(([name, unit]) =>
    overload(`.${name}`, [DURATION], NUMBER, (_, span: Time) => Number(span.nanos / unit)),
  ),
  overload('.getMilliseconds', [DURATION], NUMBER, (_, span: Time) => Number((span.nanos % SECOND) / MILLISECOND)),
];

export function printTime(steps: Steps, { kind, nanos }: Time): string {
  steps.spend(150);
  const fraction = (part: bigint): string => `.${String(part).padStart(9, '0')}`.replace(/\.?0*$/, '');
  if (kind === DURATION) {
    const size = nanos < 0n ? -nanos : nanos;
    return `${nanos < 0n ? '-' : ''}${size / SECOND}${fraction(size % SECOND)}s`;
  }
  const part = ((nanos % SECOND) + SECOND) % SECOND;
  return `${new Date(Number((nanos - part) / MILLISECOND)).toISOString().slice(0, 19)}${fraction(part)}Z`;
}

function time(steps: Steps, kind: Time['kind'], nanos: bigint): Time | Fault {
  steps.spend(12);
  const [first, end] = RANGES[kind];
  return nanos >= first && nanos < end ? new Time(kind, nanos) : new Fault('The time is out of range');
}

function millisecondsOf(steps: Steps, { nanos }: Time): number {
  steps.spend(40);
  return Number(nanos / MILLISECOND) - (nanos % MILLISECOND < 0n ? 1 : 0);
}

function parseTimestamp(steps: Steps, text: string): Time | Fault {
  steps.spend(150);
  const [, day, minute, second = '', fraction = '', zone = ''] = (text.length <= MAX_TEXT && RFC_3339.exec(text)) || [];
  const start = new Date(`${day}T${minute}:00Z`);
  const offsetMs = zone.length === 1 ? 0 : fixedOffsetMs(zone);
  // Date rolls 30 February over into March.
  if (offsetMs === undefined || start.getUTCDate() !== Number(day?.slice(8))) {
    return new Fault('The text is not a timestamp', 'write it like "2030-01-31T09:00:00Z"');
  }
  const nanos = BigInt(second + fraction.slice(0, 9).padEnd(9, '0'));
  return time(steps, TIMESTAMP, BigInt(start.getTime() - offsetMs) * MILLISECOND + nanos);
}

function parseDuration(steps: Steps, text: string): Time | Fault {
  steps.spend(200 + 20 * Math.min(text.length, MAX_TEXT));
  const parsed = text === '' || text.length > MAX_TEXT ? undefined : libraryDuration({ text });
  if (parsed === undefined || isCelError(parsed)) {
    steps.spend(2000);
    return new Fault('The text is not a duration', 'write it like "1h30m"');
  }
  const { seconds, nanos } = (parsed as unknown as { message: { seconds: bigint; nanos: number } }).message;
  return new Time(DURATION, seconds * SECOND + BigInt(nanos));
}

function fixedOffsetMs(text: string): number | undefined {
  const [, sign, hours, minutes, seconds = 0] = OFFSET.exec(text) ?? [];
  if (sign === undefined) return undefined;
  return (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * (sign === '-' ? -1000 : 1000);
}

function zoneOffsetMs(steps: Steps, timeZone: string, utcMs: number): number | undefined {
  // The price of a zone that is not in the cache.
  steps.spend(8000);
  try {
    const format = zones.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    zones.set(timeZone, format);
    return fixedOffsetMs(format.format(utcMs).split('GMT')[1] || '00:00');
  } catch {
    return undefined;
  }
}
