import { Graph, layout, type Point } from '@dagrejs/dagre';

export const NODE = { width: 144, height: 46 };
const LABEL = { width: 108, height: 30, labelpos: 'c' };
/** How far the edge from a node to itself stands out. */
const LOOP = 26;
const MARGIN = 14;

type Direction = 'LR' | 'TB';

export interface Link {
  from: string;
  to: string;
  isLabelled: boolean;
}

/** Points are centres, from its own top left corner. */
export interface Layout {
  width: number;
  height: number;
  nodes: Map<string, Point>;
  /** In the order of the links. */
  edges: { path: string; label: Point }[];
}

/** `along` runs with the flow. A loop and its label take room `across` it. */
const AXES = {
  LR: { along: 'x', across: 'y', length: NODE.width, breadth: NODE.height, label: LABEL.height },
  TB: { along: 'y', across: 'x', length: NODE.height, breadth: NODE.width, label: LABEL.width },
} as const;

type Axes = (typeof AXES)[Direction];

/** From left to right or, where that is wider than `maxWidth`, perhaps from top to bottom. */
export function layOut(nodes: readonly string[], edges: readonly Link[], maxWidth: number): Layout {
  const across = layOutToward('LR', nodes, edges);
  if (across.width <= maxWidth) return across;
  const down = layOutToward('TB', nodes, edges);
  return down.width <= maxWidth || down.width < across.width / 2 ? down : across;
}

function layOutToward(direction: Direction, nodes: readonly string[], edges: readonly Link[]): Layout {
  const axes = AXES[direction];
  const graph = new Graph().setGraph({
    rankdir: direction,
    nodesep: 18,
    edgesep: 12,
    ranksep: 38,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  // By number, since the library keeps nodes in plain objects, and an agent may be named "constructor".
  const numberOf = new Map(nodes.map((id, place) => [id, String(place)]));
  const links = edges.map(({ from, to, isLabelled }) => ({
    v: numberOf.get(from) ?? '',
    w: numberOf.get(to) ?? '',
    isLabelled,
  }));
  // The library draws a loop askew, so it is only asked to leave room for one.
  const withLoop = { ...NODE, [direction === 'LR' ? 'height' : 'width']: axes.breadth + 2 * (LOOP + axes.label) };
  const looped = new Set(links.flatMap(({ v, w }) => (v === w ? v : [])));
  for (const number of numberOf.values()) graph.setNode(number, { ...(looped.has(number) ? withLoop : NODE) });
  for (const { v, w, isLabelled } of links) if (v !== w) graph.setEdge(v, w, isLabelled ? { ...LABEL } : {});
  layout(graph);

  const centreOf = (number: string): Point => graph.node(number) as Point;
  const { width = 0, height = 0 } = graph.graph() as Partial<Layout>;
  // The library's bounds leave out the bends of edges.
  const bends = graph.edges().flatMap((edge) => (graph.edge(edge) as { points: Point[] }).points);
  return {
    width: bends.reduce((most, { x }) => Math.max(most, x + MARGIN), width),
    height: bends.reduce((most, { y }) => Math.max(most, y + MARGIN), height),
    nodes: new Map([...numberOf].map(([id, number]) => [id, centreOf(number)])),
    edges: links.map(({ v, w }) => {
      if (v === w) return loopAt(centreOf(v), axes);
      const { points, x = 0, y = 0 } = graph.edge(v, w) as Partial<Point> & { points: Point[] };
      const between = points.slice(1, -1);
      const [from, to] = [portOf(centreOf(v), between[0], axes), portOf(centreOf(w), between.at(-1), axes)];
      return { path: curveThrough([from, ...between, to], axes), label: { x, y } };
    }),
  };
}

function moved(point: Point, axes: Axes, along: number, across: number): Point {
  return { x: 0, y: 0, [axes.along]: point[axes.along] + along, [axes.across]: point[axes.across] + across };
}

/** On the side of a node that faces `toward`, and shifted that way, so that a request and its reply stay apart. */
function portOf(centre: Point, toward: Point = centre, axes: Axes): Point {
  const most = axes.breadth / 2 - 8;
  const shift = Math.max(Math.min((toward[axes.across] - centre[axes.across]) / 3, most), -most);
  return moved(centre, axes, (Math.sign(toward[axes.along] - centre[axes.along]) * axes.length) / 2, shift);
}

/** It passes each point in the direction of the flow. */
function curveThrough(points: readonly Point[], axes: Axes): string {
  return points
    .map((point, place) => {
      const last = points[place - 1];
      if (!last) return `M${listed(point)}`;
      const half = (point[axes.along] - last[axes.along]) / 2;
      return `C${listed(moved(last, axes, half, 0), moved(point, axes, -half, 0), point)}`;
    })
    .join('');
}

function loopAt(centre: Point, axes: Axes): Layout['edges'][number] {
  const at = (along: number, out: number): Point => moved(centre, axes, along, axes.breadth / 2 + out);
  return {
    path: `M${listed(at(-12, 0))}C${listed(at(-20, LOOP * 1.2), at(20, LOOP * 1.2), at(12, 0))}`,
    label: at(0, LOOP + axes.label / 2),
  };
}

function listed(...points: Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(' ');
}
