// Each test changes the database behind the hub's back, as someone with access to it could.
import { type RawBuilder, sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { treeHeadOf } from '#log';
import { composeMessage, createSeal, generateKeyFile, signingKey } from '#protocol';
import { agent, type AgentOptions, contract, manifestOf } from '#sdk';
import { tamper as tamperWith } from '../audit/desk.js';
import { sharedHub } from '../harness/hub.js';
import { freshSpine } from '../harness/spine.js';

const Pay = contract('pay', 1, { owner: 'a', schema: z.object({ cents: z.int() }) });
const Quote = contract('quote', 1, { owner: 'a', schema: z.object({ cents: z.int() }) });

// A hub stops if a proof happens to pass over a changed entry. A reader must be safe where none does.
const { continuity } = (await sharedHub()).log;
vi.spyOn(continuity, 'confirm').mockImplementation(async (namespace) =>
  treeHeadOf((await continuity.readHead(namespace))!),
);

async function scene() {
  const spine = await freshSpine();
  const { namespace } = spine;
  const { database } = spine.hub.log;
  const handled: number[] = [];
  const newBank = (options: Partial<AgentOptions> = {}) =>
    agent('bank', { team: 'a', onError: () => {}, ...options }).on(Pay, ({ cents }) => void handled.push(cents));
  const payer = agent('payer', { team: 'a', sends: [Pay, Quote] });
  const other = agent('other', { team: 'a' })
    .on(Pay, () => {})
    .on(Quote, () => {});
  await spine.admin.apply(manifestOf(newBank(), other));
  await spine.run(payer);

  const tamper = (statement: RawBuilder<unknown>) =>
    tamperWith(database, sql`${statement} AND namespace = ${namespace}`);
  const changeEvent = async (position: number, data: object) => {
    const [stored] = await database.rows(
      sql<{ entry: Buffer }>`SELECT entry FROM events WHERE namespace = ${namespace} AND position = ${position}`,
    );
    const entry = JSON.parse(stored!.entry.toString());
    const changed = Buffer.from(JSON.stringify({ ...entry, data: { ...entry.data, ...data } }));
    await tamper(sql`UPDATE events SET entry = ${changed} WHERE position = ${position}`);
  };
  /** Starts the bank, and returns why it refused the message, once an honest one has got through after it. */
  const refusal = async (options?: Partial<AgentOptions>) => {
    await payer.publish(Pay, { cents: 1 }, { to: 'bank' });
    await spine.run(newBank(options));
    await expect.poll(() => handled).toEqual([1]);
    const { deadLetters } = await spine.admin.request<any>('{ deadLetters { reason attempts detail } }');
    expect(deadLetters).toMatchObject([{ reason: 'REJECTED', attempts: 1 }]);
    return deadLetters[0].detail;
  };
  return { spine, payer, tamper, changeEvent, refusal };
}

type Scene = Awaited<ReturnType<typeof scene>>;

/** Replaces a stored message by one for a larger amount, with a digest that matches. */
async function rewritten({ payer, tamper, changeEvent }: Scene) {
  const receipt = await payer.publish(Pay, { cents: 5 });
  const position = Number(receipt.position);
  const { header, body, salt } = composeMessage({ id: receipt.id, contract: 'pay@1' }, { payload: { cents: 900 } });
  await tamper(
    sql`UPDATE bodies SET content = ${Buffer.from(body)}, salt = ${Buffer.from(salt, 'base64url')} WHERE position = ${position}`,
  );
  await changeEvent(position, { header });
  return { header, sealPosition: position - 1 };
}

async function sealFor({ spine }: Scene, header: string, key: object, sender: string) {
  const { namespace } = await spine.admin.request<any>('{ namespace { origin } }');
  return createSeal([header], { key: signingKey(key, 'test'), sender, origin: namespace.origin, nowMs: Date.now() });
}

test('a body that was changed in the database never reaches the handler', async () => {
  const { payer, tamper, refusal } = await scene();
  const { position } = await payer.publish(Pay, { cents: 5 });

  await tamper(
    sql`UPDATE bodies SET content = ${Buffer.from('{"payload":{"cents":900}}')} WHERE position = ${position}`,
  );

  expect(await refusal()).toMatch(/^DIGEST_MISMATCH/);
});

test('nor does one that was removed', async () => {
  const { payer, tamper, refusal } = await scene();
  const { position } = await payer.publish(Pay, { cents: 5 });

  await tamper(sql`DELETE FROM bodies WHERE position = ${position}`);

  expect(await refusal()).toBe('DIGEST_MISMATCH: The message has no body.');
});

test('nor one whose header was changed to match', async () => {
  const at = await scene();

  await rewritten(at);

  expect(await at.refusal()).toBe('SEAL_INVALID: The seal does not list this header.');
});

test("nor one that was sealed again with a key that is not the sender's", async () => {
  const at = await scene();
  const { header, sealPosition } = await rewritten(at);

  await at.changeEvent(sealPosition, { token: await sealFor(at, header, generateKeyFile('payer'), 'payer') });

  expect(await at.refusal()).toBe("SEAL_INVALID: The seal was made with a key that is not payer's.");
});

test('nor one that another agent sealed again in its own name', async () => {
  const at = await scene();
  const key = await at.spine.keyFor('other');
  const { header, sealPosition } = await rewritten(at);

  await at.changeEvent(sealPosition, { token: await sealFor(at, header, key, 'other') });

  expect(await at.refusal()).toBe("SEAL_INVALID: The seal is other's, and the message is payer's.");
});

test('nor one that was sealed again with a key that the sender got only later', async () => {
  const at = await scene();
  const { header, sealPosition } = await rewritten(at);

  await at.changeEvent(sealPosition, { token: await sealFor(at, header, await at.spine.keyFor('payer'), 'payer') });

  expect(await at.refusal()).toMatch(/^SEAL_INVALID: .* not valid when the message was admitted/);
});

test('nor one that was meant for another reader', async () => {
  const { payer, tamper, refusal } = await scene();
  const { position } = await payer.publish(Pay, { cents: 5 }, { to: 'other' });

  await tamper(sql`UPDATE deliveries SET slot = 'bank', reader = 'bank' WHERE message = ${position}`);

  expect(await refusal()).toBe('FORBIDDEN: The message is addressed to other, not to bank.');
});

test('nor one that was signed under another contract of the same shape', async () => {
  const { payer, tamper, refusal } = await scene();
  const { position } = await payer.publish(Quote, { cents: 5 });

  await tamper(
    sql`UPDATE deliveries SET slot = 'bank', reader = 'bank', contract = 'pay@1' WHERE message = ${position}`,
  );

  expect(await refusal()).toBe('FORBIDDEN: The message is of quote@1, not of pay.');
});

test('a reader that pins keys refuses any other, even one that the registry lists', async () => {
  const { spine, refusal } = await scene();
  const { agent: listed } = await spine.admin.request<any>('{ agent(name: "payer") { keys { kid } } }');
  const planted = await spine.keyFor('payer');

  await agent('payer', { team: 'a', sends: [Pay], url: spine.hub.url, key: planted }).publish(Pay, { cents: 900 });

  expect(await refusal({ pinnedKeys: { payer: [listed.keys[0].kid] } })).toContain(
    `${planted.kid}, which is not pinned for payer`,
  );
});
