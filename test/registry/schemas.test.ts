import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, test } from 'vitest';
import { checkOffline } from '#hub';
import { seam, version, writer } from './claims.js';

describe('a schema', () => {
  test('that is nested too deeply is refused by name, even where only an annotation is', () => {
    const examples = Array.from({ length: 20_000 }).reduce((inner) => [inner], []);

    expect(() => checkOffline({ contracts: [version(1, { v: { examples } })] })).toThrow(
      '/contracts/0/schema: is nested more than 300 levels',
    );
  });

  test('with a pattern that backtracks elsewhere is answered, even for a megabyte', async () => {
    const { admin, extractor } = await seam();
    await admin.apply({ contracts: [version(2, { s: { type: 'string', pattern: '^(a+)+$' } })], agents: [writer(2)] });

    // A backtracking engine would need 2^1000000 steps, so that there is an answer at all is the test.
    await expect(extractor.publish('claim@2', { s: `${'a'.repeat(1_000_000)}!` })).rejects.toMatchObject({
      code: 'CONTRACT_VIOLATION',
      details: { issues: [{ path: '/s' }] },
    });
    expect(await extractor.publish('claim@2', { s: 'a'.repeat(1_000_000) })).toMatchObject({ duplicate: false });
  });

  test("may share its $id with another contract's, and each keeps its own meaning", async () => {
    const { admin, extractor } = await seam();
    const withId = (number: number, type: string) => ({
      ...version(number),
      schema: {
        $id: 'https://example.com/same',
        properties: { v: { $ref: 'https://example.com/same#/$defs/v' } },
        $defs: { v: { type } },
      },
    });
    await admin.apply({ contracts: [withId(2, 'string'), withId(3, 'integer')], agents: [writer(2, 3)] });

    const outcomes = await Promise.allSettled(
      ['claim@2', 'claim@3'].flatMap((ref) => ['text', 1].map((v) => extractor.publish(ref, { v }))),
    );

    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
  });

  test('with a remote $ref is refused by name, and nothing is fetched', async () => {
    const { admin } = await seam();
    let connections = 0;
    const server = createServer((_, response) => response.end('{}')).on('connection', () => connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const $ref = `http://127.0.0.1:${(server.address() as AddressInfo).port}/schema.json`;

    await expect(admin.apply({ contracts: [version(2, { v: { $ref } })] })).rejects.toMatchObject({
      code: 'MANIFEST_INVALID',
      details: { issues: [{ path: '/contracts/0/schema/properties/v/$ref' }] },
    });

    await once(server.close(), 'close');
    expect(connections).toBe(0);
  });
});
