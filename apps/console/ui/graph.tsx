// A graph as links in a box that scrolls, so that the keyboard, touch and a screen reader need nothing special.
import { ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Link } from 'wouter';
import { layOut, NODE, type Shape } from './layout.js';
import { Scroller } from './scroller.js';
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

export interface GraphEdge {
  from: string;
  to: string;
  /** Two short lines at most. */
  label?: ReactNode;
  tone?: Tone | undefined;
  line?: 'dashed' | 'dotted' | undefined;
  width?: number;
}

interface Props {
  label: string;
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  selected?: string | undefined;
  /** Kept in view. By default, the selected one. */
  centre?: string | undefined;
  /** The entries of a legend. */
  children?: ReactNode;
}

/** Below this the text is too small to read, so a larger graph scrolls. */
const LEAST_FITTED_SCALE = 0.8;
const SCROLL_BAR_PX = 18;
const ZOOM_STEP = 1.3;
const TONES = [undefined, 'warn', 'bad'] as const;

export function Graph({ label, nodes, edges, selected, centre = selected, children }: Props): ReactNode {
  // Figures change with each refresh. Only a new shape moves anything.
  const shape = JSON.stringify({
    nodes: nodes.map(({ id }) => id),
    edges: edges.map(({ from, to, label: text }) => [from, to, text !== undefined]),
  } satisfies Shape);
  const box = useRef<HTMLDivElement>(null);
  const [boxWidth, setBoxWidth] = useState(Infinity);
  const across = useMemo(() => layOut(JSON.parse(shape) as Shape, 'LR'), [shape]);
  const fits = across.width * LEAST_FITTED_SCALE <= boxWidth;
  const down = useMemo(() => (fits ? undefined : layOut(JSON.parse(shape) as Shape, 'TB')), [shape, fits]);
  const layout = down && down.width < across.width ? down : across;
  const [zoom, setZoom] = useState(0);
  const scale = Math.min(1, Math.max(LEAST_FITTED_SCALE, boxWidth / layout.width)) * ZOOM_STEP ** zoom;
  const { x, y } = layout.nodes[nodes.findIndex(({ id }) => id === centre)] ?? { x: 0, y: 0 };
  const arrow = useId();

  useLayoutEffect(() => {
    // With its scroll bar, which comes and goes with the layout.
    const measure = (): void => setBoxWidth((box.current?.offsetWidth ?? Infinity) - SCROLL_BAR_PX);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    box.current?.scrollTo(x * scale - box.current.clientWidth / 2, y * scale - box.current.clientHeight / 2);
  }, [x, y, scale]);

  return (
    <div className="graph">
      <Scroller label={label} className="viewport" ref={box}>
        <div className="extent" style={{ width: layout.width * scale, height: layout.height * scale }}>
          <div className="canvas" style={{ width: layout.width, height: layout.height, scale }}>
            <svg width={layout.width} height={layout.height} aria-hidden>
              {TONES.map((tone) => (
                <marker
                  key={tone ?? ''}
                  id={arrow + (tone ?? '')}
                  data-tone={tone}
                  viewBox="0 0 10 10"
                  refX={9}
                  refY={5}
                  markerWidth={9}
                  markerHeight={9}
                  markerUnits="userSpaceOnUse"
                  orient="auto"
                >
                  <path d="M0,0L10,5L0,10z" />
                </marker>
              ))}
              {edges.map(({ tone, line, width = 1.5 }, place) => (
                <path
                  key={place}
                  className="edge"
                  d={layout.edges[place]?.path}
                  data-tone={tone}
                  data-line={line}
                  strokeWidth={width}
                  markerEnd={`url(#${arrow}${tone ?? ''})`}
                />
              ))}
            </svg>
            {edges.map(({ label: text, tone }, place) => {
              const at = layout.edges[place]?.label;
              return (
                text && (
                  <span key={place} className="label" data-tone={tone} style={{ left: at?.x, top: at?.y }} aria-hidden>
                    {text}
                  </span>
                )
              );
            })}
            {nodes.map((node, place) => (
              <Node
                key={node.id}
                {...node}
                x={layout.nodes[place]?.x}
                y={layout.nodes[place]?.y}
                isSelected={node.id === selected}
              />
            ))}
          </div>
        </div>
      </Scroller>
      <div className="below">
        {children && (
          <ul className="legend" aria-label="Legend">
            {children}
          </ul>
        )}
        <button className="icon" aria-label="Zoom out" onClick={() => setZoom(Math.max(zoom - 1, -6))}>
          <ZoomOut size={16} />
        </button>
        <button className="icon" aria-label="Zoom in" onClick={() => setZoom(Math.min(zoom + 1, 3))}>
          <ZoomIn size={16} />
        </button>
      </div>
    </div>
  );
}

function Node({
  title,
  caption,
  href,
  tone,
  isOther,
  isSelected,
  x,
  y,
}: GraphNode & { isSelected: boolean; x?: number; y?: number }): ReactNode {
  const props = {
    className: isOther ? 'node other' : 'node',
    title: `${title}\n${caption}`,
    style: { left: x, top: y, ...NODE },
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
