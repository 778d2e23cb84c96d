import { randomUUID } from 'node:crypto';
import type { RunningHub } from '../harness/hub.js';
import type { RawClient } from '../protocol/raw-client.js';
import type { Draft, Members } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const [JOB, NOTE, FACT] = ['brief@1', 'finding@1', 'fact@1'];
export const DIGEST = `sha256:${'ab'.repeat(32)}`;

/** editor sends JOB to the researchers, who send NOTE to desk. `terms` are those of NOTE. */
export function libraryEntries(terms: Members = {}, factTerms: Members = {}) {
  const researcher = { team: 'research', reads: [JOB], sends: [NOTE, FACT] };
  return {
    contracts: [
      contract(JOB),
      contract(NOTE, terms),
      contract(FACT, {
        schema: { type: 'object', properties: { rate: { type: 'number' } } },
        requireReader: false,
        ...factTerms,
      }),
    ],
    agents: {
      editor: { team: 'news', sends: [JOB], delegates: ['*'] },
      ada: { ...researcher, delegates: ['*'] },
      ben: researcher,
      cat: researcher,
      desk: { team: 'news', reads: [NOTE] },
    },
    operators: {
      curator: { roles: ['approver'], teams: ['research'] },
      surveyor: { roles: ['architect'] },
    },
  };
}

export async function library(terms?: Members, factTerms?: Members, hub?: RunningHub) {
  const cast = await scene(libraryEntries(terms, factTerms), hub);
  /** A new job in one researcher's hands. */
  const job = async (reader: RawClient, more: Partial<Draft> = {}) => {
    await cast.editor.send({ contract: JOB, to: reader.name, ...more });
    return reader.take();
  };
  return { ...cast, job };
}

export function writeOf(name: string, value: unknown, more: Members = {}): Members {
  return { id: randomUUID(), name, expect: 0, purpose: 'For a test', value: JSON.stringify(value), ...more };
}

export function send(client: RawClient, input: Members, lease?: string, fields = 'id version state'): Promise<any> {
  const query = `mutation ($write: RecordWrite!, $lease: ID) { writeRecord(write: $write, lease: $lease) { ${fields} } }`;
  return client.ask(query, { write: input, lease });
}

export function write(client: RawClient, name: string, value: unknown, { lease, ...more }: Members = {}): Promise<any> {
  return send(client, writeOf(name, value, more), lease as string | undefined);
}

export function read(client: RawClient, args: Members, fields = 'id version value'): Promise<any> {
  return client.mutate('readRecord', args, `{ ${fields} }`);
}

export function share(
  client: RawClient,
  name: string,
  access: Members,
  reason = 'A change of duties.',
): Promise<boolean> {
  const query = `mutation ($name: String!, $readers: CircleInput, $writers: CircleInput, $reason: String!) {
    shareRecord(name: $name, readers: $readers, writers: $writers, reason: $reason)
  }`;
  return client.ask(query, { name, reason, ...access });
}

export const confirm = (client: RawClient, id: string, reason = 'Checked.') =>
  client.mutate('confirmProposal', { id, reason }, '{ state confirmedBy }');

export const versionOf = (client: RawClient, id: string, fields: string) =>
  client.ask(`{ recordVersion(id: "${id}") { ${fields} } }`);

export const inboxOf = (client: RawClient, kind: string, fields = 'subject') =>
  client.ask(`{ inbox(kinds: [${kind}]) { ${fields} } }`);

export async function edgesOf(client: RawClient, id: string): Promise<string[][]> {
  const { edges } = await client.ask(`{ lineage(id: "${id}") { edges { parent child } } }`);
  return edges.map(({ parent, child }: any) => [parent, child]);
}
