import type { RecordKind } from '#protocol';
import type { Client, Standing } from '#sdk';
import type { Circle } from '../../circle.js';
import { pages } from '../../pages.js';
import { table } from '../../table.js';
import { inWords } from '../../wording.js';

export const VERSION_FIELDS = `id position name version kind state standing purpose supersedes erased bytes contract owner
  writer at sources marks confidence expiresAt readers { agents teams } writers { agents teams } confirmations confirmedBy`;

export interface Version {
  id: string;
  position: string;
  name: string | null;
  version: number;
  kind: RecordKind;
  state: string;
  standing: Standing;
  purpose: string | null;
  supersedes: string | null;
  erased: boolean;
  bytes: number;
  contract: string | null;
  owner: string;
  writer: string;
  at: string;
  sources: string[];
  marks: string[];
  confidence: number | null;
  expiresAt: string | null;
  readers: Circle | null;
  writers: Circle | null;
  confirmations: number | null;
  confirmedBy: string[];
}

/** Pages through a query that takes `$first` and `$after`, and whose list has the alias `versions`. */
export async function readVersions(client: Client, query: string, filter: object, limit?: number): Promise<Version[]> {
  const read = async (first: number, last: Version | undefined): Promise<Version[]> =>
    (await client.request<{ versions: Version[] }>(query, { ...filter, first, after: last?.position })).versions;
  const found: Version[] = [];
  for await (const page of pages(read, limit)) found.push(...page);
  return found;
}

export function versionTable(versions: readonly Version[]): string[] {
  return table(versions, {
    id: ({ id }) => id,
    version: ({ version }) => version,
    kind: ({ kind }) => inWords(kind),
    state: ({ state }) => inWords(state),
    standing: ({ standing }) => inWords(standing),
    writer: ({ writer }) => writer,
    written: ({ at }) => at,
    name: nameOf,
  });
}

export function nameOf({ name, erased }: Version): string {
  return name ?? (erased ? '(erased)' : '(not for this key to read)');
}

export function describeConfirmations({ confirmations, confirmedBy }: Version): string | null {
  if (confirmations === null) return null;
  return `${confirmedBy.join(', ') || 'nobody'} (it takes a person, or ${confirmations} of its other writers)`;
}
