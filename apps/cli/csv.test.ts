import { expect, test } from 'vitest';
import { csv } from './csv.js';

const cellFor = (text: string) => csv([text], { text: (row) => row })[1];

test.each([
  '=1+1',
  '+1',
  '-1',
  '@SUM(A1)',
  '＝1',
  '1e5',
  '007',
  '1-2',
  '2027-03-31',
  'mar-1',
  'SEPT2',
  'okt.5',
  'TRUE',
  "'a",
])('a spreadsheet is told that %s is text', (text) => expect(cellFor(text)).toBe(`'${text}`));

test.each(['scorer', 'claims.raw@1', 'agent-7', 'marketing1', 'may', 'équipe', ''])('%j is left as it is', (text) =>
  expect(cellFor(text)).toBe(text),
);

test.each([
  ['a,"b"', '"a,""b"""'],
  [' =1', `"' =1"`],
  ['a;=1', `"a;'=1"`],
])('%j cannot start another cell, or a formula in one', (text, cell) => expect(cellFor(text)).toBe(cell));
