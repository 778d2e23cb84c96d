/** A message in the forest of first parents. */
export interface Link {
  position: number;
  parent: number | null;
  sender: string;
  contract: string;
}

/** The distinct handoffs on a line, latest first. Lines share their tails, so a message adds one node at most. */
interface Line {
  link: Link;
  above: Line | undefined;
}

/** The positions of the messages whose sender sent the same contract further up their line. Parents come first. */
export function repeatsAmong(links: readonly Link[]): Set<number> {
  const lines = new Map<number | null, Line | undefined>();
  const repeats = new Set<number>();
  for (const link of links) {
    const above = lines.get(link.parent);
    let same = above;
    while (same && (same.link.sender !== link.sender || same.link.contract !== link.contract)) same = same.above;
    if (same) repeats.add(link.position);
    lines.set(link.position, same ? above : { link, above });
  }
  return repeats;
}
