import { SpineError } from './errors.js';

const KIB = 1024;
const MIB = 1024 * KIB;

interface StatedLimit {
  max: number;
  of: string;
  /** Where it counts what is under way, and so passes by itself: whose load that is. */
  load?: 'caller' | 'hub';
}

/** The stated limits. The table in docs/errors.md is generated from this one. */
export const LIMITS = {
  requestBytes: { max: 8 * MIB, of: 'bytes in one request' },
  bodyBytes: { max: MIB, of: 'bytes in a message body' },
  headerBytes: { max: 64 * KIB, of: 'bytes in a message header' },
  sealBytes: { max: 16 * KIB, of: 'bytes in a seal' },
  depth: { max: 64, of: 'levels of nesting in a body' },
  parents: { max: 512, of: 'parents of one message' },
  messagesPerSeal: { max: 128, of: 'messages in one publish' },
  outputsPerAck: { max: 1024, of: 'outputs of one ack' },
  leasesPerCall: { max: 1024, of: 'leases in one call or subscription' },
  leasesPerAgent: { max: 50_000, of: 'leases that one agent holds, on all hubs together', load: 'caller' },
  sealsPerCall: { max: 1024, of: 'seals in one ack call' },
  reasonBytes: { max: 64 * KIB, of: 'bytes in a reason, a note, a question or an answer' },
  waitsPerDelivery: { max: 1024, of: 'things that one handler waits for at once' },
  grantDepth: { max: 64, of: 'grants in one chain' },
  locksPerCall: { max: 64, of: 'names of locks in one call' },
  locksPerLease: { max: 1024, of: 'locks that one lease holds or waits for' },
  lockNameBytes: { max: KIB, of: 'bytes in the name of a lock' },
  updatesPerTask: { max: 10_000, of: 'notes, questions and answers on one task' },
  sourcesPerReport: { max: 1024, of: 'sources in one report of usage' },
  effectsPerDelivery: { max: 1024, of: 'effects of one delivery' },
  effectNameBytes: { max: KIB, of: "bytes in an effect's name" },
  effectBytes: { max: MIB, of: "bytes in an effect's input or receipt" },
  references: { max: 256, of: 'references in one message' },
  sources: { max: 1024, of: 'sources and citations of one message or version of a record' },
  readsPerAttempt: { max: 1024, of: 'records and outside sources that one attempt reads or writes' },
  writesPerAck: { max: 64, of: 'records that one ack writes' },
  sourcesPerAck: { max: 32_768, of: 'sources of an output, times the outputs of its ack' },
  recordBytes: { max: 32 * MIB, of: "bytes in a record's value" },
  partBytes: { max: MIB, of: "bytes in one part of a record's value" },
  partsPerRecord: { max: 128, of: "parts of a record's value" },
  memoryBytes: { max: 16 * KIB, of: 'bytes in an episodic or canonical entry' },
  proposalsPerRecord: { max: 16, of: 'open proposals for one record' },
  recalled: { max: 50, of: 'entries in one recall' },
  retractionsUnderWay: {
    max: 64,
    of: 'retractions and clearings of one principal that have yet to reach everything',
    load: 'caller',
  },
  verdictsPerMessage: { max: 64, of: 'evaluators of one message' },
  messagesPerEvaluation: { max: 100_000, of: 'messages in one evaluation' },
  usesPerReport: { max: 1024, of: 'contracts in one report' },
  pageSize: { max: 10_000, of: 'items on one page' },
  tasksPerPage: { max: 100, of: 'tasks on one page' },
  namespaces: { max: 1000, of: 'namespaces in one database' },
  webhooks: { max: 100, of: 'webhooks in one namespace' },
  urlBytes: { max: 4 * KIB, of: "bytes in a webhook's URL" },
  queryTokens: { max: 5_000, of: 'tokens in a GraphQL document' },
  queryDepth: { max: 20, of: 'levels of fields in a GraphQL document' },
  queryFields: { max: 1000, of: 'fields in a GraphQL document, with its fragments spelt out' },
  queryAliases: { max: 100, of: 'aliases in a GraphQL document, with its fragments spelt out' },
  subscriptionsPerAgent: {
    max: 10_000,
    of: 'subscriptions and long polls of one principal on one hub',
    load: 'caller',
  },
  callsInFlight: { max: 65_536, of: 'calls and WebSockets on one hub, and half that for one principal', load: 'hub' },
  queriesInFlight: { max: 2048, of: 'queries under way on one hub, and half that for one principal', load: 'hub' },
  bytesInFlight: {
    max: 512 * MIB,
    of: 'bytes of requests under way on one hub, and half that for one principal',
    load: 'hub',
  },
  queuedCommands: { max: 4096, of: "commands that wait on one hub for a namespace's log", load: 'hub' },
  queuedBytes: { max: 64 * MIB, of: "bytes that wait on one hub for a namespace's log", load: 'hub' },
  unauthenticatedBytes: { max: 32 * KIB, of: 'bytes in a request, or on a WebSocket, without a valid token' },
  unauthenticatedCalls: { max: 128, of: 'calls without a token under way on one hub', load: 'hub' },
  unauthenticatedConnections: { max: 4096, of: 'connections without a valid token to one hub', load: 'hub' },
} as const satisfies Record<string, StatedLimit>;

export type Limit = keyof typeof LIMITS;

export function limitExceeded(limit: Limit, actual?: number): SpineError {
  const { max, of, load }: StatedLimit = LIMITS[limit];
  if (load === 'hub') {
    const message = `The hub is overloaded, and did nothing. The limit is ${max} ${of}. Try again shortly.`;
    return new SpineError('UNAVAILABLE', message, { limit, max });
  }
  if (load === 'caller') {
    const message = `The limit is ${max} ${of}. Try again once one has ended.`;
    return new SpineError('LIMIT_EXCEEDED', message, { limit, max }, { retryable: true });
  }
  const found = actual === undefined ? 'this has more' : `this has ${actual}`;
  return new SpineError('LIMIT_EXCEEDED', `The limit is ${max} ${of}, and ${found}.`, { limit, max });
}

export function requireWithin(limit: Limit, actual: number): void {
  if (actual > LIMITS[limit].max) throw limitExceeded(limit, actual);
}
