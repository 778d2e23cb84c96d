import { expect, test } from 'vitest';
import { tree } from './tree.js';

const draw = (childrenOf: (id: string) => string[]) => tree(['0'], { childrenOf, labelOf: (id) => `<${id}>` });
const inFull = (lines: string[]) => lines.flatMap((line) => /<.+>/.exec(line) ?? []);

test('a node with two ways to it is drawn once, and then referred to', () => {
  const children: Record<string, string[]> = { 0: ['a', 'b'], a: ['c'], b: ['c'], c: ['d'] };

  expect(draw((id) => children[id] ?? [])).toEqual([
    '<0>',
    '├─ <a>',
    '│  └─ <c>',
    '│     └─ <d>',
    '└─ <b>',
    '   └─ c (shown above)',
  ]);
});

test('a chain of 50,000 is drawn whole, in short lines', () => {
  const lines = draw((id) => (id === '49999' ? [] : [String(Number(id) + 1)]));

  expect(inFull(lines)).toEqual(Array.from({ length: 50_000 }, (_, id) => `<${id}>`));
  expect(lines.filter((line) => line.length > 70)).toEqual([]);
});

test('500 stacked diamonds take a few lines each', () => {
  const lines = draw((id) => {
    const level = parseInt(id);
    if (level === 500) return [];
    return id === String(level) ? [`${level}a`, `${level}b`] : [String(level + 1)];
  });

  expect(inFull(lines)).toHaveLength(1501);
  expect(lines.length).toBeLessThan(2500);
});
