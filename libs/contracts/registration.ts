import { isDeepStrictEqual } from 'node:util';
import { type JsonSchema, SchemaError } from '#compat';
import type { Recorder, View } from '#log';
import { type ContractEntry, contractRef, HUB_PRINCIPAL, type Issue } from '#protocol';
import { contracts, type Terms, termsOf } from './contracts.js';
import { contractAmended, contractRegistered, contractRetired } from './events.js';
import { compileForWriters } from './validation.js';

const DEFAULT_TIMEOUT_MS = 3_600_000;

/** An entry whose schema has been compiled, which is too slow to do under the lock. */
export interface VettedEntry extends ContractEntry {
  schema: JsonSchema | undefined;
  /** By pointers into the entry. */
  issues: Issue[];
  warnings: readonly string[];
}

export function vetContract(entry: ContractEntry): VettedEntry {
  const unusable = (issues: Issue[]): VettedEntry => ({ ...entry, schema: undefined, issues, warnings: [] });
  if (entry.schema === undefined) return unusable([]);
  if (typeof entry.schema === 'string') {
    return unusable([{ path: '/schema', message: 'must be the schema itself. Only `spine apply` reads paths' }]);
  }
  try {
    const { warnings } = compileForWriters(entry.schema);
    // As it will read from the log, so that it compares equal after a restart.
    return { ...entry, schema: JSON.parse(JSON.stringify(entry.schema)) as JsonSchema, issues: [], warnings };
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    return unusable(error.issues.map(({ path, message }) => ({ path: `/schema${path}`, message })));
  }
}

/** Appends what the entry changes, and returns what is wrong with it, by pointers into the entry. */
export function registerContract(recorder: Recorder, entry: VettedEntry): Issue[] {
  if (entry.issues.length > 0) return entry.issues;
  const { name, version, owner, schema } = entry;
  const current = recorder.view.get(contracts, { ref: contractRef(entry) });

  if (current && schema !== undefined && !isDeepStrictEqual(schema, current.schema)) {
    const message = `differs from the registered schema of ${current.ref}, which never changes. Give it a new version`;
    return [{ path: '/schema', message }];
  }
  if (current && entry.ifAbsent) return [];
  if (!entry.retired || !current) {
    if (owner === undefined) return [{ path: '/owner', message: 'is required' }];
    const terms = termsIn(entry, owner);
    if (!current) {
      const taken = nameTaken(recorder.view, name);
      if (taken) return [{ path: '/name', message: taken }];
      if (schema === undefined) return [{ path: '/schema', message: 'is required' }];
      recorder.append(contractRegistered, { name, version, schema, terms });
    } else if (current.retired || !isDeepStrictEqual(terms, termsOf(current))) {
      recorder.append(contractAmended, { name, version, terms });
    }
  }
  if (entry.retired && !current?.retired) recorder.append(contractRetired, { name, version });
  return [];
}

function termsIn({ lease, timeout, retry, requireReader, deprecated }: ContractEntry, owner: string): Terms {
  const timeoutMs = timeout ?? Math.max(DEFAULT_TIMEOUT_MS, lease);
  const leaseMs = Math.min(lease, timeoutMs);
  const terms = { owner, leaseMs, timeoutMs, attempts: retry.attempts, backoffMs: retry.backoff, requireReader };
  return deprecated ? { ...terms, deprecation: deprecated } : terms;
}

function nameTaken(view: View, name: string): string | undefined {
  const folded = name.toLowerCase();
  if (folded.startsWith(`${HUB_PRINCIPAL}.`)) return `is reserved: the contracts ${HUB_PRINCIPAL}.* are the hub's own`;
  const twin = view.rows(contracts).find((other) => other.name !== name && other.name.toLowerCase() === folded);
  return twin && `differs only by case from the contract ${twin.name}`;
}
