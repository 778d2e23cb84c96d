import { groupBy } from './group-by.js';

export interface Edge {
  from: string;
  to: string;
}

/** The groups of nodes that edges join, each in the order given. Those with no edge make one last group. */
export function islandsOf(nodes: readonly string[], edges: readonly Edge[]): string[][] {
  const islandOf = new Map<string, Set<string>>();
  for (const { from, to } of edges) {
    const [kept = new Set([from]), joined = new Set([to])] = [islandOf.get(from), islandOf.get(to)];
    islandOf.set(from, kept);
    for (const node of kept === joined ? [] : joined) islandOf.set(node, kept.add(node));
  }
  const groups = [...groupBy(nodes, (node) => islandOf.get(node))];
  return groups.sort(([a], [b]) => Number(a === undefined) - Number(b === undefined)).map(([, group]) => group);
}

/** Leaves out each edge that a longer path implies. `nodes` must have every `from` before its `to`. */
export function withoutShortcuts<E extends Edge>(nodes: readonly string[], edges: readonly E[]): E[] {
  const into = groupBy(edges, ({ to }) => to);
  const above = new Map<string, Set<string>>();
  return nodes.flatMap((node) => {
    const own = into.get(node) ?? [];
    const further = new Set(own.flatMap(({ from }) => [...(above.get(from) ?? [])]));
    above.set(node, new Set([...further, ...own.map(({ from }) => from)]));
    return own.filter(({ from }) => !further.has(from));
  });
}
