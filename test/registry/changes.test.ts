import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, test } from 'vitest';
import { compileSchema } from '#compat';
import { checkOffline } from '#hub';
import type { ManifestInput } from '#protocol';
import { interceptStatements } from '../harness/statements.js';
import { CLAIM, drain, FIELDS, reader, seam, version, writer } from './claims.js';

const { amountCents, ...others } = FIELDS;
const RENAMED = { ...others, totalCents: amountCents };
const READERS = [
  reader('payer', ['claimId', 'amountCents'], 1),
  reader('router', ['kind'], 1),
  reader('indexer', ['claimId'], 1),
  reader('archive', undefined, 1),
];
const BREAKING = { contracts: [version(2, RENAMED)], agents: [writer(1, 2)] };

describe('a new version', () => {
  test.each([
    ['renames a field', RENAMED, '/amountCents', ['archive', 'payer']],
    [
      'makes a field nullable',
      { ...FIELDS, claimId: { type: ['string', 'null'] } },
      '/claimId',
      ['archive', 'indexer', 'payer'],
    ],
    ['widens an enum', { ...FIELDS, kind: { enum: ['water', 'fire', 'storm'] } }, '/kind', ['archive', 'router']],
  ])(
    'that %s is refused for exactly the readers of that field, with a witness',
    async (_, properties, field, broken) => {
      const { refused } = await seam(...READERS);
      const next = version(2, properties);

      const breaks = await refused({ contracts: [next], agents: [writer(2)] });

      expect(breaks).toMatchObject(
        broken.map((agent) => ({ kind: 'SCHEMA', agent, team: `${agent}-team`, contract: 'claim@2', field })),
      );
      for (const { witness } of breaks) {
        expect(compileSchema(next.schema, { closed: true }).validate(witness)).toEqual([]);
        expect(compileSchema(version(1).schema).validate(witness)).toContainEqual(
          expect.objectContaining({ path: field }),
        );
      }
    },
  );

  test('that adds an optional field passes, and every reader receives it without having named it', async () => {
    const { admin, as, extractor } = await seam(...READERS);

    const { changes } = await admin.apply({
      contracts: [version(2, { ...FIELDS, note: { type: 'string' } }, ['note'])],
      agents: [writer(2)],
    });
    await extractor.publish('claim@2', { ...CLAIM, note: 'new' });

    expect(changes).toContainEqual({ kind: 'route', name: 'payer reads claim@2 as claim@1', action: 'created' });
    for (const { name } of READERS) expect(await drain(await as(name), ['claim@1'])).toEqual(['claim@2']);
    expect(await admin.request('{ dependents(agent: "extractor") { agent contracts breaks } }')).toEqual({
      dependents: ['archive', 'indexer', 'payer', 'router'].map((agent) => ({
        agent,
        contracts: ['claim@2'],
        breaks: true,
      })),
    });
  });

  test('may be registered whatever it breaks, as long as nobody sends it', async () => {
    const { admin, refused } = await seam(...READERS);

    await admin.apply({ contracts: [version(2, RENAMED)] });

    expect(await refused({ agents: [writer(1, 2)] })).toHaveLength(2);
  });

  test('whose safety cannot be proved is refused like one that breaks', async () => {
    const { admin, refused } = await seam();
    const sparse = { type: 'number', exclusiveMinimum: 1e17, exclusiveMaximum: 2e17 };
    await admin.apply({
      contracts: [version(2, { n: { ...sparse, type: 'integer' } })],
      agents: [writer(2), reader('payer', undefined, 2)],
    });

    const breaks = await refused({ contracts: [version(3, { n: sparse })], agents: [writer(3)] });

    expect(breaks).toMatchObject([
      { agent: 'payer', field: null, message: expect.stringContaining('cannot be proved safe') },
    ]);
  });

  test('goes through when its readers move in the same manifest', async () => {
    const { admin, as, extractor } = await seam(reader('payer', ['amountCents'], 1));

    await admin.apply({ contracts: [version(2, RENAMED)], agents: [writer(2), reader('payer', ['totalCents'], 2)] });
    await extractor.publish('claim@2', { claimId: 'c', kind: 'fire', totalCents: 1 });

    expect(await drain(await as('payer'))).toEqual(['claim@2']);
  });
});

describe('a reader', () => {
  test('may not join, or widen its fields, to what a writer would break', async () => {
    const { admin, refused } = await seam(reader('router', ['kind'], 1));
    await admin.apply(BREAKING);

    expect(await refused({ agents: [reader('router', ['kind', 'amountCents'], 1)] })).toMatchObject([
      { agent: 'router' },
    ]);
    expect(await refused({ agents: [reader('late', undefined, 1)] })).toMatchObject([
      { agent: 'late', contract: 'claim@2' },
    ]);
  });

  test('may not leave a version while messages of it wait, even once nobody sends it', async () => {
    const { admin, as, extractor, refused, deadLetters } = await seam(reader('payer', ['amountCents'], 1));
    for (let n = 0; n < 3; n++) await extractor.publish('claim@1', CLAIM);
    const moved = { contracts: [version(2, RENAMED)], agents: [writer(2), reader('payer', ['totalCents'], 2)] };

    expect(await refused(moved)).toMatchObject([
      { kind: 'QUEUED_WORK', agent: 'payer', contract: 'claim@1', queued: 3, field: '/totalCents' },
    ]);
    await drain(await as('payer'));
    await admin.apply(moved);

    expect(await deadLetters()).toEqual([]);
  });

  test('keeps what waits for it when it moves to a version that can read it', async () => {
    const { admin, as, extractor } = await seam(reader('router', ['kind'], 1));
    await extractor.publish('claim@1', CLAIM);

    await admin.apply({ contracts: [version(2, RENAMED)], agents: [writer(2), reader('router', ['kind'], 2)] });

    expect(await drain(await as('router'), ['claim@2'])).toEqual(['claim@1']);
  });

  test('can be redriven a dead letter of an older version that it accepts, though nobody sends that any more', async () => {
    const { admin, as, extractor, deadLetters } = await seam();
    await extractor.publish('claim@1', CLAIM);

    const { changes } = await admin.apply({
      contracts: [version(2, RENAMED)],
      agents: [writer(2), reader('router', ['kind'], 2)],
    });
    await admin.request('mutation ($id: ID!) { redrive(ids: [$id]) }', { id: (await deadLetters())[0].id });

    expect(await drain(await as('router'), ['claim@2'])).toEqual(['claim@1']);
    expect(changes.filter(({ kind }) => kind === 'route')).toEqual([]);
  });

  test('is shown a route when a version that it accepts comes to be sent', async () => {
    const { admin } = await seam(reader('router', ['kind'], 1));
    await admin.apply({ contracts: [version(2, RENAMED)] });

    const { changes } = await admin.apply({ agents: [writer(2)] });

    expect(changes.map(({ name }) => name)).toEqual(['extractor', 'router reads claim@2 as claim@1']);
  });

  test('is not stranded by a message that is admitted while the manifest is being checked', async () => {
    const { hub, extractor, refused } = await seam(reader('payer', ['amountCents'], 1));
    let raced = false;
    // An empty count stands for one that was taken just before the message arrived.
    using _race = interceptStatements(hub.log.database, async (execute, text, parameters) => {
      const result = await execute(text, parameters);
      if (!text.includes('count(*) AS deliveries')) return result;
      raced = true;
      return { ...result, rows: [] };
    });
    await extractor.publish('claim@1', CLAIM);

    const breaks = await refused({ agents: [{ name: 'payer', team: 'payer-team' }] });

    expect([raced, breaks]).toMatchObject([true, [{ kind: 'QUEUED_WORK', queued: 1 }]]);
  });
});

describe('a waiver', () => {
  const waiver = (until: string) => ({
    reader: 'payer',
    contract: 'claim@2',
    until,
    reason: 'we ship the fix this week',
  });
  const V2 = { claimId: 'c', kind: 'fire', totalCents: 1 };

  test("is the reading team's to give, and lets that one break through", async () => {
    const { admin, as, extractor, refused } = await seam(
      reader('payer', ['amountCents'], 1),
      reader('archive', undefined, 1),
    );
    const operators = ['intake', 'payer-team'].map((team) => ({
      name: `${team}-lead`,
      roles: ['admin' as const],
      teams: [team],
    }));
    await admin.apply({ contracts: [version(2, RENAMED)], operators });
    const waivers = [waiver('2999-01-01')];

    await expect((await as('intake-lead')).apply({ waivers })).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await (await as('payer-team-lead')).apply({ waivers });
    expect(await refused({ agents: [writer(2)] }, 'an override is no waiver')).toMatchObject([{ agent: 'archive' }]);
    const { warnings } = await admin.apply({ agents: [writer(2), reader('archive', undefined, 2)] });
    await extractor.publish('claim@2', V2);

    expect(warnings).toContain(
      'payer may not be able to read claim@2, and has waived that until 2999-01-01T00:00:00.000Z.',
    );
    expect(await drain(await as('payer'))).toEqual(['claim@2']);
  });

  test('that ran out before it was needed lets in nothing, neither new messages nor those that wait', async () => {
    const { admin, extractor, refused, events } = await seam(reader('payer', ['amountCents'], 1));
    const lapsed = waiver('2001-01-01');

    const { warnings } = await admin.apply({ contracts: [version(2, RENAMED)], waivers: [lapsed] });

    expect(warnings).toEqual([expect.stringContaining('ran out at 2001-01-01')]);
    expect(await events('versions.accepted')).toEqual([]);
    expect(await refused({ agents: [writer(2)] })).toMatchObject([
      { message: expect.stringContaining('Its waiver ran out') },
    ]);

    await extractor.publish('claim@1', CLAIM);
    const moved = {
      agents: [writer(2), reader('payer', ['totalCents'], 2)],
      waivers: [{ ...lapsed, contract: 'claim@1' }],
    };
    expect(await refused(moved)).toMatchObject([{ kind: 'QUEUED_WORK', contract: 'claim@1', queued: 1 }]);
  });

  test('that has run out makes dead letters of new messages, and stops only the two sides from applying', async () => {
    const { admin, as, extractor, refused, deadLetters } = await seam(reader('payer', ['amountCents'], 1));
    const untilMs = Date.now() + 5000;
    await admin.apply({ ...BREAKING, waivers: [waiver(new Date(untilMs).toISOString())] });
    await extractor.publish('claim@2', V2);
    await expect.poll(() => Date.now()).toBeGreaterThan(untilMs);

    await extractor.publish('claim@2', V2);

    const dead = await deadLetters();
    expect(dead).toMatchObject([{ reader: 'payer', reason: 'INCOMPATIBLE' }]);
    const redrive = () => admin.request('mutation ($id: ID!) { redrive(ids: [$id]) }', { id: dead[0].id });
    await expect(redrive()).rejects.toMatchObject({ code: 'UNDELIVERABLE' });
    expect(await refused({ agents: [writer(1, 2)] })).toMatchObject([
      { message: expect.stringContaining('Its waiver ran out') },
    ]);
    await admin.apply({ agents: [{ name: 'bystander', team: 'other' }] });

    await admin.apply({ agents: [{ ...reader('payer', undefined, 1, 2) }] });
    await redrive();
    expect(await drain(await as('payer'))).toEqual(['claim@2', 'claim@2']);
  });
});

describe('warnings', () => {
  test('name the side that is left when the last reader or the last writer goes', async () => {
    const { admin, as } = await seam(reader('payer', undefined, 1), reader('router', ['kind'], 1));
    await Promise.all(['payer', 'router'].map(as));
    const warned = async (manifest: ManifestInput) => (await admin.check(manifest)).warnings;
    const leaving = [reader('payer', undefined), reader('router', undefined)];

    expect(await warned({ agents: leaving })).toEqual([
      'No agent reads claim@1, so what extractor sends under it becomes a dead letter.',
    ]);
    expect(await warned({ agents: [writer()] })).toEqual([
      'No agent sends claim@1 any more, so nothing new will reach payer, router.',
    ]);
    expect(await warned({ agents: leaving.slice(1) })).toEqual([]);
    expect(await warned({ agents: [writer(), ...leaving] })).toEqual([]);
    expect(await warned({ contracts: [version(2)], agents: [writer(2)] })).toEqual([]);
  });

  test('name running code that a change breaks, though its registration is not broken', async () => {
    const { admin, as } = await seam(reader('router', ['kind'], 1), reader('indexer', ['claimId'], 1));
    const report =
      'mutation ($fields: [String!]) { report(sends: [], reads: [{ contract: "claim@1", fields: $fields }]) { revision } }';
    await (await as('router')).request(report, { fields: ['kind', 'amountCents'] });
    await (await as('indexer')).request(report, { fields: ['claimId'] });
    const warnings = [
      expect.stringMatching(/^The code that router last reported is incompatible.*amountCents is required/),
    ];

    expect(await admin.check(BREAKING)).toMatchObject({ warnings, breaks: [] });
    expect(await admin.apply(BREAKING)).toMatchObject({ warnings });
    expect(await admin.apply({ contracts: [version(3)], agents: [writer(2, 3)] })).toMatchObject({ warnings: [] });
  });

  test('name a field that a reader relies on and no writer emits, as after the rename of an optional one', async () => {
    const { admin } = await seam();
    const withOptional = (name: string) => ({ ...FIELDS, [name]: { type: 'string' } });
    await admin.apply({
      contracts: [version(2, withOptional('note'), ['note'])],
      agents: [writer(2), reader('payer', ['note'], 2)],
    });

    const { warnings } = await admin.apply({
      contracts: [version(3, withOptional('remark'), ['remark'])],
      agents: [writer(3)],
    });

    expect(warnings).toEqual(['payer reads the field "note", which no writer emits: it is not in claim@3.']);
  });

  test('name a contract that is only free text, and a format that is not enforced', async () => {
    const { admin } = await seam();

    const { warnings } = await admin.apply({
      contracts: [
        version(2, { text: { type: 'string' } }),
        version(3, { n: { type: 'integer' }, s: { type: 'string', format: 'iban' } }),
      ],
    });

    expect(warnings).toEqual([
      expect.stringMatching(/^claim@3: .*iban/),
      expect.stringMatching(/^claim@2 is only free text/),
    ]);
  });
});

describe('check', () => {
  test('gives an architect the breaks that apply would, with the queued messages, and changes nothing', async () => {
    const { admin, as, extractor, refused } = await seam(reader('payer', ['amountCents'], 1));
    await admin.apply({ operators: [{ name: 'ci', roles: ['architect'] }] });
    const ci = await as('ci');
    await Promise.all([1, 2].map(() => extractor.publish('claim@1', CLAIM)));
    const before = await admin.request('{ namespace { position } }');

    const plan = await ci.check(BREAKING);

    expect(await admin.request('{ namespace { position } }')).toEqual(before);
    expect(plan.breaks).toEqual(await refused(BREAKING));
    expect(plan).toMatchObject({
      changes: [
        { name: 'claim@2', action: 'created' },
        { name: 'extractor', action: 'updated' },
      ],
      breaks: [{ agent: 'payer', queued: 2, message: expect.stringContaining('/amountCents is required, as in {') }],
    });
    await expect(extractor.check(BREAKING)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  test('finds the same with no hub, against a base or within one manifest', () => {
    const base = { contracts: [version(1)], agents: [writer(1), ...READERS] };
    const whole = { contracts: [version(1), version(2, RENAMED)], agents: [writer(2), ...READERS] };

    for (const { breaks } of [checkOffline(BREAKING, base), checkOffline(whole)]) {
      expect(breaks.map(({ agent }) => agent).sort()).toEqual(['archive', 'payer']);
    }
    expect(checkOffline(base, base)).toEqual({ changes: [], warnings: [], breaks: [] });
    expect(() => checkOffline({ contracts: [version(1, RENAMED)] }, base)).toThrow(/never changes/);
  });
});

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
