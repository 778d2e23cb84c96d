import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runNode } from './harness/processes.js';
import { scratchFolder } from './harness/scratch.js';
import { freshSpine } from './harness/spine.js';

const schema = { type: 'object', properties: { text: { type: 'string' }, at: { type: 'number' } }, required: ['text'] };
const contract = (name: string, version: number) => ({ name, version, owner: 'intake', schema });
const manifest = {
  contracts: [contract('claims.raw', 1), contract('claims.raw', 3), contract('claims.raw', 4), contract('payout', 1)],
  agents: [{ name: 'intake', team: 'intake', sends: ['claims.raw@3'], reads: ['payout@1'] }],
};

async function gen(...args: string[]): Promise<{ code: number | string; output: string; types: string[] }> {
  const { exited, lines } = runNode(['dist/apps/cli/main.js', 'gen', ...args]);
  const code = await exited;
  return { code, output: lines.join('\n'), types: lines.flatMap((line) => /^export type (\w+)/.exec(line)?.[1] ?? []) };
}

function saved(name: string, value: unknown): string {
  const file = join(scratchFolder(), name);
  writeFileSync(file, JSON.stringify(value));
  return file;
}

test('spine gen writes the same file from a hub as from manifests, and --check tells when it is stale', async () => {
  const spine = await freshSpine();
  await spine.admin.apply(manifest);
  const asAdmin = ['--url', spine.hub.url, '--key', saved('admin.key.json', spine.adminKey)];
  const asAgent = ['--url', spine.hub.url, '--key', saved('intake.key.json', await spine.keyFor('intake'))];
  const out = join(scratchFolder(), 'new folder', 'contracts.py');

  expect(await gen('pydantic', ...asAdmin, '--out', out)).toMatchObject({
    code: 0,
    output: `Wrote 4 contract versions to ${out}.`,
  });
  const written = readFileSync(out, 'utf8').replaceAll('\n', '\r\n');
  writeFileSync(out, written);
  await spine.admin.apply({ contracts: [{ name: 'claims.raw', version: 4, retired: true }] });

  const [offline, stale, named, ofAgent, unlisted] = await Promise.all([
    gen('pydantic', '--from', saved('spine.json', manifest), '--out', out, '--check'),
    gen('pydantic', ...asAdmin, '--out', out, '--check'),
    gen('typescript', 'claims.raw', ...asAgent),
    gen('typescript', '--agent', 'intake', ...asAgent),
    gen('typescript', ...asAgent),
  ]);

  expect(offline).toMatchObject({ code: 0, output: `${out} is up to date.` });
  expect(stale).toMatchObject({ code: 1, output: expect.stringContaining('is stale') });
  expect(readFileSync(out, 'utf8')).toBe(written);
  expect(named).toMatchObject({ code: 0, types: ['ClaimsRawV1', 'ClaimsRawV3'] });
  expect(ofAgent).toMatchObject({ code: 0, types: ['ClaimsRawV3', 'PayoutV1'] });
  expect(unlisted).toMatchObject({ code: 1, output: expect.stringContaining('Name them, or pass --agent') });
});

test('spine gen json-schema exports one version, and says what is wrong with any other call', async () => {
  const from = ['--from', saved('spine.json', manifest)];
  const [one, several, unknown, nowhere] = await Promise.all([
    gen('json-schema', 'payout', '--json', ...from),
    gen('json-schema', 'claims.raw', ...from),
    gen('json-schema', 'payout@2', ...from),
    gen('json-schema', 'payout', '--check', ...from),
  ]);

  const { text, warnings } = JSON.parse(one.output);
  expect(JSON.parse(text)).toEqual({ ...schema, additionalProperties: false });
  expect(warnings).toEqual(['#/properties/at: OpenAI would refuse an optional field.']);
  expect(several).toMatchObject({ code: 2, output: expect.stringContaining('claims.raw@1, claims.raw@3') });
  expect(unknown).toMatchObject({ code: 1, output: 'NOT_FOUND: There is no contract payout@2 in the manifests.' });
  expect(nowhere).toMatchObject({ code: 2, output: expect.stringContaining('--check needs --out') });
});
