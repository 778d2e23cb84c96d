import { describe, expect, test } from 'vitest';
import { BREAKING, CLAIM, drain, reader, RENAMED, seam, version, writer } from './claims.js';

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
