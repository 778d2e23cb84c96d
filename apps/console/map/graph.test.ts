import { expect, test } from 'vitest';
import { around, bestConnected } from './neighbourhood.js';
import { flowsOf, joinSeams, NOBODY } from './seams.js';

const seam = (sender: string, reader: string | null, contract = 'c@1') => ({ sender, reader, contract });
const graphOf = (...pairs: string[][]) => ({
  nodes: [...new Set(pairs.flat())],
  edges: pairs.map(([from, to]) => ({ from: from!, to: to! })),
});

test('seams add up between teams, with waits weighted by their messages', () => {
  const passed = (messages: number, meanWaitMs: number | null) => ({
    messages,
    meanWaitMs,
    deadLetters: 1,
    retried: 0,
  });
  const seams = joinSeams(
    [seam('a1', 'b1'), seam('b1', 'a1')],
    [
      { ...seam('a1', 'b1'), ...passed(1, 100) },
      { ...seam('a2', 'b1'), ...passed(3, 20) },
      { ...seam('a2', 'b2'), ...passed(50, null) },
      { ...seam('a1', null, 'unread@1'), ...passed(1, null) },
    ],
    [{ ...seam('a2', 'b2'), queued: 40, deadLetters: 7, held: 10, leased: 0, oldestWaitMs: 9000 }],
  );

  expect(flowsOf(seams, (agent) => agent[0]!)).toMatchObject([
    { from: 'a', to: NOBODY, messages: 1, isDeclared: false },
    {
      from: 'a',
      to: 'b',
      messages: 54,
      deadLetters: 7,
      meanWaitMs: 40,
      waiting: 50,
      oldestWaitMs: 9000,
      isDeclared: true,
    },
    { from: 'b', to: 'a', messages: 0, meanWaitMs: null, isDeclared: true },
  ]);
});

test('a neighbourhood follows edges both ways, and never through the lack of a reader', () => {
  const graph = graphOf(['a', 'b'], ['c', 'b'], ['c', 'd'], ['a', NOBODY], ['x', NOBODY], ['y', NOBODY]);

  expect([1, 2, 9].map((depth) => around(graph, 'b', depth).nodes.join())).toEqual([
    'a,b,c',
    `${NOBODY},a,b,c,d`,
    `${NOBODY},a,b,c,d`,
  ]);
  expect(bestConnected(graph)).toBe('a');
});

test('a neighbourhood that is too large is cut, and says so', () => {
  const part = around(graphOf(...Array.from({ length: 200 }, (_, number) => ['hub', `a${number}`])), 'hub', 1);

  expect([part.nodes.length, part.edges.length, part.isCut]).toEqual([30, 29, true]);
});

test('a task that nobody holds yet is drawn only once it is ageing', () => {
  const waiting = (oldestWaitMs: number) => [
    { ...seam('a', null), queued: 1, deadLetters: 0, held: 0, leased: 0, oldestWaitMs },
  ];
  const readers = (oldestWaitMs: number) =>
    joinSeams([seam('a', 'b')], [], waiting(oldestWaitMs)).map(({ reader }) => reader);

  expect([readers(59_999), readers(60_000)]).toEqual([['b'], ['b', null]]);
});
