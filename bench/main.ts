// npm run bench. docs/performance.md has the method.
import { Command, InvalidArgumentError, Option } from 'commander';
import { AUDIT_KEY, formatAudit, measureAudit } from './audit.js';
import { compareAll, type Contest, type Heat, type Plan } from './compare.js';
import { CONSOLE_KEY, formatConsole, measureConsole } from './console/measure.js';
import { CHECK_KEY, measureContractCheck } from './contract-check.js';
import { formatGrowth } from './growth/format.js';
import { GROWTH_KEY, measureGrowth } from './growth/measure.js';
import type { Leftovers } from './leftovers.js';
import { runAndExit } from './program.js';
import { formatMachine, formatReport, machineOf, reportOf } from './report.js';
import { formatRetraction, measureRetraction, RETRACTION_KEY } from './retraction.js';
import { openServer } from './server.js';
import { coalesced } from './systems/coalesced.js';
import { graphileWorker } from './systems/graphile-worker.js';
import { findNats } from './systems/nats.js';
import { pgBoss } from './systems/pg-boss.js';
import { rawInserts } from './systems/raw-inserts.js';
import { spine } from './systems/spine.js';
import { agents } from './workloads/agents.js';
import { batch } from './workloads/batch.js';
import { latency } from './workloads/latency.js';
import { single } from './workloads/single.js';

const nats = findNats();

const PEERS = [pgBoss, graphileWorker];
const HEATS: Heat[] = [
  { ours: [single, agents], theirs: single, references: [coalesced(graphileWorker), ...nats.systems] },
  { ours: [batch], theirs: batch, references: [...nats.systems, rawInserts] },
  { ours: [latency], theirs: latency, references: nats.systems },
];

const FULL: Plan = { warmUpMs: 5000, rounds: 7, roundMs: 5000 };
const QUICK: Plan = { warmUpMs: 2500, rounds: 3, roundMs: 1200 };

const options = new Command('npm run bench --')
  .description('Measures Spine beside its peers, on SPINE_BENCH_DATABASE_URL or else on a throwaway PostgreSQL.')
  .option('--quick', 'take fewer and shorter rounds')
  .addOption(
    new Option('--only <key>', 'run one workload').choices([
      ...HEATS.flatMap(({ ours }) => ours.map(({ key }) => key)),
      CHECK_KEY,
      AUDIT_KEY,
      RETRACTION_KEY,
      GROWTH_KEY,
      CONSOLE_KEY,
    ]),
  )
  .option('--events <count>', 'the length of the log for --only audit or console', countFrom(1000), 1_000_000)
  .option('--messages <count>', 'the longer history for --only growth', countFrom(30_000), 1_000_000)
  .option('--agents <count>', 'the larger number of agents for --only growth', countFrom(20), 500)
  .option('--json', 'print one JSON object')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ quick?: true; only?: string; events: number; messages: number; agents: number; json?: true }>();

function countFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, from ${least}.`);
  };
}

async function run(leftovers: Leftovers): Promise<void> {
  const server = await openServer(process.env.SPINE_BENCH_DATABASE_URL, leftovers);
  const printAlone = (figures: object, text: string): void => {
    const machine = machineOf(server);
    console.log(options.json ? JSON.stringify({ ...figures, machine }, null, 2) : `${text}\n${formatMachine(machine)}`);
  };
  if (options.only === AUDIT_KEY) {
    const audit = await measureAudit(server, options.events, leftovers);
    return printAlone({ audit }, formatAudit(audit));
  }
  if (options.only === RETRACTION_KEY) {
    const retraction = await measureRetraction(server, options.quick ? 1 : 3, leftovers);
    return printAlone({ retraction }, formatRetraction(retraction));
  }
  if (options.only === GROWTH_KEY) {
    const size = { messages: options.messages, agents: options.agents };
    const growth = await measureGrowth(server, size, options.quick ? 3 : 5, leftovers);
    return printAlone({ growth }, formatGrowth(growth));
  }
  if (options.only === CONSOLE_KEY) {
    const screens = await measureConsole(server, options.events, options.quick ? 1 : 5, leftovers);
    return printAlone({ console: screens }, formatConsole(screens));
  }
  const contest: Contest = { subject: spine, peers: PEERS, plan: options.quick ? QUICK : FULL, server };
  const heats = HEATS.flatMap((heat) => {
    const ours = heat.ours.filter(({ key }) => key === (options.only ?? key));
    return ours.length > 0 ? { ...heat, ours } : [];
  });
  const comparisons = await compareAll(heats, contest, leftovers, ({ ours }) =>
    console.error(`Measuring ${ours.map(({ key }) => key).join(' and ')}…`),
  );
  const checks = (options.only ?? CHECK_KEY) === CHECK_KEY;
  if (checks) console.error(`Measuring ${CHECK_KEY}…`);
  const checkMs = checks ? await measureContractCheck(server, contest.plan.rounds, leftovers) : undefined;
  const report = reportOf(comparisons, checkMs, [nats.note], contest);
  console.log(options.json ? JSON.stringify(report, null, 2) : formatReport(report));
}

await runAndExit('benchmark', (leftovers) => run(leftovers).then(() => 0));
