import { hasLapsed, readersOf } from '#contracts';
import { agents, keys } from '#identity';
import type { Registry } from '#log';
import { contractName } from '#protocol';
import type { Delivery } from './deliveries.js';
import type { DeadReason } from './events.js';

/** Who gets a message of this contract version now: every reader, or only the one that it is addressed to. */
export function readersFor(registry: Registry, contract: string, to: string | null | undefined): string[] {
  const readers = [...readersOf(registry, contract).keys()];
  return to == null ? readers : readers.filter((reader) => reader === to);
}

/** Whether a reader received this version only under a waiver, which has run out. What was queued before stands. */
export function waiverHasLapsed(registry: Registry, contract: string, reader: string, nowMs: number): boolean {
  const acceptance = readersOf(registry, contract).get(reader);
  return acceptance !== undefined && hasLapsed(acceptance, nowMs);
}

/**
 * What now keeps a delivery from its reader, if anything. A revocation or a retirement is one event, however much it
 * strands. Claims and acks ask here, so it takes effect at once, and the sweep makes the dead letters in chunks.
 */
export function obstacleTo({ kid, contract, reader }: Delivery, registry: Registry): DeadReason | undefined {
  if (registry.get(keys, { kid })?.status === 'REVOKED') return 'KEY_REVOKED';
  if (readersOf(registry, contract).has(reader)) return undefined;
  const agent = registry.get(agents, { name: reader });
  if (!agent) return 'NO_READER';
  const readsOtherVersion = agent.reads.some((reading) => contractName(reading.contract) === contractName(contract));
  return readsOtherVersion && !agent.retired ? 'INCOMPATIBLE' : 'READER_RETIRED';
}
