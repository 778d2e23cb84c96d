// The receiver's side of a reference.
import { SpineError } from '#protocol';
import type { Attempt } from './attempt.js';
import type { Reading } from './contract.js';
import { readRecord, type ReadVersion, reportRead } from './records.js';

export async function resolve<Value>(
  { connection, lease }: Attempt,
  reference: string,
  contract: Reading<Value> | undefined,
): Promise<ReadVersion<Value>> {
  const version = await readRecord(connection, { reference, lease: lease.id }, contract);
  if (version) return version;
  throw new SpineError('NOT_FOUND', `The record of the reference ${JSON.stringify(reference)} has been erased.`);
}

/** The hub compares the digests, and logs the read only if they agree. */
export async function fetchOutside<Content extends string | Uint8Array>(
  { connection, lease, message }: Attempt,
  reference: string,
  load: (uri: string) => Content | Promise<Content>,
): Promise<Content> {
  const target = message.references[reference];
  if (!target || !('uri' in target))
    throw new SpineError('NOT_FOUND', `${message.id} has no reference ${JSON.stringify(reference)} to a URI.`);
  const content = await load(target.uri);
  await reportRead(connection, { uri: target.uri, content, reference, lease: lease.id });
  return content;
}
