import { agents } from '#identity';
import { perRegistry, type Registry } from '#log';
import { isIn } from './circle.js';
import { contracts, termsOf } from './contracts.js';
import { mayRead } from './sides.js';

const byEvaluator = perRegistry((registry) => {
  const index = new Map<string, string[]>();
  for (const contract of registry.rows(contracts)) {
    const { evaluators } = termsOf(contract);
    if (!evaluators) continue;
    for (const agent of registry.rows(agents)) {
      // A partner could be put on a team by its sponsor, and a list of evaluators does not lift a restriction.
      const mayJudge = [contract.ref, contract.reply].every((ref) => ref === null || mayRead(registry, agent, ref));
      if (!isIn(evaluators, agent) || agent.partner || agent.retired || !mayJudge) continue;
      index.set(agent.name, [...(index.get(agent.name) ?? []), contract.ref]);
    }
  }
  return index;
});

/** The versions whose messages an agent may read in order to judge them, with the replies to those. */
export function evaluatedBy(registry: Registry, agent: string): readonly string[] {
  return byEvaluator(registry).get(agent) ?? [];
}
