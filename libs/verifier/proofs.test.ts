import { expect, test } from 'vitest';
import { auditPath, cachedTreeHash, consistencyPath } from '../../test/harness/merkle.js';
import { leafHash } from './merkle.js';
import { consistencySpans, inclusionSpans, provesConsistency, provesInclusion, type Span } from './proofs.js';

const leaves = Array.from({ length: 300 }, (_, index) => Buffer.from(`leaf ${index}`));
const hash = cachedTreeHash(leaves);
const treeOf = (size: number) => ({ size, root: hash(leaves.slice(0, size)) });
const hashesOf = (spans: Span[]) => spans.map(({ start, end }) => hash(leaves.slice(start, end)));
const same = (a: Buffer[], b: Buffer[]) => Buffer.concat(a).equals(Buffer.concat(b));
const WRONG = Buffer.alloc(32);

test("every proof in every tree of up to 300 leaves is the RFC's, and verifies", () => {
  const wrong: string[] = [];
  for (let size = 1; size <= leaves.length; size++) {
    const [tree, all] = [treeOf(size), leaves.slice(0, size)];
    for (let position = 1; position <= size; position++) {
      const path = auditPath(position - 1, all, hash);
      const included = provesInclusion(path, leafHash(leaves[position - 1]!), position, tree);
      if (!included || !same(path, hashesOf(inclusionSpans(position, size)))) wrong.push(`${position} in ${size}`);

      const proof = consistencyPath(position, all, hash);
      const consistent = provesConsistency(proof, treeOf(position), tree);
      if (!consistent || !same(proof, hashesOf(consistencySpans(position, size)))) wrong.push(`${position} to ${size}`);
    }
  }
  expect(wrong).toEqual([]);
});

test('a proof with a hash changed, dropped or added, or for another leaf or root, does not verify', () => {
  const spoilt = (proof: Buffer[]) => [
    ...proof.flatMap((_, index) => [proof.with(index, WRONG), proof.toSpliced(index, 1)]),
    [...proof, WRONG],
  ];
  for (let size = 1; size <= 33; size++) {
    const [tree, all] = [treeOf(size), leaves.slice(0, size)];
    for (let position = 1; position <= size; position++) {
      const [leaf, earlier] = [leafHash(leaves[position - 1]!), treeOf(position)];
      const [path, proof] = [auditPath(position - 1, all, hash), consistencyPath(position, all, hash)];
      expect([
        ...spoilt(path).map((each) => provesInclusion(each, leaf, position, tree)),
        ...[position - 1, position + 1].map((other) => provesInclusion(path, leaf, other, tree)),
        provesInclusion(path, WRONG, position, tree),
        ...spoilt(proof).map((each) => provesConsistency(each, earlier, tree)),
        provesConsistency(proof, { ...earlier, root: WRONG }, tree),
        provesConsistency(proof, earlier, { ...tree, root: WRONG }),
        provesConsistency([], treeOf(size + 1), tree),
      ]).not.toContain(true);
    }
  }
});
