import type { Session } from '#database';
import { hashSpans } from '#log';
import { inclusionSpans, type Span } from '#verifier';

/** `hashSpans` takes time by the square of what it is asked at once. */
const SPANS_AT_ONCE = 64;

const idOf = ({ start, end }: Span): string => `${start}-${end}`;

/** The proof of each position, in base64. Neighbours share most of theirs, and each node is hashed once. */
export async function inclusionProofs(
  session: Session,
  namespace: string,
  positions: readonly number[],
  size: number,
): Promise<string[][]> {
  const proofs = positions.map((position) => inclusionSpans(position, size));
  // Nodes of one width never overlap, which `hashSpans` relies on.
  const byWidth = new Map<number, Map<string, Span>>();
  for (const span of proofs.flat()) {
    const width = span.end - span.start;
    byWidth.set(width, (byWidth.get(width) ?? new Map<string, Span>()).set(idOf(span), span));
  }

  const hashes = new Map<string, string | undefined>();
  for (const nodes of byWidth.values()) {
    for (const left = [...nodes.values()]; left.length > 0;) {
      const spans = left.splice(0, SPANS_AT_ONCE);
      const found = await hashSpans(session, namespace, spans);
      spans.forEach((span, index) => hashes.set(idOf(span), found?.[index]?.toString('base64')));
    }
  }
  return proofs.map((spans) =>
    spans.map((span) => {
      const hash = hashes.get(idOf(span));
      if (hash !== undefined) return hash;
      throw new Error(
        `An entry or a subtree of ${namespace} is gone. \`spine rebuild\` tells which, and mends a subtree.`,
      );
    }),
  );
}
