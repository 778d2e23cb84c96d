import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useReading } from '../api/use-hub.js';
import { LINEAGE, type Lineage, type LineageNode, nodesOf } from '../message/lineage.js';
import { urlOf, useUrl } from '../shell/url.js';
import { Choice } from '../ui/controls.js';
import { inWords, visible } from '../ui/format.js';
import { Graph } from '../ui/graph.js';
import type { GraphNode } from '../ui/island.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { withoutShortcuts } from '../ui/topology.js';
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

const ABOVE = graphql(
  `
    query Above($id: ID!, $limit: Int!) {
      lineage(id: $id, limit: $limit) {
        ...LineageNodes
      }
    }
  `,
  [LINEAGE],
);

/** Of a small run, how many of its last messages are traced back. */
const ENDS = 4;

interface Drawn {
  parts: Lineage[];
  isPart: boolean;
}

async function readParts(run: string, id: string, limit: number, signal: AbortSignal): Promise<Drawn> {
  const { whole, above, below } = await ask(AROUND, { run, id, limit }, signal);
  if (whole.truncated) return { parts: [above, below], isPart: true };
  // The way down from the first message misses what later ones drew in from elsewhere.
  const ends = whole.messages
    .filter((message) => !whole.edges.some(({ parent }) => parent === message.id))
    .slice(-ENDS);
  const origins = await Promise.all(ends.map((end) => ask(ABOVE, { id: end.id, limit }, signal)));
  const parts = [whole, above, below, ...origins.map(({ lineage }) => lineage)];
  return { parts, isPart: parts.some(({ truncated }) => truncated) };
}

/** The whole of a small run. Of a large one, what is nearest to the selected message. */
export function LineageGraph({ runId, messageId }: { runId: string; messageId: string }): ReactNode {
  const { reach: asked, source } = useUrl().params;
  const reach = REACHES.find((one) => one === asked);
  const limit = Number(reach ?? REACHES[0]);
  const read = (signal: AbortSignal): Promise<Drawn> => readParts(runId, messageId, limit, signal);
  const reading = useReading(['lineage', runId, messageId, limit], read, { keepsLast: true });
  const isPart = reading.data?.isPart;

  const describe = ({ id, isMessage, isInSight, agent, what, flags }: LineageNode): GraphNode => ({
    id,
    title: [agent, ...flags.slice(0, 1).map(inWords)].join(' · '),
    caption: visible(what),
    href:
      isInSight || id === messageId
        ? urlOf(`/runs/${id}`, { reach })
        : urlOf(`/runs/${messageId}`, { reach, source: id }),
    tone: toneOf(flags[0] ?? ''),
    isOther: !isMessage,
  });
  const choice = (isPart || reach) && (
    <Choice label="Nearest, each way" param="reach" usual={String(limit)} options={REACHES.map((one) => [one, one])} />
  );
  return (
    <Section title="Lineage" actions={choice}>
      <Loaded reading={reading}>
        {({ parts }) => {
          const nodes = nodesOf(...parts);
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
                nodes={nodes.map(describe)}
                edges={withoutShortcuts(
                  nodes.map(({ id }) => id),
                  [...edges.values()],
                )}
                selected={source ?? messageId}
              />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
