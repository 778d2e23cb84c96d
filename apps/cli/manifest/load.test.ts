import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { manifestInvalid, parseManifest } from '#protocol';
import { loadManifest } from './load.js';
import { SECTIONS } from './members.js';
import type { Fault, ManifestRefusal } from './refusal.js';

type Files = Record<string, string | Buffer>;

const SCHEMA = { type: 'object', description: 'Größe', properties: { id: { type: 'string' } } };
const CONTRACTS = `contracts:
  - name: claim
    version: 1
    owner: intake
    lease: 45s
    schema: ${JSON.stringify(SCHEMA)}
`;
const AGENTS = `agents:
  - name: intake
    team: intake
    sends: [claim@1]
`;
const CLEAN = CONTRACTS + AGENTS;
const INPUT = {
  contracts: [{ name: 'claim', version: 1, owner: 'intake', lease: '45s', schema: SCHEMA }],
  agents: [{ name: 'intake', team: 'intake', sends: ['claim@1'] }],
};
const MANIFEST = parseManifest(INPUT);

const withSchemaAt = (path: string) => CLEAN.replace(JSON.stringify(SCHEMA), path);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

function folderWith(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), 'spine manifest-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Each fault as `file:line:column message`, with paths from the folder. */
function faultsIn(refusal: unknown, folder: string): string[] {
  return ((refusal as ManifestRefusal).details.issues as Fault[]).map(({ file, line, column, message }) =>
    `${[relative(folder, file) || '.', line, column].filter(Boolean).join(':')} ${message}`.replace(folder, '.'),
  );
}

test.each<[string, Files]>([
  ['a clean file', { 'm.yaml': CLEAN }],
  ['JSON', { 'm.json': JSON.stringify(INPUT, null, '\t') }],
  ['JSON with comments', { 'm.json': `// ours\n${JSON.stringify(INPUT)}` }],
  ['no extension', { Spinefile: CLEAN }],
  ['a byte order mark', { 'm.yaml': `\ufeff${CLEAN}` }],
  ['CRLF', { 'm.yaml': CLEAN.replaceAll('\n', '\r\n') }],
  ['CR alone', { 'm.yaml': CLEAN.replaceAll('\n', '\r') }],
  ['UTF-16LE', { 'm.yaml': utf16(`\ufeff${CLEAN}`) }],
  ['UTF-16BE with no mark', { 'm.json': utf16(JSON.stringify(INPUT)).swap16() }],
  ['comments', { 'm.yaml': `# ours\n${CLEAN.replaceAll('\n', ' # why\n')}` }],
  ['a quoted version', { 'm.yaml': CLEAN.replace('version: 1', 'version: "1"') }],
  ['a duration in words', { 'm.yaml': CLEAN.replace('45s', '45 seconds') }],
  ['an empty section and $schema', { 'm.yaml': `$schema: x.json\noperators:\n${CLEAN}` }],
  ['several documents', { 'm.yaml': `---\n${CONTRACTS}---\n# none\n---\n${AGENTS}...\n` }],
  [
    'an anchor',
    { 'm.yaml': CLEAN.replace('owner: intake', 'owner: &team intake').replace('team: intake', 'team: *team') },
  ],
  [
    'a merge key',
    { 'm.yaml': `defaults: &d { owner: intake, lease: 1s }\n${CLEAN.replace('owner: intake', '<<: *d')}` },
  ],
  ['an x- member', { 'm.yaml': `x-sends: &s [claim@1]\n${CLEAN.replace('[claim@1]', '*s')}` }],
  [
    'a schema in a path with spaces',
    { 'a b/m.yaml': withSchemaAt('../c d/e f.json'), 'c d/e f.json': JSON.stringify(SCHEMA) },
  ],
  [
    'a path from Windows',
    { 'm.yaml': withSchemaAt('.\\s\\c.json'), 's/c.json': utf16(`\ufeff${JSON.stringify(SCHEMA)}`) },
  ],
  [
    'a schema in YAML',
    {
      'm.yaml': withSchemaAt('c.yml'),
      'c.yml': 'type: object\ndescription: Größe\nproperties:\n  id: { type: string }',
    },
  ],
])('%s gives the manifest', async (_, files) => {
  const { manifest, warnings } = await loadManifest([join(folderWith(files), Object.keys(files)[0]!)]);

  expect({ manifest, warnings }).toEqual({ manifest: MANIFEST, warnings: [] });
});

test('a folder gives its manifests at any depth, and says which other files it left out', async () => {
  const folder = folderWith({
    'contracts.YAML': CONTRACTS.replace(JSON.stringify(SCHEMA), 'claim.json'),
    'teams/intake/agents.json': JSON.stringify({ agents: INPUT.agents }),
    'claim.json': JSON.stringify(SCHEMA),
    'package.json': '{ "name": "ours" }',
    'intake.key.json': '{}',
    '._agents.json': Buffer.of(0, 5, 22, 7, 255),
    'agent.js': 'throw new Error("ran")',
    'scorer.ts': 'import { agent } from "shared-spine/sdk"',
    'node_modules/other/agents.yaml': 'agents: [{ name: other }]',
  });
  symlinkSync(folder, join(folder, 'teams/loop'), 'junction');

  expect(await loadManifest([folder])).toMatchObject({
    manifest: MANIFEST,
    warnings: [
      `${join(folder, 'package.json')} was left out, since it has none of ${SECTIONS.join(', ')}.`,
      `${join(folder, 'scorer.ts')} was left out, since a module is run only where it is named.`,
    ],
  });
});

test('an entry that two files repeat counts once', async () => {
  const folder = folderWith({ 'a.yaml': CLEAN, 'b.yaml': CONTRACTS });

  expect((await loadManifest([join(folder, 'a.yaml'), folder])).manifest).toEqual(MANIFEST);
});

test('every entry of a large file may share one anchor', async () => {
  const agents = Array.from({ length: 500 }, (_, index) => `  - { name: a${index}, sends: *s }\n`);
  const folder = folderWith({ 'm.yaml': `x-sends: &s [claim@1]\nagents:\n${agents.join('')}` });

  expect((await loadManifest([folder])).manifest.agents[499]).toMatchObject({ name: 'a499', sends: ['claim@1'] });
});

test.each<[string, Files, string]>([
  [
    'version: 1.10',
    { 'm.yaml': CLEAN.replace('version: 1', 'version: 1.10') },
    'm.yaml:3:5 contract claim, version: must be a whole number',
  ],
  [
    'a duration with no unit',
    { 'm.yaml': CLEAN.replace('45s', '45') },
    'm.yaml:5:5 contract claim, lease: must be a duration with a unit',
  ],
  [
    'a misspelt member',
    { 'm.yaml': CLEAN.replace('sends', 'sneds') },
    'm.yaml:10:5 agent intake, sneds: is not a known member. It may be a misspelling of sends',
  ],
  [
    'a member in another style',
    { 'm.yaml': CLEAN.replace('lease: 45s', 'require_reader: true') },
    'misspelling of requireReader',
  ],
  [
    'a misspelt inner member',
    { 'm.yaml': CLEAN.replace('lease: 45s', 'retry: { attemps: 2 }') },
    'm.yaml:5:14 contract claim, retry/attemps: is not a known member. It may be a misspelling of attempts',
  ],
  [
    'a misspelt section',
    { 'a.yaml': CONTRACTS, 'b.yaml': AGENTS.replace('agents', 'agent') },
    'b.yaml:1:1 agent is not a known member. It may be a misspelling of agents',
  ],
  [
    'an unknown section',
    { 'm.yaml': `${CLEAN}settings: { a: 1 }` },
    'm.yaml:11:1 settings is not a known member. A manifest has',
  ],
  ['a section that is no list', { 'm.yaml': 'agents:\n  name: a' }, 'm.yaml:1:1 agents must be a list'],
  ['a missing member', { 'm.yaml': 'agents:\n  - name: a\n  - team: t' }, 'm.yaml:3:5 agent, name: is required'],
  [
    'a name that reads as a number',
    { 'm.yaml': 'agents: [{ name: 1.10 }]' },
    'expected string, received number. Put it in quotes',
  ],
  ['no for false', { 'm.yaml': CLEAN.replace('lease: 45s', 'requireReader: no') }, 'Write true or false'],
  [
    'a fault behind a merge key',
    { 'm.yaml': `x-d: &d\n  lease: soon\n${CLEAN.replace('lease: 45s', '<<: *d')}` },
    'm.yaml:2:3 contract claim, lease: must be a duration',
  ],
  [
    'a fault in a later document',
    { 'm.yaml': `${AGENTS}---\nagents:\n  - name: b\n    reads: [claim]` },
    'm.yaml:8:13 agent b, reads/0: must be name@version',
  ],
  [
    'a fault in a later file',
    { 'a.yaml': AGENTS, 'b.json': '{\r\n"agents": [\r\n{"name": "b", "team": ""}]}' },
    'b.json:3:15 agent b, team: must be 1 to 64',
  ],
  [
    'a private key',
    { 'm.yaml': `${AGENTS}    keys: [{ kty: OKP, crv: Ed25519, x: ${'A'.repeat(43)}, d: secret }]` },
    'keys/0/d: is the private half',
  ],
  [
    'a date that could be read in two ways',
    { 'm.yaml': 'waivers:\n  - { reader: a, contract: claim@1, reason: soon,\n      until: 03/04/2027 }' },
    'm.yaml:3:7 waiver for a, until: must be a date such as',
  ],
  [
    'a misspelt member of a deprecation',
    { 'm.yaml': `${AGENTS}    deprecated: { sunset: 2027-03-31, replacment: b }` },
    'm.yaml:5:39 agent intake, deprecated/replacment: is not a known member. It may be a misspelling of replacement',
  ],
  ['a schema file that is absent', { 'm.yaml': withSchemaAt('c.json') }, 'm.yaml:6:5 there is no schema file ./c.json'],
  [
    'a schema at a URL',
    { 'm.yaml': withSchemaAt('https://example.com/c.json') },
    'm.yaml:6:5 a schema is never fetched',
  ],
  [
    'a broken schema file',
    { 'm.yaml': withSchemaAt('s/c.json'), 's/c.json': '{\n"maximum": 9223372036854775807}' },
    's/c.json:2:12 9223372036854775807 is an integer past',
  ],
  ['a folder with no manifest', { 'notes.txt': 'agents:' }, '. there is no .yaml, .yml or .json manifest'],
])('%s is refused with its place and cause', async (_, files, fault) => {
  const folder = folderWith(files);

  const refusal = await loadManifest([folder]).catch((error: unknown) => error);

  expect(faultsIn(refusal, folder)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ['m.yaml', '# to do\n', 'm.yaml it is empty'],
  ['m.yaml', '- name: a', `m.yaml:1:1 a manifest is a mapping with the members ${SECTIONS.join(', ')}`],
  [
    'm.ts',
    'export const port: number = 1;',
    'm.ts it exports no contract or agent. Put `export` before each declaration',
  ],
  ['m.ts', 'throw new Error("no model key");', 'm.ts it failed to load: no model key'],
])('%s with %j is no manifest', async (name, content, fault) => {
  const folder = folderWith({ [name]: content });

  const refusal = await loadManifest([join(folder, name)]).catch((error: unknown) => error);

  expect(faultsIn(refusal, folder)).toEqual([fault]);
});

test('bytes that are no UTF-8 are refused, and not replaced', async () => {
  const folder = folderWith({ 'm.yaml': Buffer.from(CLEAN, 'latin1') });

  await expect(loadManifest([folder])).rejects.toThrow('m.yaml:6: this is not valid UTF-8');
});

test("a hub's pointers lead into a schema's own file, and its other errors pass", async () => {
  const folder = folderWith({ 'm.yaml': withSchemaAt('c.yaml'), 'c.yaml': 'properties:\n  a/b:\n    type: strng' });
  const loaded = await loadManifest([folder]);
  const outage = new Error('down');

  const refusal = loaded.located(
    manifestInvalid([
      { path: '/contracts/0/schema/properties/a~1b/type', message: 'is no type' },
      { path: '/contracts/0/schema', message: 'differs' },
      { path: '/operators', message: 'would leave no admin' },
    ]),
  );

  expect(faultsIn(refusal, folder)).toEqual([
    'c.yaml:3:5 contract claim, schema/properties/a/b/type: is no type',
    'm.yaml:6:5 contract claim, schema: differs',
    '. operators: would leave no admin',
  ]);
  expect(loaded.located(outage)).toBe(outage);
});

test('a time is read in any spelling that has a zone, and is never guessed without one', () => {
  const until = (text: string) =>
    parseManifest({ waivers: [{ reader: 'a', contract: 'c@1', until: text, reason: 'r' }] }).waivers[0]?.until;
  const spellings = [
    '2027-02-28 17:00:00Z',
    '2027-02-28T17:00Z',
    '2027-02-28 17:00 UTC',
    '2027-02-28T18:00:00+0100',
    '2027-02-28 22:30:00.000 +05:30',
    '2027-02-28 12:00:00-05',
  ];

  expect(new Set(spellings.map(until))).toEqual(new Set(['2027-02-28T17:00:00.000Z']));
  for (const text of ['2027-02-28 17:00', '2027-02-30 17:00Z', '03/04/2027'])
    expect(() => until(text)).toThrow('a time with a zone');
});

test('the terms for citations, verdicts and confirmations are read as people write them', async () => {
  const terms = `    citations:
      - /claims/*/sources
    evaluators:
      teams: [qa]
      agents:
    requireVerdict: true
    confirmations: "3"
`;
  const { manifest } = await loadManifest([folderWith({ 'spine.yaml': CONTRACTS + terms })]);

  expect(manifest.contracts).toMatchObject([
    {
      citations: ['/claims/*/sources'],
      evaluators: { agents: [], teams: ['qa'] },
      requireVerdict: true,
      confirmations: 3,
    },
  ]);
});
