// What rests on something, as `spine affected` and `spine retract` both show it.
import { parseSourceId } from '#protocol';
import type { Client, Standing } from '#sdk';
import { tableSection } from '../../run-record.js';
import { count, inWords } from '../../wording.js';

export const DEFAULT_LIMIT = 1000;

const DELIVERIES = 'id contract deliveries { reader state holds }';
const AFFECTED = `query ($id: ID!, $limit: Int!, $isMessage: Boolean!) {
  source: message(id: $id) @include(if: $isMessage) { ${DELIVERIES} }
  affected(id: $id, limit: $limit) {
    messages { ${DELIVERIES} standing }
    records { id name version writer standing }
    effects { key messageId agent state name }
    hidden truncated
  }
}`;

interface Delivered {
  id: string;
  contract: string;
  deliveries: { reader: string | null; state: string; holds: string[] }[];
}

interface Affected {
  messages: (Delivered & { standing: Standing })[];
  records: { id: string; name: string | null; version: number; writer: string; standing: Standing }[];
  effects: { key: string; messageId: string; agent: string; state: string; name: string | null }[];
  hidden: number;
  truncated: boolean;
}

export interface Reach extends Affected {
  /** The open deliveries that a retraction holds, the source's own included. */
  held: { messageId: string; contract: string; reader: string | null }[];
}

export async function readReach(client: Client, id: string, limit: number): Promise<Reach> {
  const { source, affected } = await client.request<{ source?: Delivered | null; affected: Affected }>(AFFECTED, {
    id,
    limit,
    isMessage: !parseSourceId(id),
  });
  const held = [...(source ? [source] : []), ...affected.messages].flatMap(({ id: messageId, contract, deliveries }) =>
    deliveries
      .filter(({ state, holds }) => holds.includes('suspect') && state !== 'ACKED' && state !== 'CANCELLED')
      .map(({ reader }) => ({ messageId, contract, reader })),
  );
  return { ...affected, held };
}

export function describeReach({ messages, records, held, effects, hidden, truncated }: Reach): string[] {
  const seen = `${count(messages.length, 'message')} and ${count(records.length, 'version of a record', 'versions of records')}`;
  return [
    `It reaches ${seen}${hidden > 0 ? `, and ${hidden} more that this key may not see` : ''}.`,
    ...(truncated ? ['Those are only the nearest. For more, use spine affected with a higher --limit.'] : []),
    ...tableSection('Messages', messages, {
      message: ({ id }) => id,
      contract: ({ contract }) => contract,
      standing: ({ standing }) => inWords(standing),
    }),
    ...tableSection('Records', records, {
      id: ({ id }) => id,
      version: ({ version }) => version,
      writer: ({ writer }) => writer,
      standing: ({ standing }) => inWords(standing),
      name: ({ name }) => name,
    }),
    ...tableSection('Held', held, {
      message: ({ messageId }) => messageId,
      contract: ({ contract }) => contract,
      reader: ({ reader }) => reader,
    }),
    ...tableSection('Effects already begun or done', effects, {
      key: ({ key }) => key,
      message: ({ messageId }) => messageId,
      agent: ({ agent }) => agent,
      state: ({ state }) => inWords(state),
      name: ({ name }) => name,
    }),
    ...(held.length > 0 ? ['', 'For what is held, use spine clear or spine cancel.'] : []),
  ];
}
