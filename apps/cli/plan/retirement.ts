// What stands in the way of retiring something. The hub is asked what `apply` would say, so the two cannot disagree.
import type { Break } from '#protocol';
import type { Client } from '#sdk';
import { table } from '../table.js';

export interface Retirement {
  yetToMove: Break[];
  queuedWork: Break[];
}

/** With a version, `subject` is a contract, and without one an agent. */
export async function retirementOf(client: Client, subject: { name: string; version?: number }): Promise<Retirement> {
  const { name, version } = subject;
  const { breaks } = await client.check(
    version === undefined ? { agents: [{ name, retired: true }] } : { contracts: [{ name, version, retired: true }] },
  );
  return {
    yetToMove: breaks.filter(({ kind }) => kind !== 'QUEUED_WORK'),
    queuedWork: breaks.filter(({ kind }) => kind === 'QUEUED_WORK'),
  };
}

export function describeRetirement({ yetToMove, queuedWork }: Retirement): string[] {
  if (yetToMove.length + queuedWork.length === 0)
    return ['It can be retired: nobody has yet to move, and no work waits.'];
  const movers = table(yetToMove, {
    agent: ({ agent }) => agent,
    team: ({ team }) => team,
    why: ({ message }) => message,
  });
  const queues = table(queuedWork, {
    reader: ({ agent }) => agent,
    team: ({ team }) => team,
    contract: ({ contract }) => contract,
    queued: ({ queued }) => queued,
  });
  return [
    ...(yetToMove.length === 0 ? ['Yet to move: nobody.'] : ['Yet to move:', ...movers]),
    '',
    ...(queuedWork.length === 0 ? ['Queued work: none.'] : ['Queued work:', ...queues]),
  ];
}
