import { on, type Projection, type Registry, Table } from '#log';
import { type AgentAuthority, type Deprecation, NO_AUTHORITY, type Reading, type Role } from '#protocol';
import { agentRegistered, agentRetired, namespaceCreated, operatorRegistered, operatorRetired } from './events.js';

export interface Agent {
  name: string;
  team: string;
  sends: string[];
  reads: Reading[];
  /** False where all that it sends must follow from a message that it is handling. */
  startsRuns: boolean;
  /** Whether it has a public agent card, and takes tasks from A2A clients. */
  a2a: boolean;
  authority: AgentAuthority;
  deprecation: Deprecation | null;
  /** Set for an outsider that joined by invitation. No manifest takes it away. */
  partner: { expiresAt: string } | null;
  retired: boolean;
}

export interface Operator {
  name: string;
  roles: Role[];
  /** Null covers all teams. */
  teams: string[] | null;
  retired: boolean;
}

export const namespaces = new Table<{ name: string; origin: string }, 'name'>({
  name: 'namespaces',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', origin: 'text' },
});

export const agents = new Table<Agent, 'name'>({
  name: 'agents',
  kind: 'registry',
  key: ['name'],
  columns: {
    name: 'text',
    team: 'text',
    sends: 'json',
    reads: 'json',
    startsRuns: 'boolean',
    a2a: 'boolean',
    authority: 'json',
    deprecation: 'json',
    partner: 'json',
    retired: 'boolean',
  },
});

export const operators = new Table<Operator, 'name'>({
  name: 'operators',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', roles: 'json', teams: 'json', retired: 'boolean' },
});

export const principalsProjection: Projection = {
  tables: [namespaces, agents, operators],
  reactions: [
    on(namespaceCreated, { evolve: (view, { data }) => view.put(namespaces, data) }),
    on(agentRegistered, {
      evolve: (
        view,
        {
          data: {
            startsRuns = true,
            a2a = false,
            authority = NO_AUTHORITY,
            deprecation = null,
            partner = null,
            ...declared
          },
        },
      ) => view.put(agents, { ...declared, startsRuns, a2a, authority, deprecation, partner, retired: false }),
    }),
    on(agentRetired, {
      evolve: (view, { data }) => view.put(agents, { ...view.require(agents, data), retired: true }),
    }),
    on(operatorRegistered, { evolve: (view, { data }) => view.put(operators, { ...data, retired: false }) }),
    on(operatorRetired, {
      evolve: (view, { data }) => view.put(operators, { ...view.require(operators, data), retired: true }),
    }),
  ],
};

export function originOf(registry: Registry): string {
  const namespace = registry.get(namespaces, { name: registry.namespace });
  if (!namespace) throw new Error(`The registry of ${registry.namespace} has no origin. Run \`spine rebuild\`.`);
  return namespace.origin;
}
