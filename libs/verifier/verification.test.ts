import { expect, test } from 'vitest';
import type { SigningKey } from '#protocol';
import { parseCheckpoint } from './checkpoint.js';
import { signHandover } from './handover.js';
import { verdictOn, WrittenLog } from './log.fixture.js';
import { formatVerifierKey } from './note.js';

const faultsOf = (log: WrittenLog, file = log.export(), trust = log.trust) =>
  verdictOn(file, trust).findings.map(({ position, message }) => `${position}: ${message}`);

/** Positions: 3 is a key, 4 a seal, 5 its message, and 6 an event with a reason. */
async function honest() {
  const log = new WrittenLog();
  (await log.seal('intake', log.addKey('intake'), {}, 'é \ufffd 🙂 \0 \u001b \ud800 / "'))();
  log.explain('why');
  return log;
}

test('an export verifies with either line ending, however it is cut into chunks', async () => {
  const log = await honest();

  for (const file of [log.export(), log.export().replaceAll('\n', '\r\n')]) {
    for (const chunkBytes of [1, 7, Infinity]) {
      expect(verdictOn(file, log.trust, chunkBytes)).toMatchObject({
        verified: true,
        entries: 6,
        messages: 1,
        gatewayAttested: 0,
        seals: 1,
        bodies: { present: 2 },
      });
    }
  }
});

test.each<[string, (file: string) => string]>([
  ['a space between members', (file) => file.replace('"position":3,', '"position": 3,')],
  ['an escape for a plain letter', (file) => file.replace('why', '\\u0077hy')],
  ['an escaped slash', (file) => file.replace(' / ', ' \\/ ')],
  ['a lone surrogate for a replacement character', (file) => file.replace('\ufffd', '\\udc00')],
  ['a number in another form', (file) => file.replace('"position":3,', '"position":3.0,')],
  ['a member twice', (file) => file.replace('"body":', '"body":"forged","body":')],
  ['a member more', (file) => file.replace('"body":', '"note":"","body":')],
  [
    'spare bits in a salt',
    (file) =>
      file.replace(/("salt":".{21})(.)/, (_, start, last) => start + String.fromCharCode(last.charCodeAt(0) + 1)),
  ],
  [
    'spare bits in the signature',
    (file) => file.replace(/(.)(=\\n"}\n)$/, (_, last, end) => String.fromCharCode(last.charCodeAt(0) + 1) + end),
  ],
  ['a second signature', (file) => file.replace(/"}\n$/, '— other AAAAAAAA\\n"}\n')],
  ['a body where none belongs', (file) => file.replace('"}\n{"position":2', '","salt":"","body":""}\n{"position":2')],
  ['a byte order mark', (file) => `\ufeff${file}`],
  ['an empty line', (file) => file.replace('\n', '\n\n')],
  ['a line appended', (file) => `${file}${file.split('\n')[3]}\n`],
  ['a space appended', (file) => `${file} `],
  ['no last newline', (file) => file.slice(0, -1)],
  ['no heading', (file) => file.slice(file.indexOf('\n') + 1)],
  ['nothing at all', () => ''],
])('an export with %s does not verify', async (_, rewrite) => {
  const log = await honest();

  expect(verdictOn(rewrite(log.export()), log.trust).verified).toBe(false);
});

const forIntake = (kid: string) => ({ iss: 'spine', sub: 'intake', sub_kid: kid });

test.each<[string, (log: WrittenLog, key: SigningKey) => Promise<unknown>, RegExp]>([
  ['was made for another log', (log, key) => log.seal('intake', key, { aud: 'elsewhere' }), /^4: .*another log/],
  ["has another's key", (log, key) => log.seal('payer', key), /^4: .*its key is intake's/],
  [
    'is signed by another key than it names',
    (log, key) => log.seal('intake', { ...log.hubKey, kid: key.kid }),
    /^4: .*does not verify/,
  ],
  ['has a key that is not listed', (log) => log.seal('intake', new WrittenLog().hubKey), /^4: .*not listed/],
  [
    'lists another header',
    async (log, key) => (await log.seal('intake', key, { msgs: ['x'] }))(),
    /^5: .*does not list/,
  ],
  [
    "is an agent's in another's name",
    (log, key) => log.seal('payer', key, { iss: 'intake', sub: 'payer' }),
    /^4: .*only the hub may seal for another/,
  ],
  ["claims to be the hub's", (log, key) => log.seal('intake', key, forIntake(key.kid)), /^4: .*its key is intake's/],
  [
    "is the hub's for someone else",
    async (log, { kid }) =>
      (await log.seal('intake', log.hubKey, { ...forIntake(kid), sub: 'payer' }))({ callerKid: kid }),
    /^5: .*"payer"'s/,
  ],
  [
    "is the hub's, where the entry hides that",
    async (log, { kid }) => (await log.seal('intake', log.hubKey, forIntake(kid)))(),
    /^5: .*is not its seal's `sub_kid`/,
  ],
  [
    "is the hub's, for a caller with another's key",
    async (log) => {
      const { kid } = log.addKey('payer');
      (await log.seal('intake', log.hubKey, forIntake(kid)))({ callerKid: kid });
    },
    /^6: .*names no key of "intake"'s/,
  ],
  [
    "is the hub's, for a caller whose key had ended",
    async (log, { kid }) => {
      log.append('key.retired', { kid });
      (await log.seal('intake', log.hubKey, forIntake(kid)))({ callerKid: kid });
    },
    /^6: .*caller's key .* had ended at position 4/,
  ],
  [
    "is its sender's, where the entry says a gateway's",
    async (log, key) => (await log.seal('intake', key))({ callerKid: key.kid }),
    /^5: .*is not its seal's `sub_kid`/,
  ],
  [
    'has a key that ended before the message',
    async (log, key) => {
      const publish = await log.seal('intake', key);
      log.append('key.retired', { kid: key.kid });
      publish();
    },
    /^6: .*had ended at position 5/,
  ],
  [
    'had expired',
    async (log, key) => {
      const publish = await log.seal('intake', key);
      log.nowMs += 331_000;
      publish();
    },
    /^5: .*had expired/,
  ],
  [
    'is used twice for one header',
    async (log, key) => {
      const publish = await log.seal('intake', key);
      publish();
      publish();
    },
    /^6: .*no seal/,
  ],
])('a seal that %s is a finding, though the checkpoint covers it', async (_, write, fault) => {
  const log = new WrittenLog();
  await write(log, log.addKey('intake'));

  expect(faultsOf(log)).toEqual([expect.stringMatching(fault)]);
});

test('a message stands after its key is revoked, and so does one that the hub sealed for its sender', async () => {
  const log = new WrittenLog();
  const key = log.addKey('intake');
  (await log.seal('intake', key))();
  (await log.seal('intake', log.hubKey, forIntake(key.kid)))({ callerKid: key.kid });
  log.append('key.revoked', { kid: key.kid });

  expect(verdictOn(log.export(), log.trust)).toMatchObject({ verified: true, messages: 2, gatewayAttested: 1 });
});

test('a body may be absent only where a later erasure lists it', async () => {
  const log = await honest();
  log.append('bodies.erased', { positions: [5, 8] });
  log.explain('listed too early');
  for (const position of [5, 6, 8]) log.dropBody(position);

  expect(verdictOn(log.export(), log.trust)).toMatchObject({
    bodies: { present: 0, erased: 1, missing: 2 },
    findings: [6, 8].map((position) => ({ position, kind: 'BODY' })),
  });
});

test("after the hub's key is rotated, the new key checks the export and the old one's checkpoints still count", async () => {
  const log = await honest();
  const [old, oldTrust, since] = [log.hubKey, log.trust, parseCheckpoint(log.checkpoint())];
  log.hubKey = log.addKey('spine');
  log.append('key.retired', { kid: old.kid });
  log.explain('later');

  expect(faultsOf(log, log.export(), { ...log.trust, since })).toEqual([]);
  expect(faultsOf(log, log.export(), oldTrust)).toEqual([expect.stringContaining('not signed by this key')]);
  log.hubKey = old;
  expect(faultsOf(log)).toEqual([expect.stringContaining('had ended at position 8')]);
  log.hubKey = log.addKey('intake');
  expect(faultsOf(log)).toEqual([expect.stringContaining("does not list the checkpoint's key")]);
});

test('an old key leads to the present one only by handovers that were signed in turn, by keys that have not leaked', async () => {
  const log = await honest();
  const trust = log.trust;
  const rotate = (signers: SigningKey[]) => {
    const [old, checkpoint] = [log.hubKey, parseCheckpoint(log.checkpoint())];
    log.hubKey = log.addKey('spine');
    log.append('hub-key.rotated', { checkpoint: signHandover(checkpoint, log.hubKey, signers) });
    log.append('key.retired', { kid: old.kid });
    return old;
  };
  const advice = (from = trust) => faultsOf(log, log.export(), from);

  const first = rotate([log.hubKey]);
  const secondTrust = log.trust;
  rotate([log.hubKey]);
  expect(advice()).toEqual([expect.stringContaining(`again with that: ${formatVerifierKey(log.trust.key)}`)]);

  log.append('key.revoked', { kid: first.kid });
  expect(advice()).toEqual([expect.stringContaining('No handover that can be trusted')]);
  expect(advice(secondTrust)).toEqual([expect.stringContaining('again with that')]);

  rotate([]);
  expect(advice(secondTrust)).toEqual([expect.stringContaining('No handover that can be trusted')]);
});

test('an earlier checkpoint shows a rollback and a fork, and a forged one shows nothing', async () => {
  const log = await honest();
  const trust = { ...log.trust, since: parseCheckpoint(log.checkpoint()) };
  const forged = parseCheckpoint(log.checkpoint().replace('\n6\n', '\n5\n'));

  log.lines.pop();
  expect(faultsOf(log, log.export(), trust)).toEqual([expect.stringMatching(/^6: The log was rolled back/)]);
  log.explain('another history');
  expect(faultsOf(log, log.export(), trust)).toEqual([expect.stringMatching(/^6: The log has forked/)]);
  expect(faultsOf(log, log.export(), { ...trust, since: forged })).toEqual([expect.stringContaining('not signed')]);
});

test('a bundle verifies by its proofs, and names an entry that is not in the log', async () => {
  const log = await honest();
  const bundle = log.bundle([1, 2, 3, 4, 5]);

  expect(verdictOn(bundle, log.trust)).toMatchObject({
    verified: true,
    scope: 'bundle',
    entries: 5,
    checkpoint: { size: 6 },
  });
  expect(faultsOf(log, log.bundle([1, 2, 3, 5]))).toEqual([expect.stringMatching(/^5: .*no seal/)]);
  log.explain('later');
  const misproven = bundle.replace(/^.*"position":3,.*\n/m, `${log.bundle([3]).split('\n')[1]}\n`);
  expect(faultsOf(log, misproven)).toEqual([expect.stringMatching(/^3: .*do not lead to/)]);
});

test('a file of nothing but faults is counted, and only the first are kept', async () => {
  const { findings, findingCount } = verdictOn('x\n'.repeat(5000), new WrittenLog().trust);

  expect([findings.length, findingCount]).toEqual([101, 5001]);
});
