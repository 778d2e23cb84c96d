// A record can have any number of versions, so they are erased in chunks once the request is on the record.
import { sql } from 'kysely';
import type { Session } from '#database';
import type { Caller } from '#identity';
import type { EventLog } from '#log';
import { parseSourceId, SpineError } from '#protocol';
import { hashOfName, versions } from '#records';
import { eraseTexts } from './removal.js';
import { type ErasedText, recordRequest, requireMayEraseText } from './request.js';
import { ownerOf } from './texts.js';

export async function eraseRecord(
  log: EventLog,
  caller: Caller,
  nameOrId: string,
  reason: string,
): Promise<ErasedText> {
  const { namespace } = caller;
  const { owners, request } = await log.submit(caller, {
    plan: async (registry) => {
      requireMayEraseText(caller, registry);
      const found = await ownersOf(log.database, namespace, nameOrId);
      return { decide: (decision) => ({ owners: found, request: recordRequest(decision, 'RECORD', reason) }) };
    },
  });
  // Versions go last, so that after a crash the name still finds what is left.
  const found = await log.database.rows(sql<{ position: number }>`
    SELECT position FROM texts WHERE namespace = ${namespace} AND owner = ANY(${owners}::text[])
    ORDER BY name IS NOT NULL, position`);
  const positions = found.map(({ position }) => position);
  await eraseTexts(log, namespace, positions, request);
  return { request, positions: positions.sort((a, b) => a - b) };
}

/** Every record that has had the name. The id of any version finds one whose name is gone already. */
async function ownersOf(session: Session, namespace: string, nameOrId: string): Promise<string[]> {
  const named = await session.rows(sql<{ owner: string }>`
    SELECT DISTINCT owner FROM texts WHERE namespace = ${namespace} AND name = ${hashOfName(nameOrId, null)}`);
  if (named.length > 0) return named.map(({ owner }) => owner);
  const source = parseSourceId(nameOrId);
  const [version] = source?.kind === 'record' ? await session.rows(versions.select(namespace, [source])) : [];
  if (version) return [ownerOf('RECORD', version.record)];
  throw new SpineError('NOT_FOUND', 'No record has this name, and no version this id.');
}
