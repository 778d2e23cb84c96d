import type { JsonSchema } from '#compat';
import { on, type Projection, type Registry, Table } from '#log';
import { type ActionClass, contractRef, type Deprecation } from '#protocol';
import type { Circle } from './circle.js';
import { contractAmended, contractRegistered, contractRetired } from './events.js';

/** What a run may use. */
export interface Budget {
  hops?: number | undefined;
  messages?: number | undefined;
  timeMs?: number | undefined;
  tokens?: number | undefined;
  cost?: number | undefined;
  /** Rounds in a row that bring no new source. */
  staleRounds?: number | undefined;
}

/** The part of a contract version that may change. */
export interface Terms {
  owner: string;
  leaseMs: number;
  /** How long one attempt may keep its lease by renewing it. */
  timeoutMs: number;
  attempts: number;
  backoffMs: number;
  requireReader: boolean;
  /** The only ones who may read it. Unlike the other terms, it applies at once to messages that wait. */
  readers?: Circle | undefined;
  /** Pointers to the places in a payload that must cite sources. */
  citations?: string[] | undefined;
  /** The agents that may read and judge its messages and their replies. It applies at once, as `readers` does. */
  evaluators?: Circle | undefined;
  /** Whether a task's reply is held until it has a verdict. */
  requireVerdict?: true | undefined;
  /** How many other agents must confirm a canonical entry under this contract. */
  confirmations?: number | undefined;
  /** For a message that sets none. A task always has one. */
  deadlineMs?: number | undefined;
  /** Who gets a task that its holder gives up: first the agent, then the team's people. */
  escalate?: { agent?: string | undefined; team?: string | undefined } | undefined;
  /** What sending it does to the world. Without it, `read`. */
  class?: ActionClass | undefined;
  /** Whether each reader gets the messages of one business key one at a time, in order. */
  ordered?: true | undefined;
  /** How long after its admission a message is erased. A change applies at once to all that were admitted under one. */
  retentionMs?: number | undefined;
  /** For a run that starts with this contract. */
  budget?: Budget | undefined;
  deprecation?: Deprecation | undefined;
}

export interface Contract {
  /** name@version */
  ref: string;
  name: string;
  version: number;
  schema: JsonSchema;
  /** The version that answers it, which makes its messages tasks. */
  reply: string | null;
  /** What a reply must satisfy, as CEL by name. */
  conditions: Record<string, string>;
  /** Newest first, each with the position from which it held. */
  termsHistory: { since: number; terms: Terms }[];
  retired: boolean;
}

export const contracts = new Table<Contract, 'ref'>({
  name: 'contracts',
  kind: 'registry',
  key: ['ref'],
  columns: {
    ref: 'text',
    name: 'text',
    version: 'integer',
    schema: 'json',
    reply: 'text',
    conditions: 'json',
    termsHistory: 'json',
    retired: 'boolean',
  },
});

export const contractsProjection: Projection = {
  tables: [contracts],
  reactions: [
    on(contractRegistered, {
      evolve: (view, { data: { terms, reply = null, conditions = {}, ...version }, position }) => {
        const termsHistory = [{ since: position, terms }];
        view.put(contracts, { ...version, ref: contractRef(version), reply, conditions, termsHistory, retired: false });
      },
    }),
    on(contractAmended, {
      evolve: (view, { data, position }) => {
        const contract = view.require(contracts, { ref: contractRef(data) });
        const termsHistory = [{ since: position, terms: data.terms }, ...contract.termsHistory];
        view.put(contracts, { ...contract, termsHistory, retired: false });
      },
    }),
    on(contractRetired, {
      evolve: (view, { data }) =>
        view.put(contracts, { ...view.require(contracts, { ref: contractRef(data) }), retired: true }),
    }),
  ],
};

/** For a version that the log has already named, and that therefore exists. */
export function requireContract(registry: Registry, ref: string): Contract {
  const contract = registry.get(contracts, { ref });
  if (!contract) throw new Error(`The registry lacks the contract ${ref}. Run \`spine rebuild\`.`);
  return contract;
}

/** The terms that held at a position, or the current ones. A message keeps those it was admitted under. */
export function termsOf({ ref, termsHistory }: Contract, position = Infinity): Terms {
  const held = termsHistory.find(({ since }) => since < position);
  if (!held) throw new Error(`${ref} had no terms at position ${position}.`);
  return held.terms;
}
