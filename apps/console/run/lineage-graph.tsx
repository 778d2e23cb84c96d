import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { LINEAGE, type LineageNode, nodesOf } from '../message/lineage.js';
import { urlOf, useUrl } from '../shell/url.js';
import { Choice } from '../ui/controls.js';
import { inWords, visible } from '../ui/format.js';
import { Graph, type GraphNode } from '../ui/graph.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { toneOf } from '../ui/values.js';

const REACHES = ['20', '50', '150'];

const AROUND = graphql(
  `
    query Around($run: ID!, $id: ID!, $limit: Int!) {
      whole: lineage(id: $run, direction: DOWN, limit: $limit) {
        ...LineageNodes
      }
      above: lineage(id: $id, direction: UP, limit: $limit) {
        ...LineageNodes
      }
      below: lineage(id: $id, direction: DOWN, limit: $limit) {
        ...LineageNodes
      }
    }
  `,
  [LINEAGE],
);

/** The whole of a small run. Of a large one, what is nearest to the selected message. */
export function LineageGraph({ runId, messageId }: { runId: string; messageId: string }): ReactNode {
  const { reach: asked, source } = useUrl().params;
  const reach = REACHES.find((one) => one === asked);
  const limit = Number(reach ?? REACHES[0]);
  const reading = useHub(AROUND, { run: runId, id: messageId, limit }, { keepsLast: true });
  const isPart = reading.data && Object.values(reading.data).some(({ truncated }) => truncated);

  const describe = ({ id, isMessage, agent, what, flags }: LineageNode): GraphNode => ({
    id,
    title: [agent, ...flags.slice(0, 1).map(inWords)].join(' · '),
    caption: visible(what),
    href: isMessage ? urlOf(`/runs/${id}`, { reach }) : urlOf(`/runs/${messageId}`, { reach, source: id }),
    tone: toneOf(flags[0] ?? ''),
    isOther: !isMessage,
  });
  const choice = (isPart || reach) && (
    <Choice label="Nearest, each way" param="reach" usual={String(limit)} options={REACHES.map((one) => [one, one])} />
  );
  return (
    <Section title="Lineage" actions={choice}>
      <Loaded reading={reading}>
        {({ whole, above, below }) => {
          const parts = whole.truncated ? [above, below] : [whole, above, below];
          const edges = new Map(
            parts
              .flatMap((part) => part.edges)
              .map(({ parent, child }) => [`${parent} ${child}`, { from: parent, to: child }]),
          );
          return (
            <>
              {isPart && (
                <p className="notice" data-tone="info">
                  This is the neighbourhood of the selected message. Select another to move there.
                </p>
              )}
              <Graph
                label="Lineage"
                nodes={nodesOf(...parts).map(describe)}
                edges={[...edges.keys()].sort().flatMap((key) => edges.get(key) ?? [])}
                selected={source ?? messageId}
              />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
