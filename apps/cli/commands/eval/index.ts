import { Command, InvalidArgumentError } from 'commander';
import { MESSAGE_ID_PATTERN, messageIdSchema } from '#protocol';
import { listOf, matching } from '../../arguments.js';
import { EXIT, WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { addPeriodOptions, describePeriod, parseDay, type Period, type PeriodFlags } from '../../period.js';
import { boundsOf, recentPeriodOf } from '../../recent-period.js';
import { report } from '../../report.js';
import { CHECKS, excessesOf, parseThreshold, type Threshold } from './checks.js';
import { describeChanges, describeExcess, describeFindings, type Evaluation } from './describe.js';

const FOUND = 'check agent sender reader contract cause example';
const EVALUATION = `query ($run: ID, $against: ID, $from: DateTime, $to: DateTime) {
  evaluation(run: $run, against: $against, from: $from, to: $to) {
    run against findings { ${FOUND} amount } totals { check amount } changes { ${FOUND} before after }
  }
}`;

interface Flags extends PeriodFlags {
  against?: string;
  max?: Threshold[];
}

export function evaluate(program: Command): void {
  const command = program
    .command('eval')
    .summary('check a run or a period, and name who is at fault')
    .description(
      'Runs deterministic checks over a run, or over the messages of a period, which by default is the 24 hours up to ' +
        'its end. It reads no bodies.',
    )
    .argument(
      '[id-or-day]',
      'the id of any message in a run, or one whole day: today, yesterday, or a date such as 2026-01-31',
      parseSubject,
    )
    .option(
      '--against <id>',
      'compare with the run of this message, which did the same task',
      matching(messageIdSchema),
    )
    .option(
      '--max <check=amount>',
      `exit 1 if a check's total is above this; repeatable; the checks are ${CHECKS.join(', ')}`,
      listOf(parseThreshold),
    )
    .action(run);
  // Without their argument, since here a run can stand in the day's place.
  for (const option of addPeriodOptions(new Command()).options) command.addOption(option);
}

function parseSubject(text: string): string | Date {
  if (MESSAGE_ID_PATTERN.test(text.trim())) return text.trim();
  try {
    return parseDay(text);
  } catch {
    throw new InvalidArgumentError("It must be a message's id, today, yesterday, or a date such as 2026-01-31.");
  }
}

async function run(subject: string | Date | undefined, flags: Flags, command: Command): Promise<void> {
  const { against, max = [] } = flags;
  const isRun = typeof subject === 'string';
  if (isRun && (flags.from ?? flags.to ?? flags.since)) throw new WrongCall('Give either a run or a period.');
  if (!isRun && against) throw new WrongCall('--against compares two runs, so give the id of one before it.');

  const period = isRun ? {} : recentPeriodOf(subject, flags);
  const asked = isRun ? { run: subject, against } : boundsOf(period);
  const { evaluation } = await hubClient(command).request<{ evaluation: Evaluation }>(EVALUATION, asked);
  const exceeded = excessesOf(evaluation.totals, max);
  report(command, { from: period.from ?? null, to: period.to ?? null, ...evaluation, exceeded }, () => [
    ...describe(evaluation, period),
    ...exceeded.flatMap((excess) => describeExcess(excess, evaluation.findings)),
  ]);
  if (exceeded.length > 0) process.exitCode = EXIT.refused;
}

function describe(evaluation: Evaluation, period: Period): string[] {
  const { run: id, against, changes } = evaluation;
  if (changes) return [`Run ${id} against ${against}:`, ...describeChanges(changes)];
  return [id === null ? `Messages ${describePeriod(period)}:` : `Run ${id}:`, ...describeFindings(evaluation)];
}
