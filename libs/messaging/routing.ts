import { type Contract, hasLapsed, mayRead, readersOf, requireContract, termsOf } from '#contracts';
import { agents, keys } from '#identity';
import type { Registry } from '#log';
import { contractName } from '#protocol';
import { type Delivery, isHeldReply, isTask } from './deliveries.js';
import { type DeadReason, NOBODY } from './delivery-ref.js';

/** Who reads a message of this contract version now: every reader, or only the one that it is addressed to. */
export function readersFor(registry: Registry, contract: string, to: string | null | undefined): string[] {
  const readers = [...readersOf(registry, contract).keys()];
  return to == null ? readers : readers.filter((reader) => reader === to);
}

/** Whose queues a new message goes into. A task goes into just one, which its readers share unless it is addressed. */
export function queuesFor(registry: Registry, { ref, reply }: Contract, to: string | undefined): string[] {
  const readers = readersFor(registry, ref, to);
  return reply !== null && to === undefined && readers.length > 0 ? [NOBODY] : readers;
}

/** Whether a reader takes from a contract's shared queue. The agent that tasks are escalated to is kept for that. */
export function sharesQueue(registry: Registry, ref: string, reader: string, nowMs: number): boolean {
  const contract = requireContract(registry, ref);
  if (contract.reply === null || waiverHasLapsed(registry, ref, reader, nowMs)) return false;
  return termsOf(contract).escalate?.agent !== reader || readersOf(registry, ref).size === 1;
}

/** Whether a reader received this version only under a waiver, which has run out. What was queued before stands. */
export function waiverHasLapsed(registry: Registry, contract: string, reader: string, nowMs: number): boolean {
  const acceptance = readersOf(registry, contract).get(reader);
  return acceptance !== undefined && hasLapsed(acceptance, nowMs);
}

/**
 * What now keeps a delivery from its reader, if anything. A revocation or a retirement is one event, however much it
 * strands, and a deadline is none. Claims and acks ask here, so each takes effect at once, and the sweep makes the dead
 * letters in chunks.
 */
export function obstacleTo(delivery: Delivery, registry: Registry, nowMs: number): DeadReason | undefined {
  const { kid, callerKid, contract, reader, deadlineAtMs } = delivery;
  if (isRevoked(registry, kid) || (callerKid !== null && isRevoked(registry, callerKid))) return 'KEY_REVOKED';
  if (deadlineAtMs !== null && nowMs >= deadlineAtMs) return 'DEADLINE_PASSED';
  if (isHeldReply(delivery)) return undefined;
  const readers = readersOf(registry, contract);
  if (reader === NOBODY && isTask(delivery) ? readers.size > 0 : readers.has(reader)) return undefined;
  const agent = registry.get(agents, { name: reader });
  if (!agent) return 'NO_READER';
  if (!agent.retired && !mayRead(registry, agent, contract)) return 'RESTRICTED';
  const readsOtherVersion = agent.reads.some((reading) => contractName(reading.contract) === contractName(contract));
  return readsOtherVersion && !agent.retired ? 'INCOMPATIBLE' : 'READER_RETIRED';
}

function isRevoked(registry: Registry, kid: string): boolean {
  return registry.get(keys, { kid })?.status === 'REVOKED';
}
