import { type Command, Option } from 'commander';
import { messageIdSchema, nameSchema } from '#protocol';
import type { Client, EventFilter, LogEvent } from '#sdk';
import { listOf, matching, nonEmpty, wholeNumber } from '../arguments.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { outputFlushed, print, printError } from '../output.js';
import { pages } from '../pages.js';
import { addPeriodOptions, describePeriod, type PeriodFlags, periodOf } from '../period.js';
import { wantsJson } from '../report.js';
import { fits, screenWidth, wrap } from '../screen.js';
import { Stepper } from '../stepper.js';
import { stopSignal } from '../stop-signal.js';

const EVENTS = `query ($after: Position, $epoch: Int, $first: Int!, $agent: String, $run: ID, $types: [String!], $from: DateTime, $to: DateTime) {
  events(after: $after, epoch: $epoch, first: $first, agent: $agent, run: $run, types: $types, from: $from, to: $to) { position epoch type at actor data reason }
}`;
const REASON = 'query ($after: Position, $epoch: Int) { events(after: $after, epoch: $epoch, first: 1) { reason } }';
/** Too long for a line that people scan. `--json` has them. */
const BULKY_MEMBERS = new Set(['header', 'token', 'schema', 'jwk']);
/** On a terminal, how much of an event goes beneath its heading. */
const MEMBER_LINES = 6;

interface Flags extends PeriodFlags {
  after?: number;
  epoch?: number;
  agent?: string;
  run?: string;
  type?: string[];
  limit?: number;
  follow?: true;
  step?: true;
}

type Explained = LogEvent & { reason: string | null };
type Show = (events: readonly Explained[]) => Promise<void>;

export function events(program: Command): void {
  addPeriodOptions(program.command('events'))
    .summary('read the log')
    .description('Prints the events of the log, oldest first. With --json, as JSON Lines.')
    .option('--after <position>', 'start after this position', wholeNumber(0))
    .option('--epoch <number>', 'the epoch in which that position was read', wholeNumber(1, 2 ** 31 - 1))
    .option('--agent <name>', 'keep what this agent or operator did, and what concerns it', matching(nameSchema))
    .option('--run <id>', 'keep what concerns the run of this message', matching(messageIdSchema))
    .option('--type <type>', 'keep this type, such as message.published; repeatable', listOf(nonEmpty))
    .option('--limit <count>', 'stop after this many events', wholeNumber(1))
    .addOption(new Option('-f, --follow', 'go on with new events as they happen, until Ctrl-C').conflicts('to'))
    .addOption(new Option('--step', 'on a terminal, show one event for each Enter').conflicts('follow'))
    .action(run);
}

async function run(day: Date | undefined, flags: Flags, command: Command): Promise<void> {
  if (day && flags.follow) throw new WrongCall('A day has an end, and --follow has none. Use --from.');
  if (flags.step && !process.stdin.isTTY)
    throw new WrongCall('--step reads keys from a terminal, and standard input is none.');
  const { from, to } = periodOf(day, flags);
  const filter: EventFilter = {
    after: flags.after?.toString(),
    epoch: flags.epoch,
    agent: flags.agent,
    run: flags.run,
    types: flags.type,
    from: from?.toISOString(),
    to: to?.toISOString(),
  };
  const client = hubClient(command);
  const json = wantsJson(command);
  // On standard error, so that each line of the output is an event.
  if ((from || to) && !json) printError([`Events ${describePeriod({ from, to })}:`]);

  let shown = 0;
  const show: Show = (batch) => {
    shown += batch.length;
    print(batch.flatMap((event) => (json ? JSON.stringify(event) : describe(event, screenWidth()))));
    // A slow reader then holds back the next page, so a long log never piles up in memory.
    return outputFlushed();
  };
  await (flags.follow ? follow : flags.step ? step : readHistory)(client, filter, flags.limit ?? Infinity, show);
  if (shown === 0 && !json && !flags.follow) print(['No events match.']);
}

async function readHistory(client: Client, filter: EventFilter, limit: number, show: Show): Promise<void> {
  for await (const page of history(client, filter, limit)) await show(page);
}

async function step(client: Client, filter: EventFilter, limit: number, show: Show): Promise<void> {
  using stepper = new Stepper(process.stdin);
  printError(['Enter shows the next event. Before it, a number shows that many, c all the rest, and q quits.']);
  for await (const page of history(client, filter, limit)) {
    for (const event of page) {
      if (!(await stepper.next())) return;
      await show([event]);
    }
  }
}

function history(client: Client, filter: EventFilter, limit: number): AsyncGenerator<Explained[]> {
  const read = async (first: number, last: LogEvent | undefined): Promise<Explained[]> => {
    const variables = { ...filter, first, after: last?.position ?? filter.after, epoch: last?.epoch ?? filter.epoch };
    return (await client.request<{ events: Explained[] }>(EVENTS, variables)).events;
  };
  return pages(read, limit);
}

async function follow(client: Client, filter: EventFilter, limit: number, show: Show): Promise<void> {
  const enough = new AbortController();
  stopSignal().addEventListener('abort', () => enough.abort());
  let left = limit;
  const onEvent = async (event: LogEvent): Promise<void> => {
    await show([{ ...event, reason: await reasonOf(client, event) }]);
    if (--left === 0) enough.abort();
  };
  await client.follow(filter, onEvent, enough.signal);
}

/** The SDK's stream carries no reasons. Only an event with a digest can have one, and those are few. */
async function reasonOf(client: Client, { position, epoch, data }: LogEvent): Promise<string | null> {
  if (!('digest' in data)) return null;
  const {
    events: [event],
  } = await client.request<{ events: Explained[] }>(REASON, { after: String(Number(position) - 1), epoch });
  return event?.reason ?? null;
}

function describe({ position, at, type, actor, data, reason }: Explained, width: number): string[] {
  // The reason stands in for the digest that commits to it.
  const shown = reason === null ? data : { ...data, digest: undefined, reason: JSON.stringify(reason) };
  const members = Object.entries(shown)
    .filter(([name, value]) => value !== undefined && !BULKY_MEMBERS.has(name))
    .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  // Fixed widths, since a stream cannot be measured first.
  const heading = [position.padStart(6), at, type.padEnd(22), actor.padEnd(12)].join('  ');
  const line = `${heading}  ${members.join(' ')}`.trimEnd();
  if (fits(line, width)) return [line];
  return [...wrap('', heading.trimEnd(), width), ...wrap(' '.repeat(8), members.join(' '), width, MEMBER_LINES)];
}
