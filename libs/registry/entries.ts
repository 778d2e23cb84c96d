import { contracts, registerContract, termsOf, vetContract } from '#contracts';
import { type Agent, agents, groups, operators, registerAgent, registerGroup, registerOperator } from '#identity';
import type { Recorder, Registry } from '#log';
import { registerRule, rules, teamsOfRule } from '#policy';
import { type Change, contractRef, type Issue, type Manifest } from '#protocol';
import { quotas, registerQuota } from '#quotas';
import { recordWaiver, waivers } from './waivers.js';

/** One entry of a manifest, whatever its kind, ready to be registered. */
export interface Entry {
  kind: Change['kind'];
  name: string;
  /** Its JSON Pointer in the manifest. */
  path: string;
  retired: boolean;
  isNew: boolean;
  /** True where another entry of the same name is no conflict. */
  mayRepeat?: boolean;
  /** The teams that it belongs to before and after. Undefined is no team, which only an admin of all may touch. */
  teams: (string | undefined)[];
  warnings: readonly string[];
  /** Returns what is wrong, by pointers into the entry. */
  register(recorder: Recorder): Issue[];
}

/** Contracts come first, so that the log names each before any agent declares it. */
export function entriesOf(manifest: Manifest, registry: Registry, partner?: Agent['partner']): Entry[] {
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
      mayRepeat: entry.ifAbsent,
      teams: [...(current ? [termsOf(current).owner] : owners), ...(entry.owner === undefined ? [] : [entry.owner])],
      warnings: entry.warnings.map((warning) => `${name}: ${warning}`),
      register: (recorder) => registerContract(recorder, entry),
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
      register: (recorder) => registerAgent(recorder, entry, partner),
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
    register: (recorder) => registerOperator(recorder, entry),
  }));
  const groupEntries = manifest.groups.map((entry, index): Entry => ({
    kind: 'group',
    name: entry.name,
    path: `/groups/${index}`,
    retired: entry.retired,
    isNew: !registry.get(groups, entry),
    teams: [undefined],
    warnings: [],
    register: (recorder) => registerGroup(recorder, entry),
  }));
  const waiverEntries = manifest.waivers.map((entry, index): Entry => ({
    kind: 'waiver',
    name: `${entry.reader} receives ${entry.contract}`,
    path: `/waivers/${index}`,
    retired: false,
    isNew: !registry.get(waivers, entry),
    teams: [
      registry.get(agents, { name: entry.reader })?.team ??
        manifest.agents.find(({ name }) => name === entry.reader)?.team,
    ],
    warnings: [],
    register: (recorder) => recordWaiver(recorder, entry),
  }));
  const quotaEntries = manifest.quotas.map((entry, index): Entry => {
    const current = registry.get(quotas, entry);
    return {
      kind: 'quota',
      name: entry.name,
      path: `/quotas/${index}`,
      retired: entry.retired,
      isNew: !current,
      // Its owner, and not the team that it limits, or every team could lift its own caps.
      teams: [...(current ? [current.owner ?? undefined] : []), ...(entry.retired ? [] : [entry.owner])],
      warnings: [],
      register: (recorder) => registerQuota(recorder, entry),
    };
  });
  const ruleEntries = manifest.policies.map((entry, index): Entry => ({
    kind: 'policy',
    name: entry.name,
    path: `/policies/${index}`,
    retired: entry.retired,
    isNew: !registry.get(rules, entry),
    teams: teamsOfRule(registry, manifest, entry),
    warnings: [],
    register: (recorder) => registerRule(recorder, entry),
  }));
  // An owner's own entry goes before any mention of its contract by others.
  contractEntries.sort((a, b) => Number(a.mayRepeat) - Number(b.mayRepeat));
  return [
    ...contractEntries,
    ...agentEntries,
    ...operatorEntries,
    ...groupEntries,
    ...waiverEntries,
    ...quotaEntries,
    ...ruleEntries,
  ];
}
