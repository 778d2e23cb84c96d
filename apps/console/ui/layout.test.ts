import { expect, test } from 'vitest';
import { layOut } from './layout.js';
import { islandsOf, withoutShortcuts } from './topology.js';

const edgesOf = (...pairs: string[]) =>
  pairs.map((pair) => pair.split(' ')).map(([from, to]) => ({ from: from!, to: to!, isLabelled: true }));

test.each([Infinity, 500])(
  'loops, cycles and names such as "constructor" are laid out within a width of %d',
  (maxWidth) => {
    const edges = edgesOf(
      'constructor constructor',
      'constructor toString',
      'toString constructor',
      'toString c',
      'c d',
    );

    const { width, height, nodes, edges: drawn } = layOut(['constructor', 'toString', 'c', 'd'], edges, maxWidth);

    expect([width <= maxWidth, nodes.get('d')!.x > nodes.get('c')!.x]).toEqual([true, maxWidth === Infinity]);
    expect(new Set(drawn.map(({ path }) => path)).size).toBe(edges.length);
    expect(JSON.stringify(drawn)).not.toMatch(/NaN|null|undefined/);
    for (const { x, y } of [...nodes.values(), ...drawn.map(({ label }) => label)])
      expect([x > 0 && x < width, y > 0 && y < height]).toEqual([true, true]);
  },
);

test('islands join through any edge, and nodes with none come last', () => {
  const islands = islandsOf('a b c d e f g h'.split(' '), edgesOf('b c', 'e f', 'g g', 'f c', 'b e'));

  expect(islands.map((island) => island.join(''))).toEqual(['bcef', 'g', 'adh']);
});

test('only an edge that a longer path implies is left out', () => {
  const kept = edgesOf('a b', 'a c', 'b d', 'c d', 'd e');

  expect(withoutShortcuts('a b c d e'.split(' '), [...edgesOf('a e', 'a d', 'b e'), ...kept])).toEqual(kept);
});
