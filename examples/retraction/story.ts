import { setTimeout as sleep } from 'node:timers/promises';
import type { Standing } from 'shared-spine/sdk';
import type { TestHub } from 'shared-spine/testing';
import { agentsIn } from './agents.js';
import { Claim, Scheduled, Survey } from './contracts.js';

const LINEAGE = `query ($id: ID!, $direction: Direction!) {
  lineage(id: $id, direction: $direction) { messages { id sender contract standing } }
}`;

interface Traced {
  id: string;
  sender: string;
  contract: string;
  standing: Standing;
}

/** Two claims are about to be paid when the survey of one turns out to be wrong. */
export async function tellStory(hub: TestHub, say: (line: string) => void): Promise<void> {
  const [paid, told]: [string[], Set<string>] = [[], new Set()];
  let openBank: (() => void) | undefined;
  const bankOpens = new Promise<void>((resolve) => (openBank = resolve));
  const agents = agentsIn({
    // The first is 40 square metres, and the surveyor slips.
    measure: (claimId) => (claimId === 'c-1' ? 400 : 12),
    paymentRun: () => bankOpens,
    pay: (claimId, amountCents) => paid.push(`${claimId}, ${amountCents} cents`),
    tell: (agent, { id, standing }) => told.add(`${agent}: what ${id.split(':')[0]} sent is ${standing}`),
  });
  await hub.add(...Object.values(agents));
  const trace = async (id: string, direction: 'UP' | 'DOWN'): Promise<Traced[]> =>
    (await hub.admin.request<{ lineage: { messages: Traced[] } }>(LINEAGE, { id, direction })).lineage.messages;
  const list = (heading: string, lines: readonly string[]): void =>
    [heading, ...lines.map((line) => `  ${line}`)].forEach((line) => say(line));

  const wrong = await agents.intake.publish(Claim, { claimId: 'c-1' });
  const unrelated = await agents.intake.publish(Claim, { claimId: 'c-2' });
  await until('both payments are scheduled', async () => (await hub.payloads(Scheduled)).length === 2);
  const run = await trace(wrong.id, 'DOWN');

  say('The surveyor retracts its survey of c-1.');
  await agents.surveyor.retract(idOf(run, Survey.ref), 'It is 40 square metres, not 400.');
  openBank?.();
  const held = await hub.idle();
  await until('the consumers are told', () => told.size >= 3);

  list('The run of c-1:', (await trace(wrong.id, 'DOWN')).map(describe));
  list('The run of c-2:', (await trace(unrelated.id, 'DOWN')).map(describe));
  list('Told:', [...told].sort());
  list(
    'Held:',
    held.map(({ contract, reader, holds }) => `${contract} for ${reader}, as ${holds.join(', ')}`),
  );
  list('Paid:', paid);
  list(
    "From the payer's message back, in one query:",
    (await trace(idOf(run, Scheduled.ref), 'UP')).reverse().map(describe),
  );
}

function describe({ sender, contract, standing }: Traced): string {
  return `${standing.padEnd(9)}  ${contract} from ${sender}`;
}

function idOf(messages: readonly Traced[], ref: string): string {
  const found = messages.find(({ contract }) => contract === ref);
  if (!found) throw new Error(`The run has no ${ref}.`);
  return found.id;
}

async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const untilMs = performance.now() + 30_000; !(await holds()); await sleep(20))
    if (performance.now() > untilMs) throw new Error(`Gave up waiting until ${what}.`);
}
