// Messages, versions of records and outside reads, as nodes of one graph.
import { graphql, type ResultOf } from '../api/graphql.js';

export const LINEAGE = graphql(`
  fragment LineageNodes on Lineage {
    messages {
      id
      position
      sender
      contract
      standing
      marks
      deliveries {
        state
      }
    }
    records {
      id
      position
      name
      version
      writer
      standing
      marks
    }
    outsideReads {
      id
      position
      reader
      uri
      standing
    }
    edges {
      parent
      child
    }
    truncated
  }
`);

export type Lineage = ResultOf<typeof LINEAGE>;

export interface LineageNode {
  id: string;
  position: number;
  isMessage: boolean;
  /** It shows a delivery, so the viewer sees more of it than its header. */
  isInSight: boolean;
  /** Who sent, wrote or read it. */
  agent: string;
  what: string;
  /** All that is amiss with it, the worst first, in the API's codes. */
  flags: string[];
}

export function kindOf(id: string): 'Message' | 'Record' | 'Outside read' {
  if (!/^(record|outside):\d+$/.test(id)) return 'Message';
  return id.startsWith('record:') ? 'Record' : 'Outside read';
}

/** Each once, oldest first. */
export function nodesOf(...lineages: readonly Lineage[]): LineageNode[] {
  const all = lineages.flatMap(({ messages, records, outsideReads }) => [
    ...messages.map((one) =>
      node(
        one,
        one.sender,
        one.contract,
        one.deliveries.map(({ state }) => state),
      ),
    ),
    ...records.map((one) => node(one, one.writer, `record ${one.name ?? one.id}, version ${one.version}`)),
    ...outsideReads.map((one) => node(one, one.reader, `outside read ${one.uri ?? ''}`)),
  ]);
  return [...new Map(all.map((one) => [one.id, one])).values()].sort((a, b) => a.position - b.position);
}

const AMISS = ['RETRACTED', 'DEAD', 'SUSPECT', 'HELD', 'CANCELLED'];

function node(
  { id, position, standing, marks = [] }: { id: string; position: string; standing: string; marks?: string[] },
  agent: string,
  what: string,
  states?: readonly string[],
): LineageNode {
  const flags = [...AMISS.filter((code) => code === standing || states?.includes(code)), ...marks];
  return {
    id,
    position: Number(position),
    isMessage: states !== undefined,
    isInSight: Boolean(states?.length),
    agent,
    what,
    flags,
  };
}
