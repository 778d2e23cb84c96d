import { isDeepStrictEqual } from 'node:util';
import type { ManifestInput } from '#protocol';

// Registered symbols, because the CLI and the module that it loads may each have their own copy of the SDK.
export const DECLARES: unique symbol = Symbol.for('shared-spine.declares');
const COLLECTING = Symbol.for('shared-spine.collecting');

const shared = globalThis as { [COLLECTING]?: boolean };

/** A contract or an agent: something that can say what it adds to a manifest. */
export interface Declaration {
  [DECLARES](): ManifestInput;
}

export function isDeclaration(value: unknown): value is Declaration {
  return typeof value === 'object' && value !== null && DECLARES in value;
}

/** The manifest of these contracts and agents, with every contract that the agents send or read. */
export function manifestOf(...declarations: readonly Declaration[]): ManifestInput {
  const parts = declarations.map((declaration) => declaration[DECLARES]());
  const contracts = distinct(parts.flatMap((part) => part.contracts ?? []));
  const isAlsoOwned = ({ ifAbsent, ...entry }: (typeof contracts)[number]): boolean =>
    ifAbsent === true && contracts.some((other) => isDeepStrictEqual(other, entry));
  return {
    contracts: contracts.filter((entry) => !isAlsoOwned(entry)),
    agents: distinct(parts.flatMap((part) => part.agents ?? [])),
  };
}

/** Entries of one name that differ are both kept, so that the hub names the conflict. */
function distinct<Entry>(entries: readonly Entry[]): Entry[] {
  return entries.filter((entry, index) => entries.findIndex((other) => isDeepStrictEqual(other, entry)) === index);
}

/** Loads a module for its declarations alone. Meanwhile `run` returns at once, so an agent's own file can be applied. */
export async function whileCollecting<T>(load: () => Promise<T>): Promise<T> {
  shared[COLLECTING] = true;
  try {
    return await load();
  } finally {
    shared[COLLECTING] = false;
  }
}

export function isCollecting(): boolean {
  return shared[COLLECTING] === true;
}
