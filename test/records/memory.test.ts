import { describe, expect, test } from 'vitest';
import { eraseText } from '../erasure/officer.js';
import { until } from '../harness/until.js';
import { RawClient } from '../protocol/raw-client.js';
import { generateKey, type Members, publicHalf } from '../protocol/raw-wire.js';
import { codeOf } from '../protocol/scene.js';
import { confirm, DIGEST, edgesOf, FACT, inboxOf, library, NOTE, read, share, versionOf, write } from './library.js';

/** An entry of memory, with an outside read for its source. */
async function remember(client: RawClient, kind: string, name: string, value: unknown, more: Members = {}) {
  const sources = [await client.mutate('reportRead', { uri: 'urn:test', digest: DIGEST })];
  return write(client, name, value, { kind, confidence: 0.9, sources, ...more });
}

const note = (client: RawClient, name: string, failure: string, more?: Members) =>
  remember(client, 'EPISODIC', name, { failure, cause: 'Unknown', fix: 'None yet' }, more);

async function recall(client: RawClient, text: string, more = ''): Promise<string[]> {
  const found = await client.ask(`mutation ($text: String!) { recall(text: $text ${more}) { name } }`, { text });
  return found.map(({ name }: any) => name);
}

test('working memory belongs to one delivery, outlasts its attempts, and ends with it', async () => {
  const { admin, ada, job } = await library();
  const [first, other] = [await job(ada), await job(ada)];
  const scratch = { kind: 'WORKING', confidence: 1 };
  const { id } = await write(ada, 'progress', 'half', { ...scratch, lease: first.lease });
  await ada.nack(first.lease, 'Crashed.');
  const second = await ada.take();

  expect(await read(ada, { name: 'progress', working: true, lease: second.lease }, 'value')).toEqual({
    value: '"half"',
  });
  expect(await write(ada, 'progress', 'none', { ...scratch, lease: other.lease })).toMatchObject({ version: 1 });
  expect(await codeOf(write(ada, 'progress', 1, scratch))).toBe('BAD_REQUEST');
  await ada.finish(second);

  for (const sought of [{ id }, { id, lease: other.lease }, { name: 'progress' }])
    expect(await read(ada, sought)).toBeNull();
  expect(await versionOf(admin, id, 'state sources')).toEqual({ state: 'ENDED', sources: [first.message.id] });
});

test('an entry of memory has a source and a confidence, and a note says what failed, why, and the fix', async () => {
  const { ada } = await library();

  for (const [attempt, message] of [
    [note(ada, 'a', 'It broke', { confidence: undefined }), /must state its `confidence`/],
    [note(ada, 'a', 'It broke', { confidence: 1.5 }), /\/confidence/],
    [note(ada, 'a', 'It broke', { sources: [] }), /must have a source/],
    [remember(ada, 'EPISODIC', 'a', { failure: 'It broke' }), /\/cause: is required; \/fix: is required/],
    [remember(ada, 'CANONICAL', 'a', 'x'.repeat(20_000)), /16384 bytes in an episodic or canonical entry/],
  ].map(([made, text]) => [(made as Promise<unknown>).catch((error) => error.message), text]))
    expect(await attempt).toMatch(message as RegExp);
});

describe('canonical memory', () => {
  test('an agent cannot confirm its own proposal, with a second key either, and two others can', async () => {
    const { admin, url, namespace, ada, ben, cat, desk } = await library();
    const secondKeyOf = async (name: string) => {
      const key = generateKey(`${namespace}/${name}`);
      await admin.ask(`mutation ($jwk: JSON!) { addKey(principal: "${name}", jwk: $jwk) { kid } }`, {
        jwk: publicHalf(key),
      });
      return RawClient.signIn(url, key);
    };
    const { id, state } = await remember(ada, 'CANONICAL', 'vat', 19);
    expect([state, await read(ben, { name: 'vat' }), await recall(ben, 'vat')]).toEqual(['PROPOSED', null, []]);
    expect(await ben.ask('{ proposals { id name } }')).toEqual([{ id, name: 'vat' }]);

    expect(
      await Promise.all([ada, await secondKeyOf('ada'), desk].map((client) => codeOf(confirm(client, id)))),
    ).toEqual(['FORBIDDEN', 'FORBIDDEN', 'NOT_FOUND']);
    await confirm(ben, id);
    expect(await confirm(await secondKeyOf('ben'), id)).toEqual({ state: 'PROPOSED', confirmedBy: ['ben'] });
    expect(await confirm(cat, id)).toEqual({ state: 'CURRENT', confirmedBy: ['ben', 'cat'] });

    expect(await read(ben, { name: 'vat' })).toEqual({ id, version: 1, value: '19' });
    expect(await inboxOf(admin, 'MEMORY_PROPOSAL')).toEqual([]);
    expect(await codeOf(write(ada, 'vat', 20, { expect: 1 }))).toBe('BAD_REQUEST');
    expect(await codeOf(share(ada, 'vat', { writers: { agents: ['desk'] } }))).toBe('FORBIDDEN');
  });

  test('one person of the owning team is enough, reads the proposal first, and its rivals are rejected', async () => {
    const { curator, ada, ben } = await library();
    const [chosen, rival] = [await remember(ada, 'CANONICAL', 'vat', 19), await remember(ben, 'CANONICAL', 'vat', 7)];
    expect(await inboxOf(curator, 'MEMORY_PROPOSAL')).toEqual([{ subject: chosen.id }, { subject: rival.id }]);
    expect(await curator.ask('{ proposals { value } }')).toEqual([{ value: '19' }, { value: '7' }]);

    expect(await confirm(curator, chosen.id)).toMatchObject({ state: 'CURRENT' });

    expect(await versionOf(ben, rival.id, 'state')).toEqual({ state: 'REJECTED' });
    expect(await codeOf(confirm(curator, rival.id))).toBe('APPROVAL_CLOSED');
    expect(await inboxOf(curator, 'MEMORY_PROPOSAL')).toEqual([]);
  });

  test('a contract sets how many agents it takes, and a correction supersedes only once it is accepted', async () => {
    const { admin, ada, ben } = await library({}, { confirmations: 1 });
    const first = await remember(ada, 'CANONICAL', 'vat', { rate: 16 }, { contract: FACT });
    await confirm(ben, first.id);
    const second = await remember(
      ben,
      'CANONICAL',
      'vat',
      { rate: 19 },
      { contract: FACT, expect: 1, supersedes: 'A typo.' },
    );
    expect(await versionOf(admin, first.id, 'standing state')).toEqual({ standing: 'SOUND', state: 'CURRENT' });
    expect(await versionOf(ada, second.id, 'supersedes')).toEqual({ supersedes: 'A typo.' });

    await confirm(ada, second.id);

    expect(await versionOf(admin, first.id, 'standing state')).toEqual({ standing: 'RETRACTED', state: 'REPLACED' });
  });

  test('nobody confirms what has expired, or what a restriction keeps from them', async () => {
    const { curator, ada, ben } = await library({}, { readers: { agents: ['ada'] } });
    const restricted = await remember(ada, 'CANONICAL', 'vat', { rate: 19 }, { contract: FACT });
    const brief = await remember(ada, 'CANONICAL', 'brief', 1, { ttlMs: 1 });
    await until(async () => expect(await codeOf(read(ada, { id: brief.id }))).toBe('STALE_REFERENCE'));

    expect([await codeOf(confirm(ben, restricted.id)), await codeOf(confirm(curator, brief.id))]).toEqual([
      'FORBIDDEN',
      'APPROVAL_CLOSED',
    ]);
  });

  test('only a person or the proposer rejects, and what is retracted or erased is not confirmed', async () => {
    const { admin, curator, ada, ben } = await library();
    const propose = async (name: string) => (await remember(ada, 'CANONICAL', name, 1)).id;
    const reject = (client: RawClient, id: string) =>
      codeOf(client.mutate('rejectProposal', { id, reason: 'No.' }, '{ id }'));
    const [retracted, erased] = [await propose('a'), await propose('b')];
    await ada.mutate('retract', { id: retracted, reason: 'Wrong.' });
    await eraseText(admin, { record: erased });

    expect([await codeOf(confirm(curator, retracted)), await codeOf(confirm(curator, erased))]).toEqual([
      'APPROVAL_CLOSED',
      'APPROVAL_CLOSED',
    ]);
    expect([await reject(ben, erased), await reject(curator, erased), await reject(ada, retracted)]).toEqual([
      'FORBIDDEN',
      'ok',
      'ok',
    ]);
    expect(await inboxOf(admin, 'MEMORY_PROPOSAL')).toEqual([]);
  });
});

describe('recall', () => {
  test('ranks by the words that match, in any form, and is bounded', async () => {
    const { ada, ben } = await library();
    await note(ada, 'one', 'The invoice was late');
    await note(ada, 'both', 'Parsing invoices failed');
    await note(ada, 'neither', 'The printer jammed');
    await note(ada, 'suppliers/acme.gmbh', 'Nothing came');
    await write(ada, 'artifact', 'parse invoice');

    expect(await recall(ben, 'how do I parse an invoice?')).toEqual(['both', 'one']);
    expect(await recall(ben, 'parse invoice', 'first: 1')).toEqual(['both']);
    expect(await recall(ben, 'acme')).toEqual(['suppliers/acme.gmbh']);
    for (const text of ['', 'the', "'); & | ! <-> :* \0 \ud800"]) expect(await recall(ben, text)).toEqual([]);
    await expect(recall(ben, 'invoice', 'first: 51')).rejects.toMatchObject({ details: { limit: 'recalled' } });
  });

  test('leaves out what the caller may not read, what is filtered, and what is expired, retracted or untrusted', async () => {
    const { admin, manifest, curator, ada, ben, cat, desk } = await library();
    await admin.apply({ agents: [{ ...manifest.agents.find(({ name }) => name === 'cat'), untrusted: true }] });
    await note(ada, 'plain', 'invoice');
    const doubtful = await note(ada, 'doubtful', 'invoice', { confidence: 0.4 });
    const brief = await note(ada, 'brief', 'invoice', { ttlMs: 1 });
    await note(desk, 'foreign', 'invoice');
    await note(cat, 'scraped', 'invoice');
    await ada.mutate('retract', { id: (await note(ada, 'wrong', 'invoice')).id, reason: 'Wrong.' });
    await confirm(curator, (await remember(ada, 'CANONICAL', 'fact', 'invoice')).id);
    const sorted = async (more?: string) => (await recall(ben, 'invoice', more)).sort();

    await until(async () => expect(await sorted()).toEqual(['doubtful', 'fact', 'plain']));
    expect(await sorted('minConfidence: 0.5, kinds: [EPISODIC]')).toEqual(['plain']);
    expect(await sorted('minConfidence: 0.5, untrusted: true')).toEqual(['fact', 'plain', 'scraped']);
    expect(await sorted('since: "2999-01-01T00:00:00Z"')).toEqual([]);
    await expect(read(ben, { id: brief.id })).rejects.toMatchObject({
      code: 'STALE_REFERENCE',
      details: { version: 1 },
    });
    const { at, expiresAt } = await versionOf(admin, doubtful.id, 'at expiresAt');
    expect(Date.parse(expiresAt) - Date.parse(at)).toBe(7 * 86_400_000);
  });

  test('what a handler recalls joins the lineage of what it sends', async () => {
    const { admin, ada, ben, job } = await library();
    const { id } = await note(ben, 'lesson', 'invoice');
    const held = await job(ada);

    await recall(ada, 'invoice', `lease: "${held.lease}"`);
    const [output] = await ada.finish(held, { contract: NOTE });

    expect(await edgesOf(admin, output!)).toContainEqual([id, output]);
  });
});
