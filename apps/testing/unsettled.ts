// What keeps a test's hub from being idle.
import { sql } from 'kysely';
import { evaluatedBy, requireContract } from '#contracts';
import type { EventLog, Registry } from '#log';
import { deliveries, type Delivery, UNSETTLED } from '#messaging';
import { DEFAULT_NAMESPACE } from '#protocol';

export function readUnsettled({ database }: EventLog): Promise<Delivery[]> {
  return database.rows(sql<Delivery>`
    SELECT ${sql.raw(deliveries.selection('d'))} FROM deliveries d
    WHERE namespace = ${DEFAULT_NAMESPACE} AND ${UNSETTLED} ORDER BY message, slot`);
}

/** Whether it is held, and not for a verdict that one of these agents is to give. */
export function waitsForPerson({ state, holds, contract }: Delivery, agents: string[], registry: Registry): boolean {
  const judges = (agent: string): boolean =>
    evaluatedBy(registry, agent).some((task) => [task, requireContract(registry, task).reply].includes(contract));
  return state === 'HELD' && !(holds.includes('verdict') && agents.some(judges));
}

export function describeUnsettled(unsettled: readonly Delivery[]): string {
  const counts = new Map<string, number>();
  for (const { contract, reader, state, holds } of unsettled) {
    const how = [state.toLowerCase(), ...holds].join(', ');
    const queue = `${contract} for ${reader || 'any reader'} (${how})`;
    counts.set(queue, (counts.get(queue) ?? 0) + 1);
  }
  return [...counts].map(([queue, count]) => `${count} of ${queue}`).join(', ');
}
