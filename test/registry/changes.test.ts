import { describe, expect, test } from 'vitest';
import { compileSchema } from '#compat';
import { checkOffline } from '#hub';
import type { ManifestInput } from '#protocol';
import { interceptStatements } from '../harness/statements.js';
import { BREAKING, CLAIM, drain, FIELDS, reader, RENAMED, seam, version, writer } from './claims.js';

const READERS = [
  reader('payer', ['claimId', 'amountCents'], 1),
  reader('router', ['kind'], 1),
  reader('indexer', ['claimId'], 1),
  reader('archive', undefined, 1),
];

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
