import { contracts, termsOf } from '#contracts';
import { agents } from '#identity';
import type { View } from '#log';

/**
 * The teams of these agents and the contract's owner, as they are now. `contract` is name@version. A name that is no
 * agent's, such as an operator's or the hub's, adds nothing.
 */
export function teamsOf(
  view: View,
  involved: { agents: readonly (string | null)[]; contract?: string | null },
): string[] {
  const teams = involved.agents.flatMap((name) => (name === null ? [] : (view.get(agents, { name })?.team ?? [])));
  const contract = involved.contract ? view.get(contracts, { ref: involved.contract }) : undefined;
  if (contract) teams.push(termsOf(contract).owner);
  return [...new Set(teams)].sort();
}
