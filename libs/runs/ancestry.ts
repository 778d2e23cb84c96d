// The line of first parents from a message up to the start of its run. Only rare paths need it.
import { sql } from 'kysely';
import type { Need, Source, View } from '#log';
import { type Message, messageParents, messages, messageWithPosition } from '#messaging';

const links: Source<number, object> = {
  table: messageParents,
  select: (namespace, positions) => sql<object>`
    WITH RECURSIVE line(child, parent) AS (
      SELECT NULL::bigint, unnest(${positions}::bigint[])
      UNION
      SELECT line.parent, next FROM line, unnest(ARRAY(
        SELECT parent FROM message_parents WHERE namespace = ${namespace} AND child = line.parent AND first)) AS next
    )
    SELECT child, parent, true AS first FROM line WHERE child IS NOT NULL`,
};

export function ancestryOf({ position }: Message): Need {
  return { source: links, request: position };
}

/** The positions of the message and its first parents, newest first. */
export function lineOf(view: View, { position, run }: Message): number[] {
  const parents = new Map(view.rows(messageParents).flatMap((link) => (link.first ? [[link.child, link.parent]] : [])));
  const line = [position];
  for (let at = position; at !== run;) {
    const parent = parents.get(at);
    if (parent === undefined) {
      view.ensure({ source: links, request: at });
      throw new Error(`The message at position ${at} has no first parent. Run \`spine rebuild\`.`);
    }
    line.push((at = parent));
  }
  return line;
}

/** The senders of the message and of its nearest first parents, newest first. */
export function sendersAbove(view: View, message: Message, count: number): string[] {
  const line = lineOf(view, message).slice(0, count);
  view.ensure(...line.map((position) => messageWithPosition.need(position)));
  const senders = new Map(view.rows(messages).map(({ position, sender }) => [position, sender]));
  return line.flatMap((position) => senders.get(position) ?? []);
}
