import { expect, test } from 'vitest';
import { post } from './raw-client.js';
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

test('a flood of oversized, deep and aliased queries is refused on both transports, and the hub stays ready', async () => {
  const { url, admin } = await pipeline();
  const aliased = `{ ${times(2000, (n) => `a${n}: __typename`)} }`;
  const oversized = `{ __typename } #${'x'.repeat(2 ** 23)}`;
  const flood = [admin, connected(admin)].flatMap((client) =>
    // Each is another text, so that no cache spares the hub any.
    Array.from({ length: 20 }, (_, n) => client.ask(`${n % 2 ? aliased : nested(100)} #${n}`).catch((error) => error)),
  );
  const huge = [
    post(url, admin.token, JSON.stringify({ query: oversized })),
    connected(admin)
      .request(oversized)
      .catch((closed) => closed),
  ];

  const probes = await Promise.all(flood.map(async (refused) => (await refused, await fetch(`${url}/readyz`)).status));

  expect(new Set(probes)).toEqual(new Set([200]));
  expect(new Set((await Promise.all(flood)).map(({ details }) => details.limit))).toEqual(
    new Set(['queryTokens', 'queryDepth']),
  );
  expect(await Promise.all(huge)).toMatchObject([{ status: 413 }, { code: 1009 }]);
});

test('a document at the limits is answered', async () => {
  const { admin } = await pipeline();

  expect([await admin.ask(nested(6)), await admin.ask(`{ ${times(100, (n) => `a${n}: __typename`)} }`)]).toEqual([
    null,
    'Query',
  ]);
});
