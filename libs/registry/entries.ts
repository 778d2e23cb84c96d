import { contracts, registerContract, termsOf, vetContract } from '#contracts';
import { agents, operators, registerAgent, registerOperator } from '#identity';
import type { Decision, Registry } from '#log';
import { contractRef, type Issue, type Manifest } from '#protocol';

/** One entry of a manifest, whatever its kind, ready to be registered under the lock. */
export interface Entry {
  kind: 'contract' | 'agent' | 'operator';
  name: string;
  /** Its JSON Pointer in the manifest. */
  path: string;
  retired: boolean;
  isNew: boolean;
  /** The teams that it belongs to before and after. Undefined is no team, which only an admin of all may touch. */
  teams: (string | undefined)[];
  warnings: readonly string[];
  /** Returns what is wrong, by pointers into the entry. */
  register(decision: Decision): Issue[];
}

/** Contracts come first, so that the log names each before any agent declares it. */
export function entriesOf(manifest: Manifest, registry: Registry): Entry[] {
  const contractEntries = manifest.contracts.map(vetContract).map((entry, index): Entry => {
    const name = contractRef(entry);
    const current = registry.get(contracts, { ref: name });
    // A name belongs to the owners of its versions, so another team cannot slip in the next one.
    const owners = registry.rows(contracts).flatMap((other) => (other.name === entry.name ? termsOf(other).owner : []));
    return {
      kind: 'contract',
      name,
      path: `/contracts/${index}`,
      retired: entry.retired,
      isNew: !current,
      teams: [...(current ? [termsOf(current).owner] : owners), ...(entry.owner === undefined ? [] : [entry.owner])],
      warnings: entry.warnings.map((warning) => `${name}: ${warning}`),
      register: (decision) => registerContract(decision, entry),
    };
  });
  const agentEntries = manifest.agents.map((entry, index): Entry => {
    const current = registry.get(agents, entry);
    return {
      kind: 'agent',
      name: entry.name,
      path: `/agents/${index}`,
      retired: entry.retired,
      isNew: !current,
      teams: [current?.team, entry.team].filter((team) => team !== undefined),
      warnings: [],
      register: (decision) => registerAgent(decision, entry),
    };
  });
  const operatorEntries = manifest.operators.map((entry, index): Entry => ({
    kind: 'operator',
    name: entry.name,
    path: `/operators/${index}`,
    retired: entry.retired,
    isNew: !registry.get(operators, entry),
    teams: [undefined],
    warnings: [],
    register: (decision) => registerOperator(decision, entry),
  }));
  return [...contractEntries, ...agentEntries, ...operatorEntries];
}
