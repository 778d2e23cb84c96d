import { createHash } from 'node:crypto';

const sha256 = (...parts: Buffer[]) => createHash('sha256').update(Buffer.concat(parts)).digest();

/** The Merkle Tree Hash, straight from its recursive definition in RFC 9162, section 2.1.1. */
export function treeHash(leaves: Buffer[]): Buffer {
  if (leaves.length === 0) return sha256();
  if (leaves.length === 1) return sha256(Buffer.of(0), leaves[0]!);
  const split = splitOf(leaves.length);
  return sha256(Buffer.of(1), treeHash(leaves.slice(0, split)), treeHash(leaves.slice(split)));
}

/** The largest power of two that is smaller than `n`. */
function splitOf(n: number): number {
  let split = 1;
  while (split * 2 < n) split *= 2;
  return split;
}

/** PATH(m, D_n) of section 2.1.3.1. `hash` is the tree hash, or a cache of it. */
export function auditPath(m: number, leaves: Buffer[], hash = treeHash): Buffer[] {
  if (leaves.length === 1) return [];
  const k = splitOf(leaves.length);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return m < k ? [...auditPath(m, left, hash), hash(right)] : [...auditPath(m - k, right, hash), hash(left)];
}

/** PROOF(m, D_n) of section 2.1.4.1, which is SUBPROOF(m, D_n, true). */
export function consistencyPath(m: number, leaves: Buffer[], hash = treeHash, isWhole = true): Buffer[] {
  if (m === leaves.length) return isWhole ? [] : [hash(leaves)];
  const k = splitOf(leaves.length);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return m <= k
    ? [...consistencyPath(m, left, hash, isWhole), hash(right)]
    : [...consistencyPath(m - k, right, hash, false), hash(left)];
}

/** The tree hash for stretches of one list of leaves, each computed once. */
export function cachedTreeHash(all: Buffer[]): (leaves: Buffer[]) => Buffer {
  const indexes = new Map(all.map((leaf, index) => [leaf, index]));
  const known = new Map<string, Buffer>();
  return (leaves) => {
    const key = `${indexes.get(leaves[0]!)}+${leaves.length}`;
    if (!known.has(key)) known.set(key, treeHash(leaves));
    return known.get(key)!;
  };
}
