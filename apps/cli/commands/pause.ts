import type { Command } from 'commander';
import { messageIdSchema, nameSchema } from '#protocol';
import { matching, nonEmpty } from '../arguments.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';

const PAUSES = '{ pauses { agent run position } }';
const EVENT = 'query ($after: Position!) { events(after: $after, first: 1) { position at actor reason } }';

interface Flags {
  run?: string;
  reason?: string;
}

interface Pause {
  agent: string | null;
  run: string | null;
  position: string;
}

interface Origin {
  position: string;
  at: string;
  actor: string;
  reason: string | null;
}

export function pause(program: Command): void {
  withSubject(program.command('pause'))
    .summary('pause an agent or a run, or list what is paused')
    .description(
      "Stops new work for an agent and holds what it sends, or holds a run's messages. Alone, it lists the pauses.",
    )
    .action((agent: string | undefined, flags: Flags, command: Command) =>
      (agent ?? flags.run ?? flags.reason) === undefined ? list(command) : change('pause', agent, flags, command),
    );
}

export function resume(program: Command): void {
  withSubject(program.command('resume'))
    .summary('end the pause of an agent or a run')
    .description('Ends a pause, and queues what it held.')
    .action((agent: string | undefined, flags: Flags, command: Command) => change('resume', agent, flags, command));
}

function withSubject(command: Command): Command {
  return command
    .argument('[agent]', "the agent's name", matching(nameSchema))
    .option('--run <id>', 'a run instead, by the id of any message in it', matching(messageIdSchema))
    .option('--reason <text>', 'why, for the log; required with an agent or a run', nonEmpty);
}

async function change(
  action: 'pause' | 'resume',
  agent: string | undefined,
  { run, reason }: Flags,
  command: Command,
): Promise<void> {
  if ((agent === undefined) === (run === undefined)) throw new WrongCall('Give either an agent or --run.');
  if (reason === undefined) throw new WrongCall('Say why, with --reason.');
  const { changed } = await hubClient(command).request<{ changed: boolean }>(
    `mutation ($agent: String, $run: ID, $reason: String!) { changed: ${action}(agent: $agent, run: $run, reason: $reason) }`,
    { agent, run, reason },
  );
  const paused = action === 'pause';
  const [done, needless] = paused ? ['is paused', 'was paused already'] : ['is resumed', 'was not paused'];
  report(command, { agent: agent ?? null, run: run ?? null, paused, changed }, () => [
    `${agent ?? `The run of ${run}`} ${changed ? done : needless}.`,
  ]);
}

async function list(command: Command): Promise<void> {
  const client = hubClient(command);
  const listed: (Pause & Partial<Origin>)[] = [];
  for (const one of (await client.request<{ pauses: Pause[] }>(PAUSES)).pauses) {
    const { events } = await client.request<{ events: Origin[] }>(EVENT, { after: String(Number(one.position) - 1) });
    listed.push({ ...one, ...events.find(({ position }) => position === one.position) });
  }
  report(command, listed, () =>
    listed.length === 0
      ? ['Nothing is paused.']
      : table(listed, {
          paused: ({ agent, run }) => (agent === null ? `run ${run}` : `agent ${agent}`),
          since: ({ at }) => at,
          by: ({ actor }) => actor,
          reason: ({ reason }) => reason,
        }),
  );
}
