import { isDeepStrictEqual } from 'node:util';
import { type JsonSchema, SchemaError } from '#compat';
import type { Recorder, View } from '#log';
import { type ContractEntry, contractRef, HUB_PRINCIPAL, type Issue } from '#protocol';
import { type Contract, contracts, type Terms, termsOf } from './contracts.js';
import { contractAmended, contractRegistered, contractRetired } from './events.js';
import { compileForWriters } from './validation.js';

const DEFAULT_TIMEOUT_MS = 3_600_000;
const DEFAULT_TASK_DEADLINE_MS = 86_400_000;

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
  const { name, version, owner, schema, reply, conditions } = entry;
  const current = recorder.view.get(contracts, { ref: contractRef(entry) });

  const changed = current ? changedParts(current, entry) : [];
  if (changed.length > 0) return changed;
  if (current && entry.ifAbsent) return [];
  if (!entry.retired || !current) {
    if (owner === undefined) return [{ path: '/owner', message: 'is required' }];
    const isTask = (current?.reply ?? reply) !== undefined;
    const forTasks = (['conditions', 'escalate', 'requireVerdict'] as const).filter(
      (member) => !isTask && entry[member],
    );
    if (forTasks.length > 0) {
      return forTasks.map((member) => ({
        path: `/${member}`,
        message: 'is for a task, and this contract names no `reply`',
      }));
    }
    const terms = termsIn(entry, owner, isTask);
    if (!current) {
      const taken = nameTaken(recorder.view, name);
      if (taken) return [{ path: '/name', message: taken }];
      if (schema === undefined) return [{ path: '/schema', message: 'is required' }];
      recorder.append(contractRegistered, { name, version, schema, reply, conditions, terms });
    } else if (current.retired || !isDeepStrictEqual(terms, termsOf(current))) {
      recorder.append(contractAmended, { name, version, terms });
    }
  }
  if (entry.retired && !current?.retired) recorder.append(contractRetired, { name, version });
  return [];
}

/** An entry with no schema only amends the terms, so it need not repeat the rest. */
function changedParts(current: Contract, entry: VettedEntry): Issue[] {
  const absent = { schema: undefined, reply: null, conditions: {} };
  return (['schema', 'reply', 'conditions'] as const)
    .filter((part) => entry[part] !== undefined || entry.schema !== undefined)
    .filter((part) => !isDeepStrictEqual(entry[part] ?? absent[part], current[part]))
    .map((part) => ({
      path: `/${part}`,
      message: `differs from the registered ${part} of ${current.ref}, which never changes. Give it a new version`,
    }));
}

function termsIn(entry: ContractEntry, owner: string, isTask: boolean): Terms {
  const timeoutMs = entry.timeout ?? Math.max(DEFAULT_TIMEOUT_MS, entry.lease);
  const { time: timeMs, ...counts } = entry.budget ?? {};
  const terms: Terms = {
    owner,
    leaseMs: Math.min(entry.lease, timeoutMs),
    timeoutMs,
    attempts: entry.retry.attempts,
    backoffMs: entry.retry.backoff,
    requireReader: entry.requireReader,
    readers: entry.readers,
    citations: entry.citations.length > 0 ? entry.citations : undefined,
    evaluators: entry.evaluators,
    requireVerdict: entry.requireVerdict || undefined,
    confirmations: entry.confirmations,
    deadlineMs: entry.deadline ?? (isTask ? DEFAULT_TASK_DEADLINE_MS : undefined),
    escalate: entry.escalate,
    class: entry.class === 'read' ? undefined : entry.class,
    ordered: entry.ordered || undefined,
    retentionMs: entry.retention,
    budget: entry.budget && { ...counts, timeMs },
    deprecation: entry.deprecated,
  };
  // As they will read from the log, with no member that is undefined.
  return JSON.parse(JSON.stringify(terms)) as Terms;
}

function nameTaken(view: View, name: string): string | undefined {
  const folded = name.toLowerCase();
  if (folded.startsWith(`${HUB_PRINCIPAL}.`)) return `is reserved: the contracts ${HUB_PRINCIPAL}.* are the hub's own`;
  const twin = view.rows(contracts).find((other) => other.name !== name && other.name.toLowerCase() === folded);
  return twin && `differs only by case from the contract ${twin.name}`;
}
