import { type Contract, receivedBy, requireContract } from '#contracts';
import { agents } from '#identity';
import type { Registry } from '#log';
import { clientId, SpineError } from '#protocol';

/** What one agent has opened to A2A clients. */
export interface Offer {
  registry: Registry;
  agent: string;
  /** Its name with its namespace, as in its address. */
  id: string;
  /** Every version of a task that it receives. */
  tasks: Contract[];
}

/** A stranger cannot tell an agent that has not opted in from one, or a namespace, that does not exist. */
export function offerOf(registry: Registry | undefined, name: string): Offer {
  const agent = registry?.get(agents, { name });
  if (!registry || !agent?.a2a || agent.retired) {
    throw new SpineError('NOT_FOUND', 'No agent with `a2a: true` has this address.');
  }
  const received = new Set(receivedBy(registry, agent).map(({ contract }) => contract));
  const tasks = [...received]
    .map((ref) => requireContract(registry, ref))
    .filter(({ reply }) => reply !== null)
    .sort((a, b) => a.name.localeCompare(b.name, 'en') || a.version - b.version);
  return { registry, agent: name, id: clientId(registry.namespace, name), tasks };
}
