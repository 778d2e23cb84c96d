// Who waits for whom, and who gets a lock next. A node is the id of a delivery.

/** Locks that one handler waits to get together. */
export interface LockRequest {
  position: number;
  node: string;
  locks: readonly string[];
  /** When it was made, less the head start of its priority. */
  rankMs: number;
}

export interface Edge {
  from: string;
  to: string;
  kind: 'task' | 'order' | 'lock';
  lock?: string;
}

/** The state that the graph is drawn from. A walk asks only about what it reaches. */
export interface Waits {
  /** The tasks that a node awaits, and the front of the line that it stands in. */
  awaitedBy(node: string): readonly Edge[];
  requestsBy(node: string): readonly LockRequest[];
  requestsFor(lock: string): readonly LockRequest[];
  holderOf(lock: string): string | undefined;
}

export type Verdict = { is: 'granted' } | { is: 'waiting' } | { is: 'deadlock'; cycle: Edge[] };

/** The waits that only their targets can end. */
export function edgesFrom(waits: Waits, node: string): Edge[] {
  return [...waits.awaitedBy(node), ...waits.requestsBy(node).flatMap((request) => edgesToHolders(waits, request))];
}

/** The shortest cycle that starts with one of these edges, which all leave the same node. */
export function cycleThrough(waits: Waits, first: readonly Edge[]): Edge[] | undefined {
  const reachedBy = new Map(first.map((edge) => [edge.to, edge]));
  const start = first[0]?.from;
  // Iterating a Map also visits what is added meanwhile, which makes this a breadth-first search.
  for (const [node, last] of reachedBy) {
    if (node === start) {
      const cycle: Edge[] = [];
      for (let edge: Edge | undefined = last; edge; edge = edge.from === start ? undefined : reachedBy.get(edge.from)) {
        cycle.push(edge);
      }
      return cycle.reverse();
    }
    for (const edge of edgesFrom(waits, node)) if (!reachedBy.has(edge.to)) reachedBy.set(edge.to, edge);
  }
  return undefined;
}

/** What becomes of a request that is among `waits` already. */
export function judge(waits: Waits, request: LockRequest): Verdict {
  const blocked = edgesToHolders(waits, request);
  if (blocked.length > 0) {
    const cycle = cycleThrough(waits, blocked);
    return cycle ? { is: 'deadlock', cycle } : { is: 'waiting' };
  }

  const rivals = rivalsOf(waits, request).sort(byRank);
  const awaited = (node: string): string[] => edgesFrom(waits, node).map(({ to }) => to);
  const awaitedOrAhead = (node: string): string[] => [
    ...awaited(node),
    ...waits.requestsBy(node).flatMap((own) => aheadOf(waits, own).map((rival) => rival.node)),
  ];
  // A rival that is ahead reserves its locks, unless it cannot go on before this one does. Its own waits for a turn
  // count there too, or two reservations could close a cycle between them.
  const isReserved = rivals.some(
    (rival) => byRank(rival, request) < 0 && !reaches(rival.node, new Set([request.node]), awaitedOrAhead),
  );
  if (isReserved) return { is: 'waiting' };
  // A grant makes every rival wait for this node. Where this node waits for one of them, that would close a cycle,
  // and letting that one go first adds no wait that was not there.
  const mustYield = rivals.length > 0 && reaches(request.node, new Set(rivals.map(({ node }) => node)), awaited);
  return { is: mustYield ? 'waiting' : 'granted' };
}

function edgesToHolders(waits: Waits, { node: from, locks }: LockRequest): Edge[] {
  return locks.flatMap((lock) => {
    const to = waits.holderOf(lock);
    return to === undefined ? [] : { from, to, kind: 'lock', lock };
  });
}

function rivalsOf(waits: Waits, { node, locks }: LockRequest): LockRequest[] {
  return locks.flatMap((lock) => waits.requestsFor(lock)).filter((rival) => rival.node !== node);
}

function aheadOf(waits: Waits, request: LockRequest): LockRequest[] {
  return rivalsOf(waits, request).filter((rival) => byRank(rival, request) < 0);
}

function byRank(a: LockRequest, b: LockRequest): number {
  return a.rankMs - b.rankMs || a.position - b.position;
}

function reaches(start: string, goals: ReadonlySet<string>, next: (node: string) => readonly string[]): boolean {
  const seen = new Set([start]);
  for (const node of seen) {
    for (const target of next(node)) {
      if (goals.has(target)) return true;
      seen.add(target);
    }
  }
  return false;
}
