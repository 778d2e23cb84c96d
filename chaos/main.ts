// npm run chaos. docs/chaos.md has the method.
import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { causeOf } from '#protocol';
import { runAndExit } from '../bench/program.js';
import { formatReport } from './report.js';
import { run } from './run.js';
import { FAULT_KINDS } from './stage/storm.js';

const WRONG_CALL = 2;
/** The checker takes about 5 kB for each, and Node's heap is 4 GB at most by default. */
const MAX_MESSAGES = 500_000;

const program = new Command('npm run chaos --')
  .description('Runs two hubs, PostgreSQL and their clients under faults, and checks that nothing was lost or doubled.')
  .option('--seed <number>', 'decides the jobs and the faults (default: a random one)', wholeNumber(0, 2 ** 32))
  .option('--messages <count>', 'the least number of messages', wholeNumber(1, MAX_MESSAGES), 1500)
  .option('--faults <count>', 'the number of faults', wholeNumber(0, 10_000), FAULT_KINDS.length)
  .option('--keep <folder>', "keep the log, the histories and the processes' output in this new or empty folder")
  .option('--json', 'print one JSON object')
  .addHelpText(
    'after',
    '\nIt exits 0 if every check holds, 1 on a finding or if it cannot finish, and 2 on a wrong call.',
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_CALL))
  .parse();

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** Histories from another run would be judged as this one's. */
function emptyFolder(given: string): string {
  // npm runs a script in the package's root, wherever it was called.
  const folder = resolve(process.env.INIT_CWD ?? '', given);
  try {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).length > 0) throw new Error('it is not empty');
  } catch (error) {
    program.error(`error: cannot keep the evidence in ${folder}: ${causeOf(error)}.`);
  }
  return folder;
}

const options = program.opts<{ seed?: number; messages: number; faults: number; keep?: string; json?: true }>();
const { seed = randomInt(2 ** 32), messages, faults } = options;
const kept = options.keep === undefined ? undefined : emptyFolder(options.keep);

await runAndExit(`chaos run with the seed ${seed}`, async (leftovers) => {
  const evidence = kept ?? mkdtempSync(join(tmpdir(), 'evidence-'));
  const report = await run({ seed, messages, faults }, evidence, leftovers);
  const json = JSON.stringify(report, null, 2);
  writeFileSync(join(evidence, 'report.json'), `${json}\n`);
  console.log(options.json ? json : formatReport(report));
  return report.passed ? 0 : 1;
});
