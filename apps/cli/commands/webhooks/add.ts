import { text as readAll } from 'node:stream/consumers';
import { type Command, InvalidArgumentError } from 'commander';
import { nameSchema, parseDuration } from '#protocol';
import { listOf, matching, nonEmpty } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { listed } from '../../wording.js';

const ADD = `mutation ($name: String!, $url: String!, $teams: [String!], $groupForMs: Int) {
  addWebhook(name: $name, url: $url, teams: $teams, groupForMs: $groupForMs) { name secret }
}`;
const DAY_MS = 86_400_000;

export function add(webhooks: Command): void {
  webhooks
    .command('add')
    .summary('send alerts to a URL')
    .description('Sends later alerts to a URL, and prints the secret that verifies them. Nothing shows it again.')
    .argument('<name>', 'a name for it', matching(nameSchema))
    .argument(
      '<url>',
      'http or https; - reads it from standard input, which keeps a token out of the history',
      nonEmpty,
    )
    .option('--team <teams>', "only these teams' alerts (default: all)", listOf(matching(nameSchema)))
    .option('--group-for <duration>', 'how long alerts gather after each request (default: 30s)', interval)
    .action(run);
}

function interval(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined && ms <= DAY_MS) return ms;
  throw new InvalidArgumentError('It must be a duration with a unit, from 0s to 1d.');
}

async function run(
  name: string,
  given: string,
  { team: teams, groupFor: groupForMs }: { team?: string[]; groupFor?: number },
  command: Command,
): Promise<void> {
  const client = hubClient(command);
  const url = (given === '-' ? await readAll(process.stdin) : given).trim();
  const { addWebhook } = await client.request<{ addWebhook: { secret: string } }>(ADD, {
    name,
    url,
    teams,
    groupForMs,
  });
  report(command, addWebhook, ({ secret }) => [
    `The webhook ${name} gets the alerts of ${teams ? listed(teams) : 'all teams'}.`,
    'Give its receiver this secret, which is not shown again:',
    secret,
  ]);
}
