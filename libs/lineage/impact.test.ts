import { expect, test } from 'vitest';
import { type Edge, impactOfLosing } from './impact.js';

/** Each seam is "sender contract reader". */
function losing(subject: string, ...seams: string[]) {
  const edges = seams.map((seam): Edge => {
    const [near = '', contract = '', far = '', undeclared] = seam.split(' ');
    return { near, far, contract, declared: !undeclared, lastSeenAtMs: null, queued: 0 };
  });
  const providersOf = ({ contract }: Edge) =>
    edges.filter((e) => e.declared && e.contract === contract).map((e) => e.near);
  return impactOfLosing(subject, edges, providersOf).map(
    ({ path, breaks, standIns }) => `${path.join('>')} ${breaks ? 'breaks' : 'stands'} [${standIns.join()}]`,
  );
}

test('a break passes down a chain', () => {
  expect(losing('a', 'a x b', 'b y c')).toEqual(['a>b breaks []', 'a>b>c breaks []']);
});

test('another sender of the same contract stands in, and shields all below', () => {
  expect(losing('a', 'a x b', 'spare x b', 'b y c')).toEqual(['a>b stands [spare]', 'a>b>c stands []']);
});

test('a stand-in that breaks too is none', () => {
  expect(losing('a', 'a x b', 'a x c', 'b y d', 'c y d')).toEqual([
    'a>b breaks []',
    'a>c breaks []',
    'a>b>d breaks []',
  ]);
});

test('an agent does not stand in for its own input', () => {
  expect(losing('a', 'a x b', 'b x b')).toEqual(['a>b breaks []']);
});

test('a cycle ends, and the agent is not its own dependent', () => {
  expect(losing('a', 'a x b', 'b y a')).toEqual(['a>b breaks []']);
});

test('a seam that is no longer declared shows, and breaks nothing', () => {
  expect(losing('a', 'a x b undeclared')).toEqual(['a>b stands []']);
});

test('of two paths of one length, the one that breaks is shown', () => {
  expect(losing('a', 'a x b', 'spare x b', 'a y c', 'b p d', 'c q d').at(-1)).toBe('a>c>d breaks [b]');
});
