import { isDeepStrictEqual } from 'node:util';
import type { Compatibility } from '#compat';
import {
  type Acceptance,
  acceptances,
  contracts,
  readersOf,
  requireContract,
  sendersOf,
  versionsAccepted,
} from '#contracts';
import { type Agent, agents } from '#identity';
import type { Recorder, Registry } from '#log';
import { type Change, contractName, type Reading } from '#protocol';
import { readerVerdict } from './verdicts.js';
import { waivers } from './waivers.js';

/** A reader's declarations of one contract, newest version first. */
export function readingsOf(registry: Registry, { reads }: Agent, name: string): Reading[] {
  const versionOf = ({ contract }: Reading): number => requireContract(registry, contract).version;
  return reads.filter(({ contract }) => contractName(contract) === name).sort((a, b) => versionOf(b) - versionOf(a));
}

export function verdictFor(registry: Registry, written: string, { contract, fields }: Reading): Compatibility {
  return readerVerdict(requireContract(registry, written).schema, requireContract(registry, contract).schema, fields);
}

/**
 * Records, for every reader, the versions that it receives without naming them. `after` has the manifest's entries.
 * Only what changed goes to the checker, so the cost is that of the change and not of the registry.
 */
export function matchReaders(recorder: Recorder, before: Registry, after: Registry): Change[] {
  const versionsByName = new Map<string, string[]>();
  for (const { name, ref, retired } of after.rows(contracts).sort((a, b) => a.version - b.version)) {
    if (!retired) versionsByName.set(name, [...(versionsByName.get(name) ?? []), ref]);
  }

  return after.rows(agents).flatMap((agent) => {
    const names = agent.retired ? [] : [...new Set(agent.reads.map(({ contract }) => contractName(contract)))].sort();
    const versions = names.flatMap((name) =>
      (versionsByName.get(name) ?? []).flatMap((ref) => match(agent, ref, before, after) ?? []),
    );
    const recorded = before.get(acceptances, { agent: agent.name })?.versions ?? [];
    if (isDeepStrictEqual(versions, recorded)) return [];

    recorder.append(versionsAccepted, { agent: agent.name, versions });
    return versions
      .filter(({ contract }) => !readersOf(before, contract).has(agent.name))
      .map(({ contract, as }): Change => ({
        kind: 'route',
        name: `${agent.name} reads ${contract} as ${as}`,
        action: 'created',
      }));
  });
}

function match(agent: Agent, version: string, before: Registry, after: Registry): Acceptance | undefined {
  const name = contractName(version);
  const readings = readingsOf(after, agent, name);
  if (readings.some(({ contract }) => contract === version)) return undefined;
  const earlier = readersOf(before, version).get(agent.name);
  // A version that nobody sends matters only to a reader that may still have some of it waiting.
  if (!earlier && sendersOf(after, version).length === 0) return undefined;

  const old = before.get(agents, agent);
  const isAsProved =
    earlier && !earlier.waivedUntil && old && isDeepStrictEqual(readingsOf(before, old, name), readings);
  if (isAsProved) return earlier;
  const accepting = readings.find((reading) => verdictFor(after, version, reading).verdict === 'compatible');
  if (accepting) return { contract: version, as: accepting.contract };

  const waiver = after.get(waivers, { reader: agent.name, contract: version });
  return waiver && readings[0] && { contract: version, as: readings[0].contract, waivedUntil: waiver.until };
}
