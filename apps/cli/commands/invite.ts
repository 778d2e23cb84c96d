import { type Command, InvalidArgumentError } from 'commander';
import { contractRefSchema, nameSchema, parseDuration } from '#protocol';
import { listOf, matching, wholeNumber } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { parseTime } from '../period.js';
import { describeWarnings, withBreaksListed } from '../plan/index.js';
import { report } from '../report.js';

const INVITE = `mutation ($name: String!, $team: String!, $sends: [String!], $reads: [String!],
  $quota: InvitedQuotaInput!, $accessUntil: DateTime!, $validForMs: Float) {
  invite(name: $name, team: $team, sends: $sends, reads: $reads, quota: $quota, accessUntil: $accessUntil,
    validForMs: $validForMs) { code invitation { name team expiresAt accessUntil } warnings }
}`;

interface Flags {
  team: string;
  until: Date;
  sends?: string[];
  reads?: string[];
  messages?: number;
  tokens?: number;
  cost?: number;
  per?: number;
  validFor?: number;
}

interface Invited {
  code: string;
  invitation: { name: string; expiresAt: string; accessUntil: string };
  warnings: string[];
}

export function invite(program: Command): void {
  const versions = listOf(matching(contractRefSchema));
  program
    .command('invite')
    .summary("invite a partner's agent")
    .description('Prints a one-time code with which a partner enrols its own key. Nothing shows the code again.')
    .argument('<name>', "the agent's name; that of a partner renews it", matching(nameSchema))
    .requiredOption('--team <team>', 'the team that sponsors it', matching(nameSchema))
    .requiredOption('--until <time>', 'when its access ends: a date, a time, or a duration from now such as 90d', end)
    .option('--sends <contracts>', 'what it may send, as name@version', versions)
    .option('--reads <contracts>', 'what it may read, as name@version', versions)
    .option('--messages <count>', 'its quota of messages in each window (default: 600)', wholeNumber(1))
    .option('--tokens <count>', 'its quota of reported tokens', wholeNumber(1))
    .option('--cost <amount>', 'its quota of reported cost', amount)
    .option('--per <duration>', "the quota's window (default: 1m)", duration)
    .option('--valid-for <duration>', 'how long the code can be used, up to 30d (default: 7d)', duration)
    .action(run);
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError('It must be a duration with a unit, such as 12h.');
}

function end(text: string): Date {
  const ms = parseDuration(text);
  return ms === undefined ? parseTime(text) : new Date(Date.now() + ms);
}

function amount(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be a number such as 12.50, with no currency sign.');
}

async function run(name: string, flags: Flags, command: Command): Promise<void> {
  const { team, sends, reads, messages = 600, tokens, cost, per: perMs = 60_000 } = flags;
  const quota = { messages, tokens, cost, perMs };
  const terms = { name, team, sends, reads, quota, accessUntil: flags.until, validForMs: flags.validFor };
  const answer = await hubClient(command)
    .request<{ invite: Invited }>(INVITE, terms)
    .catch((error: unknown) => {
      throw withBreaksListed(error);
    });
  report(command, answer.invite, ({ code, invitation, warnings }) => [
    ...describeWarnings(warnings),
    `${name} can join once before ${invitation.expiresAt}, and has access until ${invitation.accessUntil}.`,
    "Send the partner this hub's URL and this code for spine join. It is not shown again:",
    code,
  ]);
}
