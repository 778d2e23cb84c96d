import { expect, test } from 'vitest';
import { wrap } from './screen.js';

test.each<[string, string, number, string[]]>([
  ['stays whole where it fits', 'one two', 9, ['> one two']],
  ['breaks at spaces', 'one two three', 9, ['> one two', '  three']],
  ['splits a word that is longer than a line', 'abcdefghij', 9, ['> abcdefg', '  hij']],
  ['counts an escape at its printed length', 'a\u001b b', 9, ['> a\\u001b', '  b']],
  ['counts a wide character twice', '水害の請求🔥', 9, ['> 水害の', '  請求🔥']],
  ['says where it was cut', 'one two three four five', 9, ['> one two', '  three …']],
  ['is never cut for a pipe', 'word '.repeat(99), Infinity, [`> ${'word '.repeat(99)}`]],
])('text %s', (_, text, width, lines) => {
  expect(wrap('> ', text, width, 2)).toEqual(lines);
});
