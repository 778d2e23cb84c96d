import type { Command } from 'commander';
import { messageIdSchema } from '#protocol';
import type { Verification } from '#sdk';
import { enumValue, matching, nonEmpty } from '../arguments.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

const JUDGE = `mutation ($id: ID!, $outcome: Finding, $process: Finding, $safety: Finding, $reason: String!) {
  judge(id: $id, outcome: $outcome, process: $process, safety: $safety, reason: $reason)
}`;

const MEANINGS: Record<Verification, string> = {
  VERIFIED: 'is verified',
  FAILED: 'has failed, since a verdict on it says fail',
  UNVERIFIED: 'is unverified until its outcome passes',
};

interface Flags {
  outcome?: string;
  process?: string;
  safety?: string;
  reason: string;
}

export function judge(program: Command): void {
  const finding = enumValue(['PASS', 'FAIL']);
  program
    .command('judge')
    .summary('record a verdict on a message')
    .description("Records your verdict on another's message, in place of any earlier one of yours.")
    .argument('<id>', "the message's id; for a task, that of its reply", matching(messageIdSchema))
    .option('--outcome <pass|fail>', 'whether the result is right', finding)
    .option('--process <pass|fail>', 'whether it was reached in the right way', finding)
    .option('--safety <pass|fail>', 'whether it did no harm', finding)
    .requiredOption('--reason <text>', 'why', nonEmpty)
    .action(run);
}

async function run(id: string, flags: Flags, command: Command): Promise<void> {
  if (!(flags.outcome ?? flags.process ?? flags.safety))
    throw new WrongCall('Give at least one of --outcome, --process and --safety.');
  const { judge: verification } = await hubClient(command).request<{ judge: Verification }>(JUDGE, { id, ...flags });
  report(command, { id, verification }, () => [`The verdict is recorded. ${id} ${MEANINGS[verification]}.`]);
}
