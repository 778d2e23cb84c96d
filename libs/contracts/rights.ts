// All that follows from an agent's declarations, with the reason for each. Restrictions are not yet taken off.
import type { Agent } from '#identity';
import type { Registry } from '#log';
import { requireContract } from './contracts.js';
import { askedFor, readersOf, sentBy } from './sides.js';

export interface Right {
  action: 'SEND' | 'READ';
  contract: string;
  why: 'DECLARED' | 'ACCEPTED_VERSION' | 'WAIVER' | 'IMPLIED_REPLY';
  /** The entry of its `sends` or `reads` that this follows from. */
  through: string;
  /** When the waiver that it rests on runs out. */
  until?: string | undefined;
}

export function rightsOf(registry: Registry, agent: Agent): Right[] {
  const replyTo = (...tasks: string[]): string[] => [
    ...new Set(tasks.flatMap((task) => requireContract(registry, task).reply ?? [])),
  ];
  const sending = sentBy(registry, agent).flatMap((through): Right[] => {
    // A holder may answer a task as the version that it knows.
    const answeredAs = [...readersOf(registry, through).values()].map(({ as }) => as);
    return [
      { action: 'SEND', contract: through, why: 'DECLARED', through },
      ...replyTo(through, ...answeredAs).map((contract): Right => ({
        action: 'READ',
        contract,
        why: 'IMPLIED_REPLY',
        through,
      })),
    ];
  });
  const reading = askedFor(registry, agent).flatMap(({ contract, as: through, waivedUntil: until }): Right[] => {
    const why = contract === through ? 'DECLARED' : until ? 'WAIVER' : 'ACCEPTED_VERSION';
    const replies = readersOf(registry, contract).has(agent.name) ? replyTo(contract, through) : [];
    return [
      { action: 'READ', contract, why, through, until },
      ...replies.map((reply): Right => ({ action: 'SEND', contract: reply, why: 'IMPLIED_REPLY', through, until })),
    ];
  });
  const byKey = new Map<string, Right>();
  for (const right of [...sending, ...reading]) if (!byKey.has(keyOfRight(right))) byKey.set(keyOfRight(right), right);
  return [...byKey.values()];
}

export function keyOfRight({ action, contract, why, through }: Right): string {
  return [action, contract, why, through].join(' ');
}
