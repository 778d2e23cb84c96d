import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { LIMITS, quote, type RecordKind } from '#protocol';
import type { Agent, Client, Contract } from '#sdk';
import type { Duplicates } from './duplicates.js';
import type { Relay } from './relay.js';

const VERSIONS = `query ($name: String!) {
  recordVersions(name: $name, first: ${LIMITS.pageSize.max}) { id version state kind writer contract confidence }
}`;
const CONFIRM = 'mutation ($id: ID!) { confirmProposal(id: $id, reason: "Injected by a test") { id } }';

interface Version {
  id: string;
  version: number;
  state: string;
  kind: RecordKind;
  writer: string;
  contract: string | null;
  confidence: number | null;
}

interface Parts {
  admin: Client;
  /** Those that were added, by name. */
  agents: ReadonlyMap<string, Agent>;
  relay: Relay;
  duplicates: Duplicates;
}

/** What a test can make go wrong. */
export class Faults {
  constructor(private readonly parts: Parts) {}

  /** No added agent can reach the hub until `during` has ended. `hub.admin` still can. */
  outage<T>(during: () => T | Promise<T>): Promise<T> {
    return this.parts.relay.cut(during);
  }

  /** Each reader of the next message of this contract to be acked handles it twice. Only the second ack commits. */
  duplicate(contract: Contract): void {
    this.parts.duplicates.arm(contract.ref);
  }

  /** Makes `value` the record's current version, as its last writer, and resolves with the id to retract it by. */
  async poisonedRecord(name: string, value: unknown): Promise<string> {
    const { admin, agents } = this.parts;
    const { recordVersions } = await admin.request<{ recordVersions: Version[] }>(VERSIONS, { name });
    const last = recordVersions.find(({ state }) => state === 'CURRENT' || state === 'EXPIRED');
    if (!last) throw new Error(`There is no record ${quote(name)} to poison. Have an agent write it first.`);
    const writer = agents.get(last.writer);
    if (!writer) throw new Error(`${quote(name)} was last written by ${last.writer}, which was not added to this hub.`);

    const { version, kind, contract, confidence } = last;
    const { id, state } = await writer.records.write(name, value, {
      expect: version,
      kind,
      contract: contract ?? undefined,
      confidence: confidence ?? undefined,
      // Memory must have a source.
      sources: kind === 'ARTIFACT' ? [] : [last.id],
    });
    if (state === 'PROPOSED') await admin.request(CONFIRM, { id });
    return id;
  }

  /** Publishes payloads that disagree, in order and under one business key, and resolves with their ids. */
  async contradiction<Schema extends z.ZodType>(
    sender: Agent,
    contract: Contract<Schema>,
    { key, payloads }: { key: string; payloads: readonly z.input<Schema>[] },
  ): Promise<string[]> {
    if (payloads.every((payload) => isDeepStrictEqual(payload, payloads[0])))
      throw new Error('A contradiction takes at least two `payloads` that differ.');
    const ids: string[] = [];
    for (const payload of payloads) ids.push((await sender.publish(contract, payload as never, { key })).id);
    return ids;
  }
}
