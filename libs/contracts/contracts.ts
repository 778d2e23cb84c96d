import type { JsonSchema } from '#compat';
import { on, type Projection, type Registry, Table } from '#log';
import { contractRef, type Deprecation } from '#protocol';
import { contractAmended, contractRegistered, contractRetired } from './events.js';

/** The part of a contract version that may change. */
export interface Terms {
  owner: string;
  leaseMs: number;
  /** How long one attempt may keep its lease by renewing it. */
  timeoutMs: number;
  attempts: number;
  backoffMs: number;
  requireReader: boolean;
  deprecation?: Deprecation | undefined;
}

export interface Contract {
  /** name@version */
  ref: string;
  name: string;
  version: number;
  schema: JsonSchema;
  /** Newest first, each with the position from which it held. */
  termsHistory: { since: number; terms: Terms }[];
  retired: boolean;
}

export const contracts = new Table<Contract, 'ref'>({
  name: 'contracts',
  kind: 'registry',
  key: ['ref'],
  columns: { ref: 'text', name: 'text', version: 'integer', schema: 'json', termsHistory: 'json', retired: 'boolean' },
});

export const contractsProjection: Projection = {
  tables: [contracts],
  reactions: [
    on(contractRegistered, {
      evolve: (view, { data: { terms, ...version }, position }) => {
        const termsHistory = [{ since: position, terms }];
        view.put(contracts, { ...version, ref: contractRef(version), termsHistory, retired: false });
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
