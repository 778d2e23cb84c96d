// Where `spine gen` finds its contracts: in a hub, or in manifests.
import { isDeepStrictEqual } from 'node:util';
import type { ContractSchema } from '#gen';
import { contractName, contractRef, type Manifest, SpineError } from '#protocol';
import type { Client } from '#sdk';

interface Version extends ContractSchema {
  readonly retired: boolean;
  readonly reply?: string | null | undefined;
}

interface Agent {
  sends: readonly string[];
  reads: readonly { contract: string }[];
}

export interface ContractSource {
  /** As the end of a sentence. */
  readonly where: string;
  version(ref: string): Promise<Version | undefined>;
  /** Those of one contract, or without a name, of all. */
  versions(name?: string): Promise<Version[]>;
  agent(name: string): Promise<Agent | undefined>;
}

/** Those that are named, and those of the agent with the replies to its tasks. A retired version is chosen only by its number. */
export async function chooseContracts(
  source: ContractSource,
  selectors: readonly string[],
  agentName: string | undefined,
): Promise<ContractSchema[]> {
  const missing = (what: string): SpineError => new SpineError('NOT_FOUND', `There is no ${what} ${source.where}.`);
  const live = async (name?: string): Promise<Version[]> => (await source.versions(name)).filter((v) => !v.retired);
  const exact = async (ref: string): Promise<Version> => {
    const version = await source.version(ref);
    if (!version) throw missing(`contract ${ref}`);
    return version;
  };

  const chosen = selectors.length === 0 && agentName === undefined ? await live() : [];
  for (const selector of selectors) {
    const found = selector.includes('@') ? [await exact(selector)] : await live(selector);
    if (found.length === 0) throw missing(`active version of ${selector}`);
    chosen.push(...found);
  }
  if (agentName !== undefined) {
    const agent = await source.agent(agentName);
    if (!agent) throw missing(`agent ${agentName}`);
    const used = await Promise.all([...agent.sends, ...agent.reads.map(({ contract }) => contract)].map(exact));
    const active = used.filter(({ retired }) => !retired);
    // An agent declares neither the reply that it gives nor the one that it gets.
    chosen.push(...active, ...(await Promise.all(active.flatMap(({ reply }) => (reply ? [exact(reply)] : [])))));
  }
  if (chosen.length === 0) throw missing(agentName ? `active contract of ${agentName}` : 'active contract');
  return [...new Map(chosen.map((version) => [contractRef(version), version])).values()];
}

export function manifestSource({ contracts, agents }: Manifest): ContractSource {
  const retired = new Set(contracts.filter((entry) => entry.retired).map(contractRef));
  const known = new Map<string, Version>();
  for (const { name, version, schema, reply } of contracts) {
    const ref = contractRef({ name, version });
    if (schema === undefined) {
      if (retired.has(ref)) continue;
      throw new SpineError('MANIFEST_INVALID', `${ref} has no schema.`);
    }
    if (known.has(ref) && !isDeepStrictEqual(known.get(ref)?.schema, schema)) {
      throw new SpineError('MANIFEST_INVALID', `${ref} is declared twice, with different schemas.`);
    }
    known.set(ref, { name, version, schema, reply: reply ?? known.get(ref)?.reply, retired: retired.has(ref) });
  }
  return {
    where: 'in the manifests',
    version: async (ref) => known.get(ref),
    versions: async (name) => named([...known.values()], name),
    agent: async (name) => agents.find((agent) => agent.name === name),
  };
}

const MEMBERS = '{ name version retired reply schema }';
const ALL = `{ contracts ${MEMBERS} }`;
const ONE = `query ($name: String!, $version: Int!) { contract(name: $name, version: $version) ${MEMBERS} }`;
const AGENT = 'query ($name: String!) { agent(name: $name) { sends reads { contract } } }';
const LONGEST_GAP = 10;

export function hubSource(client: Client): ContractSource {
  const lookUp = async (name: string, version: number): Promise<Version | undefined> =>
    (await client.request<{ contract: Version | null }>(ONE, { name, version })).contract ?? undefined;

  /** An agent may look any version up, but may not list them. */
  const countUp = async (name: string): Promise<Version[]> => {
    const found: Version[] = [];
    for (let number = 1; number <= (found.at(-1)?.version ?? 0) + LONGEST_GAP; number++) {
      const version = await lookUp(name, number);
      if (version) found.push(version);
    }
    return found;
  };

  let listing: Promise<{ contracts: Version[] }> | undefined;
  return {
    where: 'in the registry',
    version: (ref) => lookUp(contractName(ref), Number(ref.slice(ref.indexOf('@') + 1))),
    versions: async (name) => {
      try {
        return named((await (listing ??= client.request(ALL))).contracts, name);
      } catch (error) {
        if (!(error instanceof SpineError) || error.code !== 'FORBIDDEN') throw error;
        if (name !== undefined) return countUp(name);
        throw new SpineError('FORBIDDEN', 'This key may not list the contracts. Name them, or pass --agent.');
      }
    },
    agent: async (name) => (await client.request<{ agent: Agent | null }>(AGENT, { name })).agent ?? undefined,
  };
}

function named(versions: Version[], name: string | undefined): Version[] {
  return name === undefined ? versions : versions.filter((version) => version.name === name);
}
