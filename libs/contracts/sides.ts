// Who is on each side of each contract version. Routing, the graph and the checks of a manifest all ask here.
import { type Agent, agents } from '#identity';
import { on, perRegistry, type Projection, type Registry, Table, type View } from '#log';
import { contractName } from '#protocol';
import { isIn } from './circle.js';
import { contracts, termsOf } from './contracts.js';
import { versionsAccepted } from './events.js';

/** A version that a reader receives, and the one of its own declarations that it reads it as. */
export interface Acceptance {
  contract: string;
  as: string;
  /** Set where it is not compatible, and the reader's team has agreed to receive it anyway. */
  waivedUntil?: string | undefined;
}

/** The checker's verdicts are recorded, so that no publish waits for it and an upgrade cannot change a route. */
export const acceptances = new Table<{ agent: string; versions: Acceptance[] }, 'agent'>({
  name: 'acceptances',
  kind: 'registry',
  key: ['agent'],
  columns: { agent: 'text', versions: 'json' },
});

export const acceptancesProjection: Projection = {
  tables: [acceptances],
  reactions: [on(versionsAccepted, { evolve: (view, { data }) => view.put(acceptances, data) })],
};

type Rows = Pick<View, 'get'>;

/** Every version that an agent receives. Routes, claims and redrives all rest on this, so a restriction holds for each. */
export function receivedBy(rows: Rows, agent: Agent): Acceptance[] {
  return askedFor(rows, agent).filter(({ contract }) => mayRead(rows, agent, contract));
}

/** Whether a version is open to all, or its owner lists the agent or its team. */
export function mayRead(rows: Rows, agent: Agent, ref: string): boolean {
  const contract = rows.get(contracts, { ref });
  const readers = contract && termsOf(contract).readers;
  return !readers || isIn(readers, agent);
}

/** The versions that an agent names, and those that it was found to accept, whether or not it may read them. */
export function askedFor(rows: Rows, agent: Agent): Acceptance[] {
  const named = agent.reads.map(({ contract }) => ({ contract, as: contract }));
  const all = [...named, ...(rows.get(acceptances, { agent: agent.name })?.versions ?? [])];
  return all.filter(({ contract }) => isInUse(rows, agent, contract));
}

export function sentBy(rows: Rows, agent: Agent): string[] {
  return agent.sends.filter((contract) => isInUse(rows, agent, contract));
}

/** An overridden retirement can leave an agent declaring a version that is gone. */
function isInUse(rows: Rows, agent: Agent, ref: string): boolean {
  return !agent.retired && rows.get(contracts, { ref })?.retired === false;
}

/** Whether the waiver that an acceptance rests on has run out. */
export function hasLapsed({ waivedUntil }: Acceptance, nowMs: number): boolean {
  return waivedUntil !== undefined && Date.parse(waivedUntil) <= nowMs;
}

const sides = perRegistry((registry) => {
  const senders = new Map<string, string[]>();
  const readers = new Map<string, Map<string, Acceptance>>();
  const subscribers = new Map<string, Set<Agent>>();
  for (const agent of registry.rows(agents)) {
    for (const name of agent.retired ? [] : agent.reads.map(({ contract }) => contractName(contract))) {
      subscribers.set(name, (subscribers.get(name) ?? new Set<Agent>()).add(agent));
    }
    for (const contract of sentBy(registry, agent))
      senders.set(contract, [...(senders.get(contract) ?? []), agent.name]);
    for (const acceptance of receivedBy(registry, agent)) {
      const known = readers.get(acceptance.contract) ?? new Map<string, Acceptance>();
      readers.set(acceptance.contract, known.set(agent.name, acceptance));
    }
  }
  const tasks = new Map<string, string[]>();
  for (const { ref, reply, retired } of registry.rows(contracts)) {
    if (reply !== null && !retired) tasks.set(reply, [...(tasks.get(reply) ?? []), ref]);
  }
  return { senders, readers, subscribers, tasks };
});

const NO_READERS: ReadonlyMap<string, Acceptance> = new Map();

export function sendersOf(registry: Registry, contract: string): readonly string[] {
  return sides(registry).senders.get(contract) ?? [];
}

/** The live agents that receive a version, by name. */
export function readersOf(registry: Registry, contract: string): ReadonlyMap<string, Acceptance> {
  return sides(registry).readers.get(contract) ?? NO_READERS;
}

/** The live agents that name any version of a contract under `reads`. */
export function subscribersOf(registry: Registry, name: string): Agent[] {
  return [...(sides(registry).subscribers.get(name) ?? [])];
}

/** The live agents that send any version of a contract that `reader` receives. */
export function suppliersOf(registry: Registry, reader: string, name: string): string[] {
  const agent = registry.get(agents, { name: reader });
  const versions = agent ? receivedBy(registry, agent).filter(({ contract }) => contractName(contract) === name) : [];
  return [...new Set(versions.flatMap(({ contract }) => sendersOf(registry, contract)))];
}

/** The versions in use that name this one as their reply. */
export function tasksAnsweredBy(registry: Registry, reply: string): readonly string[] {
  return sides(registry).tasks.get(reply) ?? [];
}
