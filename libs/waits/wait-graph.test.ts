import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Edge, judge, type LockRequest, type Waits } from './wait-graph.js';

const NODES = ['a', 'b', 'c', 'd', 'e', 'f'];
const LOCKS = ['v', 'w', 'x', 'y'];

/** The same state with no cleverness: every question is answered from the whole of it. */
class World implements Waits {
  tasks: Edge[] = [];
  requests: LockRequest[] = [];
  readonly holders = new Map<string, string>();

  awaitedBy = (node: string) => this.tasks.filter(({ from }) => from === node);
  requestsBy = (node: string) => this.requests.filter((request) => request.node === node);
  requestsFor = (lock: string) => this.requests.filter(({ locks }) => locks.includes(lock));
  holderOf = (lock: string) => this.holders.get(lock);

  edges(): [string, string][] {
    const forLocks = this.requests.flatMap(({ node, locks }) =>
      locks.flatMap((lock): [string, string][] => (this.holders.has(lock) ? [[node, this.holders.get(lock)!]] : [])),
    );
    return [...this.tasks.map(({ from, to }): [string, string] => [from, to]), ...forLocks];
  }

  /** Strikes out the nodes that wait for nothing, again and again. What is left is stuck. */
  hasCycle(): boolean {
    let edges = this.edges();
    for (let round = 0; round < NODES.length; round++) {
      const waiting = new Set(edges.map(([from]) => from));
      edges = edges.filter(([, to]) => waiting.has(to));
    }
    return edges.length > 0;
  }

  withdraw(request: LockRequest): void {
    this.requests = this.requests.filter((other) => other !== request);
  }

  finish(node: string): void {
    this.tasks = this.tasks.filter(({ from, to }) => from !== node && to !== node);
    this.requests = this.requests.filter((request) => request.node !== node);
    for (const [lock, holder] of this.holders) if (holder === node) this.holders.delete(lock);
  }
}

function expectCycleFrom(start: string, cycle: Edge[], world: World): void {
  expect(cycle[0]!.from).toBe(start);
  expect(cycle.map(({ to }) => to)).toEqual([...cycle.slice(1), cycle[0]!].map(({ from }) => from));
  for (const { from, to } of cycle) expect(world.edges()).toContainEqual([from, to]);
}

function grant(world: World, request: LockRequest): void {
  expect(request.locks.filter((lock) => world.holders.has(lock))).toEqual([]);
  for (const lock of request.locks) world.holders.set(lock, request.node);
}

/** Judges a request, checks the verdict against the model, and carries it out. */
function poll(world: World, request: LockRequest): string {
  const verdict = judge(world, request);
  expect(verdict.is === 'deadlock').toBe(world.hasCycle());
  if (verdict.is === 'deadlock') expectCycleFrom(request.node, verdict.cycle, world);
  if (verdict.is === 'granted') grant(world, request);
  if (verdict.is !== 'waiting') world.withdraw(request);
  expect(world.hasCycle()).toBe(false);
  return verdict.is;
}

const node = fc.constantFrom(...NODES);
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      is: fc.constant('ask' as const),
      node,
      locks: fc.subarray(LOCKS, { minLength: 1, maxLength: 2 }),
      rankMs: fc.nat(20),
    }),
  },
  { weight: 2, arbitrary: fc.record({ is: fc.constant('task' as const), node, to: node }) },
  { weight: 2, arbitrary: fc.record({ is: fc.constant('poll' as const), node }) },
  { weight: 1, arbitrary: fc.record({ is: fc.constant('finish' as const), node }) },
);

test('whatever is asked, exactly the waits that close a cycle are refused, and all the others come to an end', () => {
  const verdicts = new Set<string>();
  const property = fc.property(fc.array(step, { minLength: 5, maxLength: 40, size: 'max' }), (steps) => {
    const world = new World();
    for (const [position, next] of steps.entries()) {
      if (next.is === 'finish') world.finish(next.node);
      if (next.is === 'poll') for (const request of world.requestsBy(next.node)) poll(world, request);
      if (next.is === 'task') {
        world.tasks.push({ from: next.node, to: next.to, kind: 'task' });
        if (world.hasCycle()) world.tasks.pop();
      }
      if (next.is === 'ask') {
        const asked = world.requestsBy(next.node).flatMap(({ locks }) => locks);
        const locks = next.locks.filter((lock) => world.holderOf(lock) !== next.node && !asked.includes(lock));
        if (locks.length === 0) continue;
        const request = { position, node: next.node, locks, rankMs: next.rankMs };
        world.requests.push(request);
        verdicts.add(poll(world, request));
      }
    }

    // Each round, everybody polls, and whoever waits for nothing finishes.
    for (let round = 0; round < NODES.length + steps.length; round++) {
      for (const request of world.requests) poll(world, request);
      for (const name of NODES)
        if (world.awaitedBy(name).length + world.requestsBy(name).length === 0) world.finish(name);
    }
    expect([world.requests, world.tasks]).toEqual([[], []]);
  });

  fc.assert(property, { seed: 4, numRuns: 1500 });
  expect(verdicts).toEqual(new Set(['granted', 'waiting', 'deadlock']));
});

test('among requests that hold nothing, one is granted exactly if no rival is ahead of it', () => {
  const wish = fc.record({ locks: fc.subarray(LOCKS, { minLength: 1 }), rankMs: fc.nat(3) });
  const property = fc.property(fc.array(wish, { minLength: 1, maxLength: NODES.length }), (wishes) => {
    const world = new World();
    world.requests = wishes.map((asked, position) => ({ ...asked, position, node: NODES[position]! }));
    const reserved = new Set<string>();
    for (const request of world.requests.toSorted((a, b) => a.rankMs - b.rankMs)) {
      expect(judge(world, request).is).toBe(request.locks.some((lock) => reserved.has(lock)) ? 'waiting' : 'granted');
      for (const lock of request.locks) reserved.add(lock);
    }
  });

  fc.assert(property, { seed: 4, numRuns: 500 });
});
