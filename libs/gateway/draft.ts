import { v7 as timeOrderedUuid } from 'uuid';
import { type Body, composeMessage, type Header, requireWithin, SpineError, type WireMessage } from '#protocol';

/** A message as a gateway's caller gives it: the members of a header and a body, which admission checks. */
export type Draft = Omit<Header, 'id' | 'digest' | 'replyTo'> & Body;

export function compose(sender: string, draft: Draft & Pick<Header, 'replyTo'>, uuid = timeOrderedUuid()): WireMessage {
  const { payload, key, objective, grant, references, parents, ...header } = draft;
  const body = { payload, key, objective, grant, references };
  requireWritable(body, 1);
  return composeMessage(
    { id: `${sender}:${uuid}`, ...header, parents: parents?.length ? [...new Set(parents)] : undefined },
    body,
  );
}

/** A parser reads 1e999 as Infinity, which would be written as null, and reads deeper than a writer can recurse. */
function requireWritable(value: unknown, depth: number): void {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new SpineError('MESSAGE_MALFORMED', 'The body has a number that is too large for a double.');
  }
  if (typeof value !== 'object' || value === null) return;
  requireWithin('depth', depth);
  for (const member of Object.values(value)) requireWritable(member, depth + 1);
}
