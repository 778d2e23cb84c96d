import { type Agent, agents, keys } from '#identity';
import { perRegistry, type Registry } from '#log';
import { contractName } from '#protocol';
import type { Delivery } from './deliveries.js';
import type { DeadReason } from './events.js';

function liveAgentsBy(
  contractsOf: (agent: Agent) => string[],
): (registry: Registry) => ReadonlyMap<string, readonly string[]> {
  return perRegistry((registry) => {
    const index = new Map<string, string[]>();
    for (const agent of registry.rows(agents).filter(({ retired }) => !retired)) {
      for (const contract of contractsOf(agent)) index.set(contract, [...(index.get(contract) ?? []), agent.name]);
    }
    return index;
  });
}

/** The names of the live agents on each side of each contract version. */
export const readersByContract = liveAgentsBy(({ reads }) => reads.map(({ contract }) => contract));
export const sendersByContract = liveAgentsBy(({ sends }) => sends);

/** Who gets a message of this contract version now: every reader, or only the one that it is addressed to. */
export function readersFor(registry: Registry, contract: string, to: string | null | undefined): readonly string[] {
  const readers = readersByContract(registry).get(contract) ?? [];
  return to == null ? readers : readers.filter((reader) => reader === to);
}

/**
 * What now keeps a delivery from its reader, if anything. A revocation or a retirement is one event, however much it
 * strands. Claims and acks ask here, so it takes effect at once, and the sweep makes the dead letters in chunks.
 */
export function obstacleTo({ kid, contract, reader }: Delivery, registry: Registry): DeadReason | undefined {
  if (registry.get(keys, { kid })?.status === 'REVOKED') return 'KEY_REVOKED';
  if (readersByContract(registry).get(contract)?.includes(reader)) return undefined;
  const agent = registry.get(agents, { name: reader });
  if (!agent) return 'NO_READER';
  const readsOtherVersion = agent.reads.some((reading) => contractName(reading.contract) === contractName(contract));
  return readsOtherVersion && !agent.retired ? 'INCOMPATIBLE' : 'READER_RETIRED';
}
