// `--at`: a command's question, put to the past.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { hubClient } from './hub-client.js';
import { printError } from './output.js';
import { parseSince } from './period.js';
import { wantsJson } from './report.js';

type At = { position: string } | { time: Date };

export function atOption(): Option {
  return new Option(
    '--at <moment>',
    'as of a position, a time such as 2026-01-31T09:30, or a while ago such as 2h',
  ).argParser(parseAt);
}

function parseAt(text: string): At {
  if (/^\d{1,15}$/.test(text.trim())) return { position: text.trim() };
  try {
    return { time: parseSince(text) };
  } catch {
    throw new InvalidArgumentError(
      'It must be a position, now, a duration with a unit such as 2h, a date, or a time such as 2026-01-31T09:30.',
    );
  }
}

export function isAboutThePast(command: Command): boolean {
  return command.opts<{ at?: At }>().at !== undefined;
}

/** Runs a query whose fields both `Query` and `Moment` have: under `--at` on that moment, and otherwise as it is. */
export async function askAt<Result>(command: Command, query: string, variables: object = {}): Promise<Result> {
  const client = hubClient(command);
  const { at } = command.opts<{ at?: At }>();
  if (!at) return client.request<Result>(query, { ...variables });

  const [, declared = '', fields] = /^(?:query \((.*?)\) )?\{(.*)\}$/s.exec(query) ?? [];
  const { asOf } = await client.request<{ asOf: Result & { position: string; at: string | null } }>(
    `query ($position: Position, $time: DateTime, ${declared}) { asOf(position: $position, time: $time) { position at ${fields} } }`,
    { ...variables, ...at },
  );
  // On standard error, so that the output has the same form as without `--at`.
  if (!wantsJson(command)) {
    printError([asOf.at === null ? 'Before the first event:' : `As of position ${asOf.position}, at ${asOf.at}:`]);
  }
  return asOf;
}
