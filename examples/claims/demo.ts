// npm run demo. The agents are the files beside this one; story/ only directs them, and checks what the hub answers.
import { constants } from 'node:os';
import { parseArgs } from 'node:util';
import { approveALargePayout } from './story/approval.js';
import { auditTheHistory } from './story/audit.js';
import { renameAField } from './story/change.js';
import { findTheDeadLetter, killTheScorer, refuseANullAmount, settleAClaim } from './story/claims.js';
import { forgeAndReplay } from './story/forgery.js';
import { keepWorking } from './story/live.js';
import { openForBusiness } from './story/opening.js';
import { traceTheDecision, weighTheScorer } from './story/questions.js';
import { Stage } from './story/stage.js';

/** Far more than a busy machine needs. It only turns a hang into a failure. */
const GIVE_UP_AFTER_MS = 300_000;

const { live } = readFlags();

function readFlags(): { live?: boolean } {
  try {
    return parseArgs({ options: { live: { type: 'boolean' } } }).values;
  } catch {
    console.error('The demo takes one flag, --live, which keeps it running for the console.');
    return process.exit(2);
  }
}

async function tell(stage: Stage): Promise<void> {
  const insurer = await openForBusiness(stage);
  if (live) return keepWorking(insurer);
  const score = await settleAClaim(insurer);
  const unreadable = await refuseANullAmount(insurer);
  await forgeAndReplay(insurer, score);
  const decision = await killTheScorer(insurer);
  await findTheDeadLetter(insurer, unreadable);
  await traceTheDecision(insurer, decision);
  await weighTheScorer(insurer);
  await approveALargePayout(insurer);
  await renameAField(insurer);
  await auditTheHistory(insurer);
  console.log('\nEvery step held. The agents are in examples/claims, and are yours to copy.');
}

/** Resolves with the exit code. The listeners stay, since under npm one Ctrl-C arrives twice. */
function interruption(): Promise<number> {
  return new Promise((resolve, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => resolve(128 + constants.signals[signal]));
    }
    process.on('uncaughtException', reject);
    if (!live) setTimeout(() => reject(new Error('The last step never ended.')), GIVE_UP_AFTER_MS);
  });
}

const interrupted = interruption();
const stage = new Stage();
const exitCode = await Promise.race([interrupted, stage.mishap, tell(stage).then(() => 0)]).catch((error: unknown) => {
  console.error(`\nThe demo failed. ${error instanceof Error ? error.message : String(error)}${stage.errorOutput()}`);
  return 1;
});
await stage.clear();
process.exit(exitCode);
