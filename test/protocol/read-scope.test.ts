import { expect, test } from 'vitest';
import { RawClient } from './raw-client.js';
import { codeOf, contract, scene } from './scene.js';

const withFields = (ref: string, properties: object, required: string[]) =>
  contract(ref, { schema: { type: 'object', properties, required } });

test('a scope with a version covers the versions that are read as it, and no other', async () => {
  const [n, text] = [{ type: 'integer' }, { type: 'string' }];
  const { url, writer, reader } = await scene({
    contracts: [
      withFields('job@1', { n }, ['n']),
      withFields('job@2', { n, note: text }, ['n']),
      withFields('job@3', { text }, ['text']),
    ],
    agents: { writer: { sends: ['job@2', 'job@3'] }, reader: { reads: ['job@1', 'job@3'] } },
  });
  const narrowed = await RawClient.signIn(url, reader.key, 'read:job@1');
  const id = await writer.send({ contract: 'job@2', payload: { n: 1 } });
  await writer.send({ contract: 'job@3', payload: { text: 'other' } });

  const claimed = await narrowed.claim();

  expect(claimed).toMatchObject([{ message: { id } }]);
  expect(await narrowed.ask('query ($id: ID!) { message(id: $id) { id } }', { id })).toEqual({ id });
  expect(await narrowed.ack(claimed)).toMatchObject([{ lease: claimed[0]!.lease }]);
  expect(await codeOf(narrowed.claim({ contracts: ['job@3'] }))).toBe('FORBIDDEN');
});
