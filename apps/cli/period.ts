// Times as people type them. One with no zone is in this machine's, which is why a report states its period.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { parseDuration } from '#protocol';
import { WrongCall } from './failure.js';

const FORMS = 'today, yesterday, a date such as 2026-01-31, or a time such as 2026-01-31T09:30 with or without a zone';
const timeSchema = z.union([
  z.iso.datetime({ local: true, offset: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
]);

/** `from` is inclusive and `to` is not. An end that is left out is open. */
export interface Period {
  from?: Date | undefined;
  to?: Date | undefined;
}

export interface PeriodFlags extends Period {
  since?: Date | undefined;
}

export function addPeriodOptions(command: Command): Command {
  return command
    .argument('[day]', 'one whole day: today, yesterday, or a date such as 2026-01-31', (text) => parseDay(text))
    .option('--from <time>', `the start: ${FORMS}`, (text) => parseTime(text))
    .option('--to <time>', 'the end, which is not included; a day counts from its start', (text) => parseTime(text))
    .addOption(
      new Option('--since <duration>', 'the start, counted back from now, such as 24h')
        .argParser((text) => parseSince(text))
        .conflicts('from'),
    );
}

export function periodOf(day: Date | undefined, { since, from = since, to }: PeriodFlags): Period {
  if (day && (from || to)) throw new WrongCall('Give either a day, or --from, --to and --since.');
  if (day) return { from: day, to: midnight(day, 1) };
  if (from && to && from >= to) {
    throw new WrongCall(`The period ${describePeriod({ from, to })} is empty. Its end is not included.`);
  }
  return { from, to };
}

export function parseDay(text: string, now = new Date()): Date {
  const day = dayOf(text, now);
  if (day) return day;
  throw new InvalidArgumentError('It must be today, yesterday, or a date such as 2026-01-31.');
}

export function parseTime(text: string, now = new Date()): Date {
  const time = timeOf(text, now);
  if (time) return time;
  throw new InvalidArgumentError(`It must be ${FORMS}.`);
}

export function parseSince(text: string, now = new Date()): Date {
  const agoMs = parseDuration(text);
  const time = agoMs === undefined ? timeOf(text, now) : new Date(Math.max(now.getTime() - agoMs, 0));
  if (time) return time;
  throw new InvalidArgumentError(`It must be a duration with a unit such as 24h, or ${FORMS}.`);
}

export function describePeriod({ from, to }: Period): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // Swedish writes dates and times in the order of ISO 8601.
  const local = (time: Date): string => time.toLocaleString('sv-SE');
  return `from ${from ? local(from) : 'the start'} to ${to ? local(to) : 'now'} (${timeZone})`;
}

function timeOf(text: string, now: Date): Date | undefined {
  const iso = text.trim().toUpperCase().replace(' ', 'T');
  if (iso === 'NOW') return now;
  return timeSchema.safeParse(iso).success ? new Date(iso) : dayOf(text, now);
}

function dayOf(text: string, now: Date): Date | undefined {
  const word = text.trim().toLowerCase();
  if (word === 'today') return midnight(now, 0);
  if (word === 'yesterday') return midnight(now, -1);
  // With no time of day, Date would take it for UTC.
  return z.iso.date().safeParse(word).success ? new Date(`${word}T00:00`) : undefined;
}

/** By the calendar, since a day on which the clocks change does not have 24 hours. */
function midnight(day: Date, daysLater: number): Date {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + daysLater);
}
