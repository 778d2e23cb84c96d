import type { Edge } from '../ui/topology.js';
import { NOBODY } from './seams.js';

export interface Part<E extends Edge> {
  nodes: string[];
  edges: E[];
}

/** The most that a person takes in at a glance. */
const SMALL = { nodes: 16, edges: 40 };
/** The most that is laid out without a pause. */
const MOST = { nodes: 30, edges: 60 };

export function isLarge({ nodes, edges }: Part<Edge>): boolean {
  return nodes.length > SMALL.nodes || edges.length > SMALL.edges;
}

/** The node with the most edges, or the first of those. */
export function bestConnected({ nodes, edges }: Part<Edge>): string | undefined {
  const degrees = new Map(nodes.flatMap((node) => (node === NOBODY ? [] : [[node, 0]])));
  for (const end of edges.flatMap(({ from, to }) => [from, to])) {
    if (degrees.has(end)) degrees.set(end, (degrees.get(end) ?? 0) + 1);
  }
  return [...degrees].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** What is within `depth` edges of `centre`, in either direction. Where that is too much, the nearest of it. */
export function around<E extends Edge>(
  { edges }: Part<E>,
  centre: string,
  depth: number,
): Part<E> & { isCut: boolean } {
  const nodes = new Set([centre]);
  const taken = new Set<E>();
  let isCut = false;
  for (let step = 0; step < depth; step++) {
    // Two agents that each lack a reader are not neighbours.
    const reached = new Set([...nodes].filter((node) => node !== NOBODY));
    for (const edge of edges.filter((one) => !taken.has(one) && (reached.has(one.from) || reached.has(one.to)))) {
      const isNew = !nodes.has(edge.from) || !nodes.has(edge.to);
      if (taken.size === MOST.edges || (isNew && nodes.size === MOST.nodes)) {
        isCut = true;
      } else {
        taken.add(edge);
        nodes.add(edge.from).add(edge.to);
      }
    }
  }
  return { nodes: [...nodes].sort(), edges: edges.filter((edge) => taken.has(edge)), isCut };
}
