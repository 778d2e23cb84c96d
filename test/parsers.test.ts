// Whatever a parser is given, it answers with a value or with an error of the protocol's, and never with a crash.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkOffline } from '#hub';
import {
  composeMessage,
  generateKeyFile,
  openBody,
  parseHeader,
  parseSeal,
  publicHalf,
  saltedDigest,
  SpineError,
} from '#protocol';
import { DocumentError, parseDocument } from '../apps/cli/documents/index.js';

const SEED = 20_261_225;
const ID = 'intake:0193f0c2-7a11-7c3e-9b52-3d1f6a0e8c44';
const HEADER = {
  id: ID,
  contract: 'claims.raw@1',
  parents: [ID],
  to: 'scorer',
  replyTo: ID,
  deadlineMs: 5000,
  priority: 3,
  applies: { limits: 'v2' },
};
const BODY = {
  payload: { a: [1.5, 'b'] },
  key: 'c-1',
  objective: 'Score it',
  grant: { subject: 'u', actions: ['send:a'] },
};
const SEAL = [
  { alg: 'EdDSA', typ: 'spine-seal+jwt', kid: 'k' },
  { iss: 'intake', sub: 'intake', aud: ['spine/default/x'], iat: 100, nbf: 100, exp: 200, msgs: ['a'] },
];
const SCHEMA = {
  type: 'object',
  properties: { id: { type: 'string', pattern: '^c-\\d+$' }, cents: { $ref: '#/$defs/cents' } },
  required: ['id'],
  $defs: { cents: { type: 'integer', minimum: 0, multipleOf: 5 } },
};
const MANIFEST = {
  contracts: [
    { name: 'ask', version: 1, owner: 'a', schema: SCHEMA, reply: 'say@1', lease: '30s', budget: { hops: 9 } },
    { name: 'say', version: 1, owner: 'a', schema: { enum: [1, 'x'] }, retry: { attempts: 2, backoff: '1s' } },
  ],
  agents: [
    { name: 'asker', team: 'a', sends: ['ask@1'], keys: [publicHalf(generateKeyFile('asker'))] },
    { name: 'sayer', team: 'a', reads: [{ contract: 'ask@1', fields: ['id'] }], deprecated: { sunset: '2999-01-01' } },
  ],
  operators: [{ name: 'desk', roles: ['auditor'], teams: ['a'] }],
  groups: [{ name: 'risk', roles: ['approver'] }],
  quotas: [{ name: 'q', agent: 'asker', per: '1m', messages: 5 }],
  // oxlint-disable-next-line unicorn/no-thenable -- the manifest's own word
  policies: [{ name: 'large', contract: 'ask', when: 'payload.id == "c-2"', then: 'deny' }],
  policyTests: [{ name: 'small', sender: 'asker', contract: 'ask@1', payload: { id: 'c-1' }, expect: 'allow' }],
};

const ODD_VALUES = [
  '',
  '\0',
  '\ud800',
  '__proto__',
  'constructor',
  'toString',
  '#',
  '#/%',
  '(',
  'spine',
  'a@0',
  '1e999',
];
const SYNTAX = ['"', '\\', '{', '[', ']', ',', ':', '.', '\n', '- ', '&a ', '*a', '!!binary ', '<<: ', '---\n', '? '];
const awkward = fc.constantFrom(...ODD_VALUES, ...SYNTAX, '\\ud800', `${'9'.repeat(400)}d`);
const anyText = fc.oneof(awkward, fc.string(), fc.string({ unit: 'binary' }));
const anyValue = fc.oneof(
  anyText,
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, true, -1, 0, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], { toString: 1 }),
);

function pathsIn(value: unknown): string[][] {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [[], ...members.flatMap(([name, member]) => pathsIn(member).map((path) => [name, ...path]))];
}

function replaced(value: any, [name, ...rest]: string[], change: (old: any) => unknown): unknown {
  if (name === undefined) return change(value);
  if (typeof value !== 'object' || value === null) return value;
  const member = replaced(value[name], rest, change);
  return Array.isArray(value) ? Object.assign([...value], { [name]: member }) : { ...value, [name]: member };
}

/** A valid value with up to three parts replaced, removed, doubled or added to. Pure noise would fail the first check. */
function near(valid: unknown): fc.Arbitrary<any> {
  const change = fc.oneof(
    anyValue.map((value) => () => value),
    fc.constantFrom(
      () => undefined,
      (old: any) => (Array.isArray(old) ? [...old, ...old] : [old]),
    ),
    fc.tuple(anyText, anyValue).map(([name, value]) => (old: any) => ({ ...old, [name]: value })),
  );
  const edits = fc.array(fc.tuple(fc.constantFrom(...pathsIn(valid)), change), { maxLength: 3 });
  return edits.map(
    (all) => JSON.parse(JSON.stringify([all.reduce((value, edit) => replaced(value, ...edit), valid)]))[0],
  );
}

/** Noise, or one of `texts` as it is or with a stretch of it overwritten. */
function damaged(texts: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const spliced = fc.tuple(texts, fc.nat(), fc.nat(3), anyText).map(([text, at, length, insert]) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + insert + text.slice(start + length);
  });
  return fc.oneof(texts, spliced, anyText);
}

const json = (valid: unknown) => damaged(near(valid).map((value) => JSON.stringify(value)));

/** Every kind of outcome, so that a test also shows that its input reached both the refusals and the end. */
function outcomes<Input>(inputs: fc.Arbitrary<Input>, numRuns: number, parse: (input: Input) => unknown): string[] {
  const seen = new Set<string>();
  const property = fc.property(inputs, (input) => {
    try {
      parse(input);
      seen.add('accepted');
    } catch (error) {
      if (!(error instanceof SpineError || error instanceof DocumentError)) throw error;
      seen.add(error instanceof SpineError ? error.code : 'DocumentError');
    }
  });
  fc.assert(property, { seed: SEED, numRuns });
  return [...seen].sort();
}

test('a header is accepted or malformed', () => {
  const valid = JSON.parse(composeMessage(HEADER, BODY).header);

  expect(outcomes(json(valid), 3000, parseHeader)).toEqual(['MESSAGE_MALFORMED', 'accepted']);
});

test('a body is accepted, malformed, or not the one that was signed', () => {
  const salt = Buffer.alloc(16, 7);
  const salts = fc.oneof(fc.constant(salt.toString('base64url')), damaged(fc.constant('A'.repeat(22))));

  const seen = outcomes(fc.record({ body: json(BODY), salt: salts }), 3000, (wire) =>
    openBody(wire, { ...HEADER, digest: saltedDigest(salt, wire.body) }),
  );

  expect(seen).toEqual(['DIGEST_MISMATCH', 'MESSAGE_MALFORMED', 'accepted']);
});

test('a seal is accepted or invalid', () => {
  const parts = SEAL.map((part) => fc.oneof(fc.constant(JSON.stringify(part)), json(part)));
  const tokens = fc
    .tuple(...parts)
    .map((texts) => [...texts, '\0'.repeat(64)].map((text) => Buffer.from(text).toString('base64url')).join('.'));

  expect(outcomes(damaged(tokens), 3000, parseSeal)).toEqual(['SEAL_INVALID', 'accepted']);
});

test('a manifest is accepted or invalid, through all the checks of an apply', () => {
  expect(outcomes(near(MANIFEST), 1500, (manifest) => checkOffline(manifest))).toEqual([
    'MANIFEST_INVALID',
    'accepted',
  ]);
});

test.each(['json', 'yaml'] as const)("a manifest's %s is read, or refused with a place", (format) => {
  const yaml = 'agents:\n  - &a { name: a, team: "b" }\n  - <<: *a\n    sends: [c@1] # d\nx: |\n  text\ny: !!str 1\n';
  const texts = format === 'json' ? json(MANIFEST.agents) : damaged(damaged(fc.constant(yaml)));

  expect(outcomes(texts, 1500, (text) => parseDocument(text, 'spine', format))).toEqual(['DocumentError', 'accepted']);
});
