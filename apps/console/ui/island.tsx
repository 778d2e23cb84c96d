import { type ReactNode, useId, useLayoutEffect, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { layOut, NODE } from './layout.js';
import type { Edge } from './topology.js';
import type { Tone } from './values.js';

export interface GraphNode {
  id: string;
  title: string;
  caption: string;
  /** Without it, it is not a link. */
  href?: string | undefined;
  tone?: Tone | undefined;
  /** Drawn with a dashed border: it is not of the graph's usual kind. */
  isOther?: boolean;
}

export interface GraphEdge extends Edge {
  /** Two short lines at most. */
  label?: ReactNode;
  tone?: Tone | undefined;
  line?: 'dashed' | 'dotted' | undefined;
  width?: number;
}

interface Props {
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** The room that it has. */
  width: number;
  zoom: number;
  selected: string | undefined;
  centre: string | undefined;
}

/** Below this the text is too small to read, so a larger graph scrolls. */
const LEAST_FITTED_SCALE = 0.8;
const TONES = [undefined, 'warn', 'bad'] as const;

/** One connected part of a graph. It scrolls its parent so that `centre` is in the middle. */
export function Island({ nodes, edges, width, zoom, selected, centre }: Props): ReactNode {
  // Figures change with each refresh. Only a new shape moves anything.
  const shape = JSON.stringify([
    nodes.map(({ id }) => id),
    edges.map(({ from, to, label }) => ({ from, to, isLabelled: label !== undefined })),
    width / LEAST_FITTED_SCALE,
  ] satisfies Parameters<typeof layOut>);
  const layout = useMemo(() => layOut(...(JSON.parse(shape) as Parameters<typeof layOut>)), [shape]);
  const scale = Math.min(1, Math.max(LEAST_FITTED_SCALE, width / layout.width)) * zoom;
  const arrow = useId();

  const extent = useRef<HTMLDivElement>(null);
  const { x, y } = layout.nodes.get(centre ?? '') ?? {};
  useLayoutEffect(() => {
    const [own, box] = [extent.current, extent.current?.parentElement];
    if (!own || !box || x === undefined || y === undefined) return;
    box.scrollTo(own.offsetLeft + x * scale - box.clientWidth / 2, own.offsetTop + y * scale - box.clientHeight / 2);
  }, [x, y, scale]);

  return (
    <div className="extent" ref={extent} style={{ width: layout.width * scale, height: layout.height * scale }}>
      <div className="canvas" style={{ width: layout.width, height: layout.height, scale }}>
        <svg width={layout.width} height={layout.height} aria-hidden>
          {TONES.map((tone) => (
            <Arrowhead key={tone ?? ''} id={arrow + (tone ?? '')} tone={tone} />
          ))}
          {edges.map(({ tone, line, width: strokeWidth = 1.5 }, place) => (
            <path
              key={place}
              className="edge"
              d={layout.edges[place]?.path}
              data-tone={tone}
              data-line={line}
              strokeWidth={strokeWidth}
              markerEnd={`url(#${arrow}${tone ?? ''})`}
            />
          ))}
        </svg>
        {edges.map(({ label, tone }, place) => {
          const at = layout.edges[place]?.label;
          return (
            label && (
              <span key={place} className="label" data-tone={tone} style={{ left: at?.x, top: at?.y }} aria-hidden>
                {label}
              </span>
            )
          );
        })}
        {nodes.map((node) => (
          <Node key={node.id} node={node} at={layout.nodes.get(node.id)} isSelected={node.id === selected} />
        ))}
      </div>
    </div>
  );
}

function Arrowhead({ id, tone }: { id: string; tone: Tone | undefined }): ReactNode {
  return (
    <marker
      id={id}
      data-tone={tone}
      refX={8}
      refY={4}
      markerWidth={8}
      markerHeight={8}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0,0L8,4L0,8z" />
    </marker>
  );
}

function Node({
  node,
  at,
  isSelected,
}: {
  node: GraphNode;
  at: { x: number; y: number } | undefined;
  isSelected: boolean;
}): ReactNode {
  const { title, caption, href, tone, isOther } = node;
  const props = {
    className: isOther ? 'node other' : 'node',
    title: `${title}\n${caption}`,
    style: { left: at?.x, top: at?.y, ...NODE },
    'data-tone': tone,
    'aria-current': isSelected || undefined,
  };
  const content = (
    <>
      <strong>{title}</strong> <span>{caption}</span>
    </>
  );
  return href === undefined ? (
    <div {...props}>{content}</div>
  ) : (
    <Link href={href} {...props}>
      {content}
    </Link>
  );
}
