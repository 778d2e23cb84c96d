// What an architect asks.
import { AGENTS, type Insurer } from './insurer.js';
import { chapter, confirm } from './narration.js';

export async function traceTheDecision(insurer: Insurer, decision: string): Promise<void> {
  chapter('Where did the decision on c-3 come from?');
  await insurer.spine(['lineage', decision], AGENTS);
  confirm(
    'It leads back to the claim, though no agent wrote a line of tracing.',
    await insurer.sendersAlong(decision, 'UP'),
    AGENTS,
  );
}

export async function weighTheScorer(insurer: Insurer): Promise<void> {
  chapter('What breaks without the scorer?');
  await insurer.spine(['impact', 'scorer'], ['decider', 'extractor']);
  const { dependents } = await insurer.admin.request<{
    dependents: { agent: string; relation: string; breaks: boolean }[];
  }>('{ dependents(agent: "scorer") { agent relation breaks } }');
  const broken = (side: string): string[] =>
    dependents.filter(({ relation, breaks }) => breaks && relation === side).map(({ agent }) => agent);
  confirm('The decider would get no scores, and so the payer no decisions.', broken('DOWNSTREAM'), [
    'decider',
    'payer',
  ]);
  confirm("The extractor's messages would have no reader.", broken('UPSTREAM').includes('extractor'), true);
}
