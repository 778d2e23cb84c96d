import { hash } from 'node:crypto';

export const HASH_BYTES = 32;
const LEAF_PREFIX = Buffer.of(0);
const NODE_PREFIX = Buffer.of(1);

/** What a checkpoint says of an RFC 9162 tree. */
export interface TreeHead {
  readonly size: number;
  readonly root: Buffer;
}

function sha256(...parts: Buffer[]): Buffer {
  // By way of a string, the result comes from Node's pool. A buffer of its own takes nearly as long as the hash.
  return Buffer.from(hash('sha256', Buffer.concat(parts), 'binary'), 'binary');
}

export function leafHash(entry: Buffer): Buffer {
  return sha256(LEAF_PREFIX, entry);
}

export function nodeHash(left: Buffer, right: Buffer): Buffer {
  return sha256(NODE_PREFIX, left, right);
}

/** The root over perfect subtrees that stand side by side, largest first. */
export function rootOver(subtrees: readonly Buffer[]): Buffer {
  return subtrees.length === 0 ? sha256() : subtrees.reduceRight((right, left) => nodeHash(left, right));
}

/** The start of a leaf's hash. It proves nothing, but where a root is wrong it shows which entry has changed. */
export function fingerprintOf(leaf: Buffer): Buffer {
  return leaf.subarray(0, 4);
}

/**
 * The right edge of an RFC 9162 tree: the root of one perfect subtree for each 1 in the binary form of its size,
 * largest first. That is all it takes to add a leaf or to compute the root.
 */
export class Frontier {
  private readonly subtrees: Buffer[] = [];

  constructor(
    public size = 0,
    stored: Buffer = Buffer.alloc(0),
  ) {
    for (let at = 0; at < stored.length; at += HASH_BYTES) this.subtrees.push(stored.subarray(at, at + HASH_BYTES));
  }

  /** Takes a leaf's hash. `completed` is told of each perfect subtree that ends with it, and has 2^height leaves. */
  append(leaf: Buffer, completed?: (height: number, root: Buffer) => void): void {
    let subtree = leaf;
    // Arithmetic, not bit operators, which would wrap at 2^31.
    for (let size = this.size, height = 1; size % 2 === 1; size = (size - 1) / 2, height++) {
      const left = this.subtrees.pop();
      if (!left) throw new Error(`The stored Merkle frontier does not fit a log of ${this.size} events.`);
      subtree = nodeHash(left, subtree);
      completed?.(height, subtree);
    }
    this.subtrees.push(subtree);
    this.size++;
  }

  root(): Buffer {
    return rootOver(this.subtrees);
  }

  toBytes(): Buffer {
    return Buffer.concat(this.subtrees);
  }
}
