/** Past this depth a branch goes on in a tree of its own, so that the lines of a long chain do not keep growing. */
const MAX_DEPTH = 12;

export interface Graph {
  childrenOf(id: string): readonly string[];
  labelOf(id: string): string;
}

/** Draws all that `roots` reach. Each node is drawn in full once, so there is about one line per edge. */
export function tree(roots: readonly string[], graph: Graph): string[] {
  const lines: string[] = [];
  const drawn = new Set(roots);
  const continued: string[] = [];

  const drawChildren = (parent: string, indent: string, depth: number): void => {
    const children = graph.childrenOf(parent);
    for (const [index, id] of children.entries()) {
      const [twig, stem] = index === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
      if (drawn.has(id)) {
        lines.push(`${indent}${twig}${id} (shown above)`);
        continue;
      }
      drawn.add(id);
      const isCut = depth === MAX_DEPTH && graph.childrenOf(id).length > 0;
      lines.push(`${indent}${twig}${graph.labelOf(id)}${isCut ? ' (continued below)' : ''}`);
      if (isCut) continued.push(id);
      else drawChildren(id, indent + stem, depth + 1);
    }
  };

  for (const root of roots) {
    lines.push(graph.labelOf(root));
    drawChildren(root, '', 1);
  }
  // Iterating an array also visits what is added meanwhile.
  for (const id of continued) {
    lines.push('', `${id} (continued)`);
    drawChildren(id, '', 1);
  }
  return lines;
}
