import { startTestHub } from 'shared-spine/testing';
import { expect, test } from 'vitest';
import { tellStory } from '../../examples/retraction/story.js';
import { scratchDatabase } from '../harness/scratch.js';

test('retracting a wrong fact marks exactly its descendants, tells their consumers and holds the payment', async () => {
  await using hub = await startTestHub({ databaseUrl: await scratchDatabase() });
  const lines: string[] = [];

  await tellStory(hub, (line) => lines.push(line));

  expect(lines).toEqual([
    'The surveyor retracts its survey of c-1.',
    'The run of c-1:',
    '  SOUND      claims.filed@1 from intake',
    '  RETRACTED  claims.surveyed@1 from surveyor',
    '  SOUND      claims.visited@1 from surveyor',
    '  SUSPECT    claims.estimated@1 from estimator',
    '  SUSPECT    claims.decided@1 from adjuster',
    '  SUSPECT    payments.scheduled@1 from payer',
    'The run of c-2:',
    '  SOUND      claims.filed@1 from intake',
    '  SOUND      claims.surveyed@1 from surveyor',
    '  SOUND      claims.visited@1 from surveyor',
    '  SOUND      claims.estimated@1 from estimator',
    '  SOUND      claims.decided@1 from adjuster',
    '  SOUND      payments.scheduled@1 from payer',
    'Told:',
    '  adjuster: what estimator sent is SUSPECT',
    '  estimator: what surveyor sent is RETRACTED',
    '  payer: what adjuster sent is SUSPECT',
    'Held:',
    '  claims.decided@1 for payer, as suspect',
    'Paid:',
    '  c-2, 50000 cents',
    "From the payer's message back, in one query:",
    '  SUSPECT    payments.scheduled@1 from payer',
    '  SUSPECT    claims.decided@1 from adjuster',
    '  SUSPECT    claims.estimated@1 from estimator',
    '  RETRACTED  claims.surveyed@1 from surveyor',
    '  SOUND      claims.filed@1 from intake',
  ]);
});
