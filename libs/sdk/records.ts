import { randomUUID } from 'node:crypto';
import { contractName, quote, type RecordKind, SpineError } from '#protocol';
import type { Connection } from './connection.js';
import type { Reading } from './contract.js';
import { type Circle, draftWrite, withValueUploaded, type WriteOptions } from './record-writes.js';
import { digestOf } from './references.js';
import type { Standing } from './trust.js';

const FACTS = 'id name version kind state standing purpose writer at contract confidence sources marks';
const READ = `mutation ReadRecord($name: String, $version: Int, $working: Boolean, $current: Boolean, $id: ID, $reference: String, $lease: ID) {
  readRecord(name: $name, version: $version, working: $working, current: $current, id: $id, reference: $reference, lease: $lease) { ${FACTS} value }
}`;
const WRITE = `mutation WriteRecord($write: RecordWrite!, $lease: ID) { writeRecord(write: $write, lease: $lease) { ${FACTS} } }`;
const RECALL = `mutation Recall($text: String!, $kinds: [RecordKind!], $contract: String, $minConfidence: Float, $since: DateTime, $untrusted: Boolean, $first: Int, $lease: ID) {
  recall(text: $text, kinds: $kinds, contract: $contract, minConfidence: $minConfidence, since: $since, untrusted: $untrusted, first: $first, lease: $lease) { ${FACTS} value }
}`;
const REPORT = `mutation ReportRead($uri: String!, $digest: String!, $reference: String, $lease: ID) {
  reportRead(uri: $uri, digest: $digest, reference: $reference, lease: $lease)
}`;
const PROPOSALS = `{ proposals { ${FACTS} } }`;
const CONFIRM = `mutation Confirm($id: ID!, $reason: String!) { confirmProposal(id: $id, reason: $reason) { ${FACTS} } }`;
const REJECT = `mutation Reject($id: ID!, $reason: String!) { rejectProposal(id: $id, reason: $reason) { id } }`;
const SHARE = `mutation Share($name: String!, $readers: CircleInput, $writers: CircleInput, $reason: String!) {
  shareRecord(name: $name, readers: $readers, writers: $writers, reason: $reason)
}`;

/** One version of a record, without its value. */
export interface RecordVersion {
  /** What to cite it by. */
  id: string;
  name: string;
  version: number;
  kind: RecordKind;
  state: 'PROPOSED' | 'REJECTED' | 'CURRENT' | 'REPLACED' | 'EXPIRED' | 'ENDED';
  standing: Standing;
  purpose: string;
  writer: string;
  at: Date;
  contract: string | null;
  confidence: number | null;
  /** The ids of what it rests on. */
  sources: string[];
  marks: string[];
}

export type ReadVersion<Value = unknown> = RecordVersion & { value: Value };

export interface ReadOptions<Value> {
  /** The record must have been written under a version of this contract, and its value is parsed by it. */
  contract?: Reading<Value> | undefined;
  version?: number | undefined;
  /** With `false`, a newer version before the handler's outputs commit is no STALE_REFERENCE. */
  current?: boolean | undefined;
  /** What it must be. Anybody can write an artifact under a free name, so ask for `CANONICAL` where that matters. `WORKING` looks in the working memory of the handled message. */
  kind?: RecordKind | undefined;
}

export interface RecallOptions<Value> {
  kinds?: readonly ('EPISODIC' | 'CANONICAL')[] | undefined;
  contract?: Reading<Value> | undefined;
  minConfidence?: number | undefined;
  since?: Date | undefined;
  /** Includes entries that rest on untrusted input. The handler then inherits that mark. */
  untrusted?: boolean | undefined;
  /** By default 5, and at most 50. */
  first?: number | undefined;
}

type Stored = Omit<RecordVersion, 'at'> & { at: string; value?: string | null };

/** An agent's records and memory. In a handler, each read joins the lineage of what it sends, and is checked again then. */
export class Records {
  constructor(
    private readonly connection: Connection,
    private readonly lease?: string,
    /** The ids of the replies that the handler has read so far. */
    private readonly replies: readonly string[] = [],
  ) {}

  /** Undefined where there is no such record, or this agent may not read it. */
  async read<Value = unknown>(
    name: string,
    { contract, version, current, kind }: ReadOptions<Value> = {},
  ): Promise<ReadVersion<Value> | undefined> {
    const found = await this.fetch({ name, version, current, working: kind === 'WORKING' }, contract);
    if (!found || kind === undefined || found.kind === kind) return found;
    throw new SpineError('BAD_REQUEST', `${quote(name)} is of the kind ${found.kind}, and not ${kind}.`);
  }

  /** One version by its id, such as a proposal or a citation. */
  readVersion<Value = unknown>(id: string, contract?: Reading<Value>): Promise<ReadVersion<Value> | undefined> {
    return this.fetch({ id }, contract);
  }

  /** It is durable once this resolves. A handler's `ctx.save` commits with its ack instead. */
  async write(name: string, value: unknown, options: WriteOptions): Promise<RecordVersion> {
    const write = await withValueUploaded(this.connection, draftWrite(name, value, options, this.replies));
    return factsOf((await this.call<{ writeRecord: Stored }>(WRITE, { write })).writeRecord);
  }

  /** Adds to episodic memory. */
  note(
    episode: { failure: string; cause: string; fix: string },
    options: Pick<WriteOptions, 'sources' | 'ttl' | 'readers'> & { confidence: number },
  ): Promise<RecordVersion> {
    return this.write(`episode/${randomUUID()}`, episode, {
      ...options,
      expect: 0,
      kind: 'EPISODIC',
      purpose: 'A lesson',
    });
  }

  /** The episodic and canonical entries that have any word of `text`, best first. */
  async recall<Value = unknown>(
    text: string,
    { contract, since, ...filter }: RecallOptions<Value> = {},
  ): Promise<ReadVersion<Value>[]> {
    const { recall } = await this.call<{ recall: Stored[] }>(RECALL, {
      ...filter,
      text,
      since,
      contract: contract?.contract.name,
    });
    return recall.flatMap((entry) => opened(entry, contract) ?? []);
  }

  /** Says that this agent read something outside the hub, and resolves with an id to cite. Only its digest is sent. */
  reportRead(uri: string, content: string | Uint8Array): Promise<string> {
    return reportRead(this.connection, { uri, content, lease: this.lease });
  }

  /** The oldest hundred open proposals for the canonical entries that this agent may write, its own included. */
  async proposals(): Promise<RecordVersion[]> {
    return (await this.connection.query<{ proposals: Stored[] }>(PROPOSALS)).proposals.map(factsOf);
  }

  /** Vouches for another agent's proposal. Its `state` then says whether that was enough. */
  async confirm(id: string, reason: string): Promise<RecordVersion> {
    return factsOf((await this.connection.query<{ confirmProposal: Stored }>(CONFIRM, { id, reason })).confirmProposal);
  }

  /** Takes back a proposal of this agent's. */
  async withdraw(id: string, reason: string): Promise<void> {
    await this.connection.query(REJECT, { id, reason });
  }

  /** Replaces the readers or the writers of a record that this agent created. */
  async share(name: string, access: { readers?: Circle; writers?: Circle }, reason: string): Promise<void> {
    await this.connection.query(SHARE, { ...access, name, reason });
  }

  private fetch<Value>(sought: object, contract: Reading<Value> | undefined): Promise<ReadVersion<Value> | undefined> {
    return readRecord(this.connection, { ...sought, lease: this.lease }, contract);
  }

  private call<Data>(query: string, variables: object): Promise<Data> {
    return this.connection.query<Data>(query, { ...variables, lease: this.lease });
  }
}

export async function readRecord<Value>(
  connection: Connection,
  sought: object,
  contract: Reading<Value> | undefined,
): Promise<ReadVersion<Value> | undefined> {
  const { readRecord: found } = await connection.query<{ readRecord: Stored | null }>(READ, sought);
  return found ? opened(found, contract) : undefined;
}

export async function reportRead(
  connection: Connection,
  { content, ...read }: { uri: string; content: string | Uint8Array; reference?: string; lease: string | undefined },
): Promise<string> {
  return (await connection.query<{ reportRead: string }>(REPORT, { ...read, digest: digestOf(content) })).reportRead;
}

function factsOf(stored: Stored): RecordVersion {
  const { value: _, at, ...facts } = stored;
  return { ...facts, at: new Date(at) };
}

/** Undefined where it was erased between the read and the answer. */
function opened<Value>(stored: Stored, reading: Reading<Value> | undefined): ReadVersion<Value> | undefined {
  if (stored.value == null) return undefined;
  const value: unknown = JSON.parse(stored.value);
  if (reading && contractName(stored.contract ?? '') !== reading.contract.name) {
    const fault = `${stored.id} was written under ${stored.contract ?? 'no contract'}, and not under ${reading.contract.name}.`;
    throw new SpineError('CONTRACT_VIOLATION', fault);
  }
  return { ...factsOf(stored), value: reading ? reading.parse(value) : (value as Value) };
}
