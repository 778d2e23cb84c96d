import { LRUCache } from 'lru-cache';
import type { Delegate } from '#gateway';
import { type ContractSchema, type EmbeddedSchema, toEmbeddedSchema } from '#gen';
import { contractName, contractRef, LIMITS, selects, sha256 } from '#protocol';

const AGENT = `query ($name: String!) { agent(name: $name) { sends reads { contract } } }`;
/** With the alias, so that a page of contracts stays within the limits on a document. */
const CONTRACTS_PER_QUERY = LIMITS.queryAliases.max / 2;
const MAX_LABEL_LENGTH = 59;

export interface Contract extends ContractSchema {
  ref: string;
  /** Tells it from the caller's other contracts, in the characters that every model's API takes in a name. */
  label: string;
  /** The version that answers it, which makes its messages tasks. */
  reply: string | null;
}

/** What an agent has declared, as far as its token's scope goes. */
export interface Declarations {
  sends: Contract[];
  reads: Contract[];
  /** The replies to the tasks among `reads`. */
  replies: Contract[];
}

/** Undefined for an operator. */
export async function readDeclarations(delegate: Delegate): Promise<Declarations | undefined> {
  const { name, scopes } = delegate.caller;
  type Found = { agent: { sends: string[]; reads: { contract: string }[] } | null };
  const { agent } = await delegate.request<Found>(AGENT, { name });
  if (!agent) return undefined;
  const inScope = (action: string, refs: readonly string[]): string[] =>
    refs.filter((ref) => scopes?.some((scope) => selects(scope, `${action}:${ref}`)) ?? true);

  const read = agent.reads.map(({ contract }) => contract);
  const sends = await readContracts(delegate, inScope('send', agent.sends));
  const reads = await readContracts(delegate, inScope('read', read));
  const replies = await readContracts(delegate, [...new Set(reads.flatMap(({ reply }) => reply ?? []))]);
  return { sends, reads, replies };
}

/** Those that are in use. */
export async function readContracts(delegate: Delegate, refs: readonly string[]): Promise<Contract[]> {
  type Found = ContractSchema & { reply: string | null; retired: boolean };
  const found: (Found | null)[] = [];
  for (let at = 0; at < refs.length; at += CONTRACTS_PER_QUERY) {
    const fields = refs.slice(at, at + CONTRACTS_PER_QUERY).map((ref, index) => {
      const args = `name: ${JSON.stringify(contractName(ref))}, version: ${Number(ref.split('@')[1])}`;
      return `c${index}: contract(${args}) { name version schema reply retired }`;
    });
    found.push(...Object.values(await delegate.request<Record<string, Found | null>>(`{ ${fields.join(' ')} }`)));
  }
  return found.flatMap((contract) => {
    if (!contract || contract.retired) return [];
    const ref = contractRef(contract);
    return { ...contract, ref, label: labelOf(ref, refs) };
  });
}

/** `claims.raw@1` is `claims_raw_v1`. A hash ends one that is too long, or that another would share. */
function labelOf(ref: string, among: readonly string[]): string {
  const plain = (each: string): string => each.replace('@', '_v').replaceAll(/[.-]/g, '_');
  const label = plain(ref);
  if (label.length <= MAX_LABEL_LENGTH && among.every((other) => other === ref || plain(other) !== label)) return label;
  const hash = Buffer.from(sha256(ref), 'base64url').toString('hex', 0, 4);
  return `${label.slice(0, MAX_LABEL_LENGTH - hash.length - 1)}_${hash}`;
}

const embedded = new LRUCache<string, EmbeddedSchema>({ max: 1000 });

/** A payload's schema, for a place inside that of a tool. `role` keeps its definitions from those of another list. */
export function schemaOf(contract: Contract, role: 'payload' | 'reply'): EmbeddedSchema {
  const prefix = `${role}_${contract.label}`;
  const key = sha256(`${prefix} ${JSON.stringify(contract.schema)}`);
  const schema = embedded.get(key) ?? toEmbeddedSchema(contract, prefix);
  embedded.set(key, schema);
  return schema;
}
