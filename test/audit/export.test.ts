import { existsSync, readdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { connect } from '#sdk';
import { describeFinding, type Trust } from '#verifier';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { Terminal } from '../cli/terminal.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { checkpointOf, exportOf, tamper, terminalAt, trustIn, writerIn } from './desk.js';

async function smallLog() {
  const spine = await freshSpine();
  const writer = await writerIn(spine);
  const positions: number[] = [];
  for (const payload of ['pay 100', 'é 🙂 \ufffd \0 \u001b "/\\', { a: [1.5] }]) {
    positions.push(Number((await writer.publish('note@1', payload)).position));
  }
  await spine.admin.request('mutation { pause(agent: "reader", reason: "a reason") }');
  const size = Number((await checkpointOf(spine.admin)).size);
  return {
    spine,
    writer,
    positions,
    size,
    terminal: terminalAt(spine.hub.url, spine.adminKey),
    trust: await trustIn(spine.admin),
  };
}

async function operator(spine: Spine, roles: ('auditor' | 'architect')[], teams?: string[]) {
  const name = [...roles, ...(teams ?? [])].join('-');
  await spine.admin.apply({ operators: [{ name, roles, teams }] });
  return spine.keyFor(name);
}

test("an auditor's export verifies with no hub, and a tampered copy names the position", async () => {
  const { spine, positions } = await smallLog();
  const online = terminalAt(spine.hub.url, await operator(spine, ['auditor']));
  const [key, earlier] = await Promise.all([online.run('audit', 'key'), online.run('audit', 'checkpoint')]);
  const exported = await online.run('audit', 'export', '--out', 'log.jsonl');
  const file = await exportOf(online);
  const offline = new Terminal();
  offline.write('crlf.jsonl', file.replaceAll('\n', '\r\n'));
  offline.write('tampered.jsonl', file.replace('pay 100', 'pay 900'));
  offline.write('earlier', earlier.stdout);
  offline.write('log.key', key.stdout);

  const [sound, sinceExport, tampered, keyless, privateKey] = await Promise.all([
    offline.run('audit', 'verify', 'crlf.jsonl', '--key', key.stdout.trim(), '--since', 'earlier'),
    offline.json('audit', 'verify', 'crlf.jsonl', '--key', 'log.key', '--since', online.path('log.jsonl')),
    offline.run('audit', 'verify', 'tampered.jsonl', '--key', 'log.key'),
    offline.run('audit', 'verify', 'crlf.jsonl'),
    offline.run('audit', 'verify', 'crlf.jsonl', '--key', online.path('key.json')),
  ]);

  expect(key.stdout).toMatch(/^spine\/\S+\+[0-9a-f]{8}\+\S{44}\n$/);
  expect(exported).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Exporting: \d+ of \d+ events/) });
  expect(statSync(online.path('log.jsonl')).mode & 0o777).toBe(0o600);
  expect(JSON.parse(file.split('\n')[positions[0]!]!).body).toBe('{"payload":"pay 100"}');
  expect(sound).toMatchObject({ code: 0, stdout: expect.stringContaining('It extends the earlier checkpoint') });
  expect(sinceExport).toMatchObject({ verified: true, messages: 3, bodies: { present: 4, erased: 0, missing: 0 } });
  expect(tampered).toMatchObject({ code: 1, stdout: expect.stringContaining(`Position ${positions[0]}: The body`) });
  expect([keyless.code, privateKey.code]).toEqual([2, 2]);
  expect(privateKey.stderr).not.toContain('"d"');
});

test("only one who may read every team's bodies can export, and a refused export leaves no file", async () => {
  const { spine, writer } = await smallLog();
  const keys = [await operator(spine, ['architect']), await operator(spine, ['auditor'], ['a'])];
  const [architect, teamAuditor] = keys.map((key) => connect({ url: spine.hub.url, key }));
  const forbidden = { code: 'FORBIDDEN' };
  const terminal = terminalAt(spine.hub.url, keys[0]!);

  for (const client of [writer, architect!, teamAuditor!])
    await expect(client.request('{ entries { body } }')).rejects.toMatchObject(forbidden);
  for (const client of [writer, teamAuditor!])
    await expect(client.request('{ inclusionProof(position: 1, size: 2) }')).rejects.toMatchObject(forbidden);
  expect(await terminal.run('audit', 'export', '--out', 'log.jsonl')).toMatchObject({ code: 1 });
  expect(readdirSync(terminal.folder)).toEqual(['key.json']);
  expect(await terminal.run('audit', 'export', '--out', 'no/log.jsonl')).toMatchObject({ code: 2 });
  expect(existsSync(terminal.path('no'))).toBe(false);
});

test('a page of large bodies ends early, and the export still has them all', async () => {
  const { spine, writer, terminal, trust, size } = await smallLog();
  for (let count = 0; count < 4; count++) await writer.publish('note@1', 'x'.repeat(1_000_000));

  const { entries } = await spine.admin.request<any>(`{ entries(after: ${size}) { body } }`);

  expect(entries.filter(({ body }: any) => body)).toHaveLength(3);
  expect(verdictOn(await exportOf(terminal), trust)).toMatchObject({ verified: true, messages: 7 });
});

describe('a change to the file', () => {
  let file: string;
  let trust: Trust;
  beforeAll(async () => {
    const log = await smallLog();
    [file, trust] = [await exportOf(log.terminal), log.trust];
  });

  test('of any one byte fails verification', () => {
    const bytes = Buffer.from(file);
    const anywhere = fc.noBias(fc.nat(bytes.length - 1));
    // Neighbours and the other case are what spare bits and escapes would let through.
    const flip = fc.oneof(fc.constantFrom(1, 2, 0x20), fc.integer({ min: 1, max: 255 }));
    const edited = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(anywhere, flip).map(([at, bits]) => Buffer.from(bytes.with(at, bytes[at]! ^ bits))),
      },
      anywhere.map((at) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 1)])),
      anywhere.map((at) => bytes.subarray(0, at)),
      fc
        .tuple(anywhere, fc.constantFrom(' ', '\n', '0', '\\', '='))
        .map(([at, extra]) => Buffer.concat([bytes.subarray(0, at), Buffer.from(extra), bytes.subarray(at)])),
    );

    expect(verdictOn(bytes, trust).verified).toBe(true);
    fc.assert(
      fc.property(edited, (changed) => !verdictOn(changed, trust).verified),
      { numRuns: 1000, endOnFailure: true },
    );
  });

  test.each<[string, (lines: string[]) => string[], RegExp]>([
    [
      'edits an entry',
      (lines) => lines.with(5, lines[5]!.replace('admin', 'adnim')),
      /^Position 5: The entry was changed/,
    ],
    ['deletes one', (lines) => lines.toSpliced(5, 1), /^Position 5: The entry is missing/],
    ['swaps two', (lines) => lines.with(5, lines[6]!).with(6, lines[5]!), /^Position 5: The entry is out of order/m],
    ['cuts it short', (lines) => [...lines.slice(0, 6), ''], /^Position 6: The file ends here/],
    [
      'drops the last entries',
      (lines) => [...lines.slice(0, 6), ...lines.slice(-2)],
      /^Position 6: The entries from here to \d+ are missing/,
    ],
  ])('that %s is reported with its position', (_, change, fault) => {
    const { findings } = verdictOn(change(file.split('\n')).join('\n'), trust);

    expect(findings.map(describeFinding).join('\n')).toMatch(fault);
  });
});

test('each change in the database is reported with its position', async () => {
  const { spine, terminal, trust, positions, size } = await smallLog();
  const [edited, bodiless, rewritten] = positions;
  const at = (position: number | string | undefined) => `namespace = '${spine.namespace}' AND position = ${position}`;
  await tamper(
    spine.hub.log.database,
    `UPDATE events SET entry = decode(replace(encode(entry, 'escape'), '"hop":1', '"hop":2'), 'escape') WHERE ${at(edited)}`,
    `DELETE FROM events WHERE ${at(3)}`,
    `UPDATE events e SET (entry, fingerprint) = (SELECT entry, fingerprint FROM events WHERE ${at('11 - e.position')}) WHERE ${at('ANY(ARRAY[5, 6])')}`,
    `DELETE FROM events WHERE ${at(size)}`,
    `DELETE FROM bodies WHERE ${at(bodiless)}`,
    `UPDATE bodies SET content = '{"payload":{"a":[2.5]}}' WHERE ${at(rewritten)}`,
  );

  const { findings } = verdictOn(await exportOf(terminal), trust);

  expect(findings.map(describeFinding)).toEqual([
    expect.stringMatching('^Position 3: The entry is missing'),
    'Position 5: The entry here is that of position 6.',
    'Position 6: The entry here is that of position 5.',
    expect.stringMatching(`^Position ${edited}: The entry was changed`),
    expect.stringMatching(`^Position ${rewritten}: The body or its salt was changed`),
    expect.stringMatching(`^Position ${size}: The entry is missing`),
    expect.stringMatching(`^Position ${bodiless}: The body is missing, and no erasure lists it`),
  ]);
});

test('an entry that was changed along with its fingerprint still fails the checkpoint', async () => {
  const { spine, terminal, trust } = await smallLog();
  const where = `WHERE namespace = '${spine.namespace}' AND position = 3`;
  await tamper(
    spine.hub.log.database,
    `UPDATE events SET entry = entry || ' '::bytea ${where}`,
    `UPDATE events SET fingerprint = substr(sha256('\\x00'::bytea || entry), 1, 4) ${where}`,
  );

  expect(verdictOn(await exportOf(terminal), trust).findings).toMatchObject([{ kind: 'CHECKPOINT' }]);
});
