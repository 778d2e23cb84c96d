// The proofs of RFC 9162, sections 2.1.3 and 2.1.4. The sizes alone decide which subtrees a proof lists, so one
// function names them both for the hub, which looks them up, and for the verifier, which folds them.
import { nodeHash, type TreeHead } from './merkle.js';

/** The leaves from index `start` up to, and without, `end`. The event at position p is the leaf p − 1. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Walks from the root towards a leaf until `arrived`, and returns that node and its siblings, the lowest first. */
function descend(index: number, size: number, arrived: (node: Span) => boolean): { node: Span; siblings: Span[] } {
  const siblings: Span[] = [];
  let node: Span = { start: 0, end: size };
  while (!arrived(node)) {
    let width = 1;
    while (width * 2 < node.end - node.start) width *= 2;
    const left = { start: node.start, end: node.start + width };
    const right = { start: left.end, end: node.end };
    siblings.unshift(index < left.end ? right : left);
    node = index < left.end ? left : right;
  }
  return { node, siblings };
}

/** For 1 ≤ position ≤ size. */
export function inclusionSpans(position: number, size: number): Span[] {
  return descend(position - 1, size, ({ start, end }) => end - start === 1).siblings;
}

/** For 0 ≤ from ≤ to. Every tree extends the empty one and itself, so those proofs are empty. */
export function consistencySpans(from: number, to: number): Span[] {
  if (from === 0) return [];
  const { node, siblings } = descend(from - 1, to, ({ end }) => end === from);
  // A node that starts at 0 is the earlier tree itself, whose root the verifier has.
  return node.start === 0 ? siblings : [node, ...siblings];
}

export function provesInclusion(proof: readonly Buffer[], leaf: Buffer, position: number, tree: TreeHead): boolean {
  if (position < 1 || position > tree.size) return false;
  const steps = stepsOf(inclusionSpans(position, tree.size), proof);
  const root = steps?.reduce(
    (node, { end, hash }) => (end < position ? nodeHash(hash, node) : nodeHash(node, hash)),
    leaf,
  );
  return root?.equals(tree.root) ?? false;
}

export function provesConsistency(proof: readonly Buffer[], earlier: TreeHead, later: TreeHead): boolean {
  if (earlier.size > later.size) return false;
  const steps = stepsOf(consistencySpans(earlier.size, later.size), proof);
  if (!steps || earlier.size === 0) return steps !== undefined;

  const shared = steps[0]?.end === earlier.size ? steps.shift()?.hash : undefined;
  let earlierRoot = shared ?? earlier.root;
  let laterRoot = earlierRoot;
  for (const { end, hash } of steps) {
    if (end < earlier.size) earlierRoot = nodeHash(hash, earlierRoot);
    laterRoot = end < earlier.size ? nodeHash(hash, laterRoot) : nodeHash(laterRoot, hash);
  }
  return earlierRoot.equals(earlier.root) && laterRoot.equals(later.root);
}

/** Each hash with the end of its span. Undefined where the proof is too short or too long. */
function stepsOf(spans: readonly Span[], proof: readonly Buffer[]): { end: number; hash: Buffer }[] | undefined {
  return spans.length === proof.length
    ? proof.map((hash, index) => ({ end: spans[index]?.end ?? 0, hash }))
    : undefined;
}
