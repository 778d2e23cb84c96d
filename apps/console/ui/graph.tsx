// A graph as links in a box that scrolls, so that the keyboard, touch and a screen reader need nothing special.
import { ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { type GraphEdge, type GraphNode, Island } from './island.js';
import { Scroller } from './scroller.js';
import { islandsOf } from './topology.js';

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

const SCROLL_BAR_PX = 18;
/** A change of width by less than this moves nothing. */
const WIDTH_STEP_PX = 20;
const ZOOM = { step: 1.3, least: -6, most: 3 };

/** Parts that no edge joins are laid out apart, since together they would be woven through each other. */
export function Graph({ label, nodes, edges, selected, centre = selected, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  const [zoom, setZoom] = useState(0);
  useLayoutEffect(() => {
    // With its scroll bar, which comes and goes with the layout.
    const measure = (): void =>
      setWidth(Math.floor(((box.current?.offsetWidth ?? 0) - SCROLL_BAR_PX) / WIDTH_STEP_PX) * WIDTH_STEP_PX);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const islands = islandsOf(
    nodes.map(({ id }) => id),
    edges,
  ).map((ids) => new Set(ids));
  return (
    <div className="graph">
      <Scroller label={label} className="viewport" ref={box}>
        {width !== undefined &&
          islands.map((ids) => (
            <Island
              key={[...ids][0]}
              nodes={nodes.filter(({ id }) => ids.has(id))}
              edges={edges.filter(({ from }) => ids.has(from))}
              {...{ width, selected, centre }}
              zoom={ZOOM.step ** zoom}
            />
          ))}
      </Scroller>
      <div className="below">
        {children && (
          <ul className="legend" aria-label="Legend">
            {children}
          </ul>
        )}
        <button className="icon" aria-label="Zoom out" onClick={() => setZoom(Math.max(zoom - 1, ZOOM.least))}>
          <ZoomOut size={16} />
        </button>
        <button className="icon" aria-label="Zoom in" onClick={() => setZoom(Math.min(zoom + 1, ZOOM.most))}>
          <ZoomIn size={16} />
        </button>
      </div>
    </div>
  );
}
