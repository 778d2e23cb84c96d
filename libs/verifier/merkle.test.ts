import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { treeHash } from '../../test/harness/merkle.js';
import { Frontier, leafHash } from './merkle.js';

test("the root is the RFC's at every size, also when the frontier is stored and read between leaves", () => {
  const leaves: Buffer[] = [];
  let stored = new Frontier().toBytes();
  expect(new Frontier().root()).toEqual(treeHash([]));

  for (let size = 0; size < 130; size++) {
    const frontier = new Frontier(size, stored);
    leaves.push(Buffer.from(`leaf ${size}`));
    frontier.append(leafHash(leaves[size]!));
    stored = frontier.toBytes();
    expect(frontier.root()).toEqual(treeHash(leaves));
  }
});

test.each([31, 32, 33])('the leaf that brings the size to 2^%i folds the frontier into one subtree', (height) => {
  // A tree of equal leaves has one hash for each height, so it needs no 4 billion of them.
  const leaf = Buffer.from('same');
  const byHeight = [treeHash([leaf])];
  for (let h = 0; h < height; h++) {
    byHeight.push(
      createHash('sha256')
        .update(Buffer.concat([Buffer.of(1), byHeight[h]!, byHeight[h]!]))
        .digest(),
    );
  }
  const frontier = new Frontier(2 ** height - 1, Buffer.concat(byHeight.slice(0, height).reverse()));

  frontier.append(leafHash(leaf));
  expect(frontier.toBytes()).toEqual(byHeight[height]);
  frontier.append(leafHash(leaf));
  expect(frontier.toBytes()).toEqual(Buffer.concat([byHeight[height]!, byHeight[0]!]));
});
