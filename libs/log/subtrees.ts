// The hashes that proofs are made of. Only large subtrees are stored, which comes to one row for 128 events. The rest of
// a proof is computed from a few hundred entries.
import { sql } from 'kysely';
import type { Session } from '#database';
import { Frontier, leafHash, rootOver, type Span } from '#verifier';
import { Table } from './table.js';
import type { WritableView } from './view.js';

const LOWEST_STORED = 8;

/** The perfect subtree of the 2^height entries up to and including `position`. */
interface Subtree {
  position: number;
  height: number;
}

export const subtrees = new Table<Subtree & { hash: Buffer }, keyof Subtree>({
  name: 'subtrees',
  kind: 'insert-only',
  key: ['position', 'height'],
  columns: { position: 'bigint', height: 'integer', hash: 'bytea' },
});

/** Adds an entry to the tree, puts the large subtrees that it completes into the view, and returns its leaf's hash. */
export function growTree(frontier: Frontier, entry: Buffer, view: WritableView): Buffer {
  const leaf = leafHash(entry);
  const position = frontier.size + 1;
  frontier.append(leaf, (height, hash) => {
    if (height >= LOWEST_STORED) view.put(subtrees, { position, height, hash });
  });
  return leaf;
}

/** The hash of each span, for spans that are nodes of a tree. Undefined where an entry or a stored subtree is gone. */
export async function hashSpans(
  session: Session,
  namespace: string,
  spans: readonly Span[],
): Promise<Buffer[] | undefined> {
  if (spans.length === 0) return [];
  const parts = spans.map(partsOf);
  const stored = await session.rows(
    subtrees.select(
      namespace,
      parts.flatMap(({ large }) => large),
    ),
  );
  const leaves = await session.rows(sql<{ position: number; hash: Buffer }>`
    SELECT e.position, sha256(${Buffer.of(0)}::bytea || e.entry) AS hash
    FROM unnest(${parts.map(({ rest }) => rest.start)}::bigint[], ${parts.map(({ rest }) => rest.end)}::bigint[]) AS span(low, high),
      LATERAL (SELECT position, entry FROM events
        WHERE namespace = ${namespace} AND position > span.low AND position <= span.high OFFSET 0) e
    ORDER BY e.position`);

  const hashes: Buffer[] = [];
  for (const { large, rest } of parts) {
    const roots = large.flatMap((part) => stored.find((row) => subtrees.idOf(row) === subtrees.idOf(part))?.hash ?? []);
    const tail = new Frontier();
    for (const { position, hash } of leaves) if (position > rest.start && position <= rest.end) tail.append(hash);
    if (roots.length < large.length || tail.size < rest.end - rest.start) return undefined;
    hashes.push(rootOver(tail.size > 0 ? [...roots, tail.root()] : roots));
  }
  return hashes;
}

/** A node of the tree as stored subtrees, largest first, and the few leaves after them. */
function partsOf({ start, end }: Span): { large: Subtree[]; rest: Span } {
  const large: Subtree[] = [];
  let position = start;
  for (let height = 52; height >= LOWEST_STORED; height--) {
    if (end - position >= 2 ** height) large.push({ position: (position += 2 ** height), height });
  }
  return { large, rest: { start: position, end } };
}
