import type { Command } from 'commander';
import { messageIdSchema, quote, SpineError } from '#protocol';
import { describeFinding } from '#verifier';
import { matching, nonEmpty } from '../../arguments.js';
import { EXIT, WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { count } from '../../wording.js';
import { writeBundle } from './bundle.js';
import { describeRecord } from './describe.js';
import { fetchRecords } from './record.js';

const RUNS_NAMED = 10;

export function why(program: Command): void {
  program
    .command('why')
    .summary('show the whole record of a decision')
    .description(
      'Finds the runs with a business key, and shows the inputs, signers, contract versions, attempts, policy decisions, ' +
        'grants, approvals, verdicts and effects of each. It exits 1 where there is none.',
    )
    .argument('<business-key>', "the key in a message's body, such as a claim's number", nonEmpty)
    .option('--run <id>', 'keep only the run that has this message', matching(messageIdSchema))
    .option('--out <file>', 'write the run as a bundle, for spine audit verify', nonEmpty)
    .action(run);
}

async function run(key: string, flags: { run?: string; out?: string }, command: Command): Promise<void> {
  const client = hubClient(command);
  const records = (await fetchRecords(client, key)).filter(
    ({ id, messages }) => flags.run === undefined || [{ id }, ...messages].some((message) => message.id === flags.run),
  );
  const [record] = records;
  if (!record) {
    const where = flags.run === undefined ? '' : ` in the run of ${flags.run}`;
    throw new SpineError(
      'NOT_FOUND',
      `No message${where} whose body this key may read has the business key ${quote(key)}.`,
    );
  }
  const { out } = flags;
  if (out === undefined) {
    return report(command, { key, runs: records }, () => [
      `${count(records.length, 'run has', 'runs have')} the business key ${quote(key)}.`,
      ...records.flatMap((each) => ['', ...describeRecord(each)]),
    ]);
  }

  if (records.length > 1) {
    const ids = records.slice(0, RUNS_NAMED).map(({ id }) => id);
    const named = [...ids, ...(records.length > RUNS_NAMED ? ['…'] : [])].join(', ');
    throw new WrongCall(`A bundle is of one run, and ${records.length} have this key. Choose with --run: ${named}`);
  }
  const { verified, entries, messages, checkpoint, findings } = await writeBundle(client, record.id, out);
  if (!verified) process.exitCode = EXIT.refused;
  report(command, { file: out, run: record.id, entries, messages, checkpoint, verified, findings }, () => [
    `Wrote the run ${record.id} to ${out}: ${count(entries, 'event')}, with ${count(messages, 'message')} and their bodies.`,
    ...(verified
      ? []
      : [
          'It does not verify. If a body was erased while it was written, write it again.',
          ...findings.map((finding) => `  ${describeFinding(finding)}`),
        ]),
  ]);
}
