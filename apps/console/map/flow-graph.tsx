import type { ReactNode } from 'react';
import { duration, number } from '../ui/format.js';
import { Graph } from '../ui/graph.js';
import type { GraphEdge, GraphNode } from '../ui/island.js';
import { AGEING_MS, type Flow, NOBODY } from './seams.js';

interface Props {
  nodes: readonly GraphNode[];
  flows: readonly Flow[];
  selected: string | undefined;
  centre: string | undefined;
  /** False until the traffic is known. Until then, no seam is called unused. */
  isCounted: boolean;
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

export function FlowGraph({ nodes, flows, selected, centre, isCounted }: Props): ReactNode {
  const edges = flows.map((flow) => (isCounted ? edgeOf(flow) : { from: flow.from, to: flow.to, label: '' }));
  return (
    <Graph label="Map" nodes={nodes} edges={edges} selected={selected} centre={centre}>
      <li>
        <i className="line" /> sent · mean wait
      </li>
      <li>
        <i className="line" data-line="dashed" /> declared, unused
      </li>
      <li>
        <i className="line" data-line="dotted" /> used, no longer declared
      </li>
      <li>
        <i className="line" data-tone="warn" /> ageing backlog
      </li>
      <li>
        <i className="line" data-tone="bad" /> dead letters
      </li>
    </Graph>
  );
}

function edgeOf({
  from,
  to,
  isDeclared,
  messages,
  deadLetters,
  retried,
  meanWaitMs,
  waiting,
  oldestWaitMs,
}: Flow): GraphEdge {
  const isUnused = messages + waiting + deadLetters === 0;
  const passed = isUnused
    ? 'unused'
    : [`${COMPACT.format(messages)} sent`, ...(meanWaitMs === null ? [] : [duration(meanWaitMs)])].join(' · ');
  // There is room for the worst one. The table has them all.
  const troubles = Object.entries({ dead: deadLetters, waiting, retried }).filter(([, count]) => count > 0);
  return {
    from,
    to,
    label: (
      <>
        {passed}
        {troubles.slice(0, 1).map(([name, count]) => (
          <b key={name}>
            {number(count)} {name}
          </b>
        ))}
      </>
    ),
    tone: deadLetters > 0 ? 'bad' : oldestWaitMs >= AGEING_MS ? 'warn' : undefined,
    line: isUnused ? 'dashed' : isDeclared || to === NOBODY ? undefined : 'dotted',
    width: 1.25 + Math.min(Math.log10(messages + 1) / 1.5, 3),
  };
}
