import { hash } from 'node:crypto';

const HASH_BYTES = 32;
const LEAF_PREFIX = Buffer.of(0);
const NODE_PREFIX = Buffer.of(1);

function sha256(...parts: Buffer[]): Buffer {
  return hash('sha256', Buffer.concat(parts), 'buffer');
}

/**
 * The right edge of an RFC 9162 tree: the root of one perfect subtree for each 1 in the binary form of its size,
 * largest first. That is all it takes to add a leaf or to compute the root.
 */
export class Frontier {
  private readonly subtrees: Buffer[] = [];

  constructor(
    private size = 0,
    stored: Buffer = Buffer.alloc(0),
  ) {
    for (let at = 0; at < stored.length; at += HASH_BYTES) this.subtrees.push(stored.subarray(at, at + HASH_BYTES));
  }

  append(leaf: Buffer): void {
    let subtree = sha256(LEAF_PREFIX, leaf);
    // Arithmetic, not bit operators, which would wrap at 2^31.
    for (let size = this.size; size % 2 === 1; size = (size - 1) / 2) {
      const left = this.subtrees.pop();
      if (!left) throw new Error(`The stored Merkle frontier does not fit a log of ${this.size} events.`);
      subtree = sha256(NODE_PREFIX, left, subtree);
    }
    this.subtrees.push(subtree);
    this.size++;
  }

  root(): Buffer {
    return this.size === 0 ? sha256() : this.subtrees.reduceRight((right, left) => sha256(NODE_PREFIX, left, right));
  }

  toBytes(): Buffer {
    return Buffer.concat(this.subtrees);
  }
}
