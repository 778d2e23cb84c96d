import { expect, test } from 'vitest';
import { connected, pipeline } from './scene.js';

const times = (count: number, text: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => text(n)).join(' ');
const nested = (rounds: number) =>
  `{ message(id: "x") { ${times(rounds, () => 'authority { approvals { message {')} id ${'} } }'.repeat(rounds)} } }`;
const doubling = `{ ...f0 } ${times(30, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`)} fragment f30 on Query { __typename }`;

test.each([
  ['queryDepth', 'a cycle of types', nested(7)],
  ['queryAliases', 'aliases', `{ ${times(101, (n) => `a${n}: __typename`)} }`],
  ['queryFields', 'one field many times', `{ ${times(4000, () => '__typename')} }`],
  ['queryFields', 'fragments that double', doubling],
  ['queryFields', 'a fragment that spreads itself', '{ ...f } fragment f on Query { ...f }'],
  [
    'queryFields',
    'a fragment that is not used',
    `{ __typename } fragment f on Query { ${times(4000, () => '__typename')} }`,
  ],
])('the limit %s refuses %s, over both transports', async (limit, _, query) => {
  const { admin } = await pipeline();

  for (const client of [admin, connected(admin)]) {
    await expect(client.ask(query)).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      retryable: false,
      details: { limit },
    });
  }
});

test('a document at the limits is answered', async () => {
  const { admin } = await pipeline();

  expect([await admin.ask(nested(6)), await admin.ask(`{ ${times(100, (n) => `a${n}: __typename`)} }`)]).toEqual([
    null,
    'Query',
  ]);
});
