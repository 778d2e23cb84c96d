// A producer's process. It gets jobs from its parent, and answers each with its label once it has seen it through.
// After a kill the next process gets the unfinished ones again, so every call here is one that is safe to repeat.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, type Client, connect, SpineError } from 'shared-spine/sdk';
import { recordTo } from '../history.js';
import { APPROVER, PRODUCER, producer } from './agents.js';
import { optionsFor, readBriefing } from './briefing.js';
import { Chain, Order, Payout, Poison, Quote, Tree } from './contracts.js';
import { recordEnding } from './execution.js';
import type { Job } from './jobs.js';

const CONTRACTS = { order: Order, poison: Poison, chain: Chain, tree: Tree, quote: Quote, payout: Payout };
const CANCEL = 'mutation ($id: ID!) { cancel(id: $id, reason: "Chaos.") }';
const APPROVE = 'mutation ($id: ID!) { approve(id: $id, reason: "Chaos.") { state } }';
const DENY = 'mutation ($id: ID!) { deny(id: $id, reason: "Chaos.") { state } }';

const RETRY_MS = 100;
/** A task that took longer has met a fault, and says nothing of the next. */
const LONGEST_TASK_MS = 4000;
/** A client stays with the hub that it failed over to. Connecting anew keeps both hubs at work. */
const RECONNECT_MS = 2000;

const briefing = readBriefing();
const record = recordTo(briefing.history);
const canceller = connect(optionsFor(PRODUCER, briefing));
const approver = connect(optionsFor(APPROVER, briefing));
/** How long the last task took, so that cancellations race with replies on a machine of any speed. */
let taskMs = 0;

async function perform(job: Job, sender: Agent): Promise<void> {
  const { payload } = job;
  const { label: name } = payload;
  const deadline = job.kind === 'quote' && job.deadlineMs ? `${job.deadlineMs}ms` : undefined;
  const options = { idempotencyKey: name, deadline };
  record({ type: 'sending', label: name });
  const { id, position } = await sender.publish(CONTRACTS[job.kind], payload, options);
  record({ type: 'receipt', name, id, position: Number(position) });

  if (job.kind === 'quote') {
    const startMs = performance.now();
    await Promise.all([
      // The key makes this take up the task that was just published.
      recordEnding(name, sender.request(Quote, payload, options), record),
      job.cancelAt === undefined || cancel(id, job.cancelAt * taskMs),
    ]);
    if (job.cancelAt === undefined && !deadline) taskMs = Math.min(performance.now() - startMs, LONGEST_TASK_MS);
  } else if (job.kind === 'payout') {
    await Promise.all([
      sender
        .approvalOf(id)
        .then((approval) => record({ type: 'approval-ended', id, state: approval?.state ?? 'NONE' })),
      answer(id, job.approved, job.answerAfterMs),
    ]);
  }
}

async function cancel(id: string, afterMs: number): Promise<void> {
  await sleep(afterMs);
  record({ type: 'cancelling', id });
  await insist(canceller, CANCEL, id);
  record({ type: 'cancelled', id });
}

async function answer(id: string, approved: boolean, afterMs: number): Promise<void> {
  await sleep(afterMs);
  record({ type: 'answering', id, approved });
  await insist(approver, approved ? APPROVE : DENY, id);
}

async function insist(client: Client, mutation: string, id: string): Promise<void> {
  for (;;) {
    try {
      await client.request(mutation, { id });
      return;
    } catch (error) {
      if (!(error instanceof SpineError && error.retryable)) throw error;
      await sleep(RETRY_MS);
    }
  }
}

let sender = producer(optionsFor(PRODUCER, briefing));
setInterval(() => (sender = producer(optionsFor(PRODUCER, briefing))), RECONNECT_MS).unref();

// A job that fails ends the process, and with it the run.
process.on('message', (job: Job) => void perform(job, sender).then(() => process.send?.(job.payload.label)));
process.once('SIGTERM', () => process.disconnect());
console.log('ready');
