/** DOWNSTREAM agents read what an agent sends. UPSTREAM agents send what it reads. */
export type Relation = 'DOWNSTREAM' | 'UPSTREAM';

/** A seam, seen from the agent in question: `far` depends on `near` through `contract`. */
export interface Edge {
  near: string;
  far: string;
  contract: string;
  /** False where messages have passed, but one side no longer declares the contract. */
  declared: boolean;
  lastSeenAtMs: number | null;
  /** Deliveries on this seam that are not yet settled. */
  queued: number;
}

export interface Impact {
  agent: string;
  depth: number;
  path: string[];
  contracts: string[];
  declared: boolean;
  breaks: boolean;
  standIns: string[];
  queued: number;
  lastSeenAt: number | null;
}

/**
 * What losing `subject` does to each agent that the edges reach, nearest first.
 * `providersOf` names every agent that could take the near side of an edge.
 */
export function impactOfLosing(
  subject: string,
  edges: readonly Edge[],
  providersOf: (edge: Edge) => readonly string[],
): Impact[] {
  const outgoing = new Map<string, Edge[]>();
  for (const edge of edges) append(outgoing, edge.near, edge);
  const lost = lostWith(subject, outgoing, providersOf);

  const impacts: Impact[] = [];
  const paths = new Map([[subject, [subject]]]);
  for (let level = [subject]; level.length > 0;) {
    const arrivals = new Map<string, Edge[]>();
    for (const edge of level.flatMap((agent) => outgoing.get(agent) ?? [])) {
      if (!paths.has(edge.far)) append(arrivals, edge.far, edge);
    }
    level = [...arrivals.keys()].sort();
    for (const agent of level) {
      const via = arrivals.get(agent) ?? [];
      // Of several shortest paths, the one that explains a break is the most use.
      const { near = subject } = via.find((edge) => edge.declared && lost.has(edge.near)) ?? via[0] ?? {};
      const path = [...(paths.get(near) ?? []), agent];
      const contracts = [...new Set(via.map((edge) => edge.contract))].sort();
      const seenAt = via.flatMap((edge) => edge.lastSeenAtMs ?? []);
      const others = via.flatMap(providersOf).filter((other) => other !== agent && !lost.has(other));
      paths.set(agent, path);
      impacts.push({
        agent,
        depth: path.length - 1,
        path,
        contracts,
        declared: via.some((edge) => edge.declared),
        breaks: lost.has(agent),
        standIns: [...new Set(others)].filter((other) => !path.includes(other)).sort(),
        queued: via.reduce((sum, edge) => sum + edge.queued, 0),
        lastSeenAt: seenAt.length > 0 ? Math.max(...seenAt) : null,
      });
    }
  }
  return impacts;
}

/** The subject, and every agent that is left with nobody on the other side of one of its contracts. */
function lostWith(
  subject: string,
  outgoing: ReadonlyMap<string, readonly Edge[]>,
  providersOf: (edge: Edge) => readonly string[],
): Set<string> {
  const lost = new Set([subject]);
  // Iterating a Set also visits what is added meanwhile. A contract's last provider to be lost decides.
  for (const agent of lost) {
    for (const edge of outgoing.get(agent) ?? []) {
      const isGone = (provider: string): boolean => provider === edge.far || lost.has(provider);
      if (edge.declared && providersOf(edge).every(isGone)) lost.add(edge.far);
    }
  }
  return lost;
}

function append<T>(groups: Map<string, T[]>, key: string, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
