import { fetchRecords } from '../../apps/cli/commands/why/record.js';
import { median } from '../statistics.js';
import { ANCESTORS, DECISION, type History } from './history.js';

const NEAR = 100;
const ASKS_PER_ROUND = 5;

const LINEAGE = `query ($id: ID!, $direction: Direction!) {
  lineage(id: $id, direction: $direction, limit: ${ANCESTORS + 1}) {
    messages { id sender contract admittedAt } edges { parent child }
  }
}`;
const TRAFFIC = `query ($from: DateTime!, $to: DateTime!) {
  traffic(from: $from, to: $to) { sender reader contract messages deadLetters }
}`;
const DEPENDENTS = `query ($agent: String!) {
  dependents(agent: $agent) { agent team relation depth path contracts declared breaks standIns queued lastSeenAt }
}`;

export interface Question {
  name: string;
  /** Returns how many things the answer has. */
  ask(history: History): Promise<number>;
  expected(history: History): number;
}

export const QUESTIONS: Question[] = [
  lineage(`${NEAR} ancestors`, 'UP', NEAR),
  lineage(`${NEAR} descendants`, 'DOWN', NEAR),
  lineage(`${ANCESTORS.toLocaleString('en-US')} ancestors`, 'UP', ANCESTORS),
  {
    name: 'why',
    ask: async ({ rig }) => (await fetchRecords(rig.queue.admin, DECISION.key)).flatMap((run) => run.messages).length,
    expected: () => DECISION.messages,
  },
  {
    name: 'traffic',
    ask: async ({ rig, period: { from, to } }) => {
      const { traffic } = await rig.queue.admin.request<{ traffic: { messages: number }[] }>(TRAFFIC, { from, to });
      return traffic.reduce((sum, { messages }) => sum + messages, 0);
    },
    expected: ({ period }) => period.messages,
  },
  {
    name: 'dependents',
    ask: async ({ rig: { queue } }) =>
      (await queue.admin.request<{ dependents: unknown[] }>(DEPENDENTS, { agent: queue.author.agent.name })).dependents
        .length,
    // Every other agent, both upstream and downstream.
    expected: ({ size }) => 2 * (size.agents - 1),
  },
];

/** The median of a few asks, in milliseconds. It rejects unless each answer is whole. */
export async function timeAnswer(question: Question, history: History): Promise<number> {
  const expected = question.expected(history);
  const samplesMs: number[] = [];
  while (samplesMs.length < ASKS_PER_ROUND) {
    const startMs = performance.now();
    const found = await question.ask(history);
    samplesMs.push(performance.now() - startMs);
    if (found !== expected) throw new Error(`Asking for ${question.name} found ${found}, and not ${expected}.`);
  }
  return median(samplesMs);
}

function lineage(name: string, direction: 'UP' | 'DOWN', steps: number): Question {
  return {
    name,
    ask: async ({ rig, chain }) => {
      const id = chain[direction === 'UP' ? steps : ANCESTORS - steps];
      const answer = await rig.queue.admin.request<{ lineage: { edges: unknown[] } }>(LINEAGE, { id, direction });
      return answer.lineage.edges.length;
    },
    expected: () => steps,
  };
}
