// npm run demo -- --live. Two departments keep working, with their share of trouble, for the console to show.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { manifestOf, TaskError } from 'shared-spine/sdk';
import { desk, lead, notifier, searchers, translator, writer } from '../../research/agents.js';
import { Brief } from '../../research/contracts.js';
import { POLICY } from './approval.js';
import type { Insurer } from './insurer.js';
import { chapter, say } from './narration.js';

const CLAIM_EVERY_MS = 2000;
const BRIEF_EVERY_MS = 10_000;
const TOPICS = ['tides', 'bees', 'dragons'];

export async function keepWorking(insurer: Insurer): Promise<never> {
  chapter('A rule for large payouts, and a second department');
  await insurer.spine(['apply', POLICY, '--keys', 'keys'], ['large-payout']);
  await openResearch(insurer);
  say('Its notifier is never started, so the backlog on that seam will age.');

  chapter('Work goes on until Ctrl-C');
  say(
    `A claim comes in every ${CLAIM_EVERY_MS / 1000} seconds, as c-1, c-2 and so on. Some need an approval, and some fail.`,
  );
  return Promise.race([fileClaims(insurer), askForBriefs(), offerLinks(insurer)]);
}

async function openResearch(insurer: Insurer): Promise<void> {
  const running = [desk, lead, ...searchers, writer, translator];
  const manifest = join(insurer.stage.folder, 'research.json');
  await writeFile(manifest, JSON.stringify(manifestOf(...running, notifier)));
  await insurer.spine(['apply', manifest, '--keys', 'keys'], ['notifier']);
  for (const agent of running) await agent.start({ url: insurer.url, key: insurer.keyOf(agent.name) });
}

async function fileClaims(insurer: Insurer): Promise<never> {
  for (let number = 1; ; number++) {
    insurer.file(`c-${number}`, storyOf(number));
    await sleep(CLAIM_EVERY_MS);
  }
}

function storyOf(number: number): string {
  if (number % 30 === 2) return 'Water came through the roof. The new ceiling costs $7,000.';
  // With no amount, the extractor fails each attempt.
  if (number % 45 === 3) return 'There was a fire in the shed. I have no estimate yet.';
  return `A pipe burst, and there is water in the kitchen. The plumber wants $${200 + ((number * 370) % 4000)}.`;
}

async function askForBriefs(): Promise<never> {
  for (let number = 0; ; number++) {
    const topic = TOPICS[number % TOPICS.length] ?? '';
    // Nothing is known of dragons, and somebody at the console may cancel a run.
    await desk.request(Brief, { topic, language: 'de' }, { key: topic }).catch((error: unknown) => {
      if (!(error instanceof TaskError)) throw error;
    });
    await sleep(BRIEF_EVERY_MS);
  }
}

async function offerLinks({ admin }: Insurer): Promise<never> {
  const offer = async (): Promise<void> => {
    const { url } = await admin.signInLink();
    console.log(`\nOpen the console as the admin. The link works once, and Enter prints another:\n\n${url}`);
  };
  await offer();
  for await (const _ of createInterface(process.stdin)) await offer();
  // Input that has ended is no reason to stop.
  return new Promise(() => {});
}
