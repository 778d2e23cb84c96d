// All that a partner can see of a hub. What is not listed here is closed to it, so a new field or code starts closed.
import { receivedBy, requireContract, sentBy } from '#contracts';
import { agents } from '#identity';
import type { EventLog } from '#log';
import { contractRef, ERROR_CATALOG, type ErrorCode, HUB_PRINCIPAL, SpineError } from '#protocol';
import { correspondents } from './correspondents.js';

export interface Outsider {
  namespace: string;
  name: string;
  log: EventLog;
}

/** Turns a field's value into what a partner gets. Undefined closes it. `source` is the object that has the field. */
// oxlint-disable-next-line typescript/no-explicit-any -- each is written against its own field's type
export type Filter = (value: any, outsider: Outsider, source: any) => unknown;

function open(...fields: string[]): Record<string, true> {
  return Object.fromEntries(fields.map((field) => [field, true]));
}

const ifOwn: Filter = (value, { name }, agent: { name: string }) => (agent.name === name ? value : undefined);

const ifCorrespondent: Filter = async (agent: { name: string } | undefined, { namespace, name, log }) => {
  if (!agent || agent.name === name || agent.name === HUB_PRINCIPAL) return agent;
  const found = await log.database.rows(correspondents.select(namespace, [{ partner: name, sender: agent.name }]));
  return found.length > 0 ? agent : null;
};

const ifOwnContract: Filter = async (contract: { name: string; version: number } | undefined, outsider) => {
  const registry = await outsider.log.registry(outsider.namespace);
  const agent = registry.get(agents, outsider);
  if (!contract || !agent) return null;
  const declared = [...sentBy(registry, agent), ...receivedBy(registry, agent).map((each) => each.contract)];
  const own = declared.flatMap((ref) => [ref, requireContract(registry, ref).reply]);
  return own.includes(contractRef(contract)) ? contract : null;
};

interface Update {
  actor: string;
  kind: string;
}

/** A holder writes its notes and questions for the requester, and not for the next holder. */
const addressedUpdates = (
  updates: Update[],
  { name }: Outsider,
  { message }: { message: { sender: string } },
): Update[] => updates.filter(({ actor, kind }) => message.sender === name || actor === name || kind === 'ANSWER');

export const OUTSIDE_VIEW: Readonly<Record<string, Readonly<Record<string, true | Filter>>>> = {
  Query: {
    ...open('namespace', 'task', 'tasks', 'run'),
    agent: ifCorrespondent,
    contract: ifOwnContract,
    // Any other agent may see the headers of its messages' ancestors.
    message: (message: { visible: boolean } | undefined) => (message?.visible ? message : null),
    quotas: (quotas: { agent: string | null }[], { name }) => quotas.filter(({ agent }) => agent === name),
  },
  Mutation: {
    ...open('publish', 'claim', 'ack', 'nack', 'extend', 'release', 'report', 'usage'),
    ...open('cancel', 'decline', 'progress', 'ask', 'answer'),
  },
  Subscription: open('deliveries'),

  Namespace: open('name', 'origin'),
  Agent: {
    ...open('name', 'keys'),
    ...Object.fromEntries(['sends', 'reads', 'startsRuns', 'partner', 'retired'].map((field) => [field, ifOwn])),
  },
  Key: open('kid', 'principal', 'jwk', 'status', 'validFrom', 'validUntil'),
  Reading: open('contract', 'fields'),
  Partnership: open('expiresAt'),
  Contract: {
    ...open('name', 'version', 'schema', 'reply', 'conditions', 'deprecation', 'retired'),
    ...open('leaseMs', 'timeoutMs', 'attempts', 'backoffMs', 'deadlineMs', 'ordered', 'citations'),
  },
  Deprecation: open('sunset', 'replacement'),
  Quota: open('name', 'agent', 'perMs', 'max', 'used', 'usedUp', 'resetsAt'),
  QuotaAmounts: open('messages', 'tokens', 'cost'),
  Report: open('revision', 'uses'),
  Drift: open('agent', 'side', 'contract', 'compatible', 'difference', 'claims'),

  Receipt: open('id', 'position', 'duplicate'),
  Acked: open('lease', 'outputs'),
  DeliveryBatch: open('deliveries', 'seals', 'lost'),
  Delivery: open('lease', 'attempt', 'leaseExpiresAt', 'leaseMs', 'deadline', 'priority', 'message'),
  Seal: open('id', 'token'),
  Message: open(
    'id',
    'position',
    'sender',
    'contract',
    'admittedAt',
    'header',
    'body',
    'salt',
    'erased',
    'standing',
    'confidence',
    'sealId',
    'seal',
    'attestedBy',
  ),
  // No field of a Budget is open, so a client that asks what its run has left reads that as no limit.
  Run: open('left'),
  Task: {
    ...open('id', 'state', 'message', 'objective', 'deadline', 'priority', 'reply', 'changedAt'),
    question: (question: Update | null, outsider, task) =>
      question && (addressedUpdates([question], outsider, task)[0] ?? null),
    holder: (holder, { name }) => (holder === name ? name : null),
    updates: addressedUpdates,
  },
  TaskPage: open('tasks', 'total', 'next'),
  TaskUpdate: {
    ...open('position', 'kind', 'id', 'at', 'text'),
    actor: (actor, { name }) => (actor === name ? name : HUB_PRINCIPAL),
  },
};

/** The codes whose words and details are only ever about the caller's own request. */
const OWN_FAULTS: readonly ErrorCode[] = [
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'BAD_REQUEST',
  'NOT_FOUND',
  'SEAL_INVALID',
  'SEAL_EXPIRED',
  'MESSAGE_MALFORMED',
  'DIGEST_MISMATCH',
  'CONTRACT_VIOLATION',
  'ID_CONFLICT',
  'PARENT_UNKNOWN',
  'SOURCE_UNKNOWN',
  'LEASE_LOST',
  'REPLY_REQUIRED',
  'TASK_CLOSED',
];

/** Any other refusal keeps its code, and what a client needs in order to retry. */
export function outsideRefusal(refusal: SpineError, { name }: Outsider): SpineError {
  const { code, retryable, details } = refusal;
  const isOwnLimit = code === 'LIMIT_EXCEEDED' && (details.quota ?? name) === name;
  if (isOwnLimit || OWN_FAULTS.includes(code)) return refusal;
  const { output, retryAfterMs } = details;
  const [meaning] = ERROR_CATALOG[code].split(/(?<=\.) /);
  const words = `${code === 'LIMIT_EXCEEDED' ? 'A quota is used up.' : meaning} A partner is not told more.`;
  return new SpineError(code, words, { output, retryAfterMs }, { retryable });
}
