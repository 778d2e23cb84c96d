import { expect, test } from 'vitest';
import { pipeline, RAW } from './scene.js';

const REPORT = 'mutation ($reads: [UseInput!]!) { report(reads: $reads) { uses { compatible claims } } }';
const ANSWER = { uses: [{ compatible: true, claims: [RAW] }] };
const RECORDED = 'types: ["deployment.reported"]';
const described = (description: string) => ({ reads: [{ contract: RAW, schema: { type: 'object', description } }] });

test('a flood of differing reports is answered, and ten of them are recorded', async () => {
  const { admin, extractor, intake } = await pipeline();

  const answers = await Promise.all(Array.from({ length: 25 }, (_, n) => extractor.ask(REPORT, described(`${n}`))));

  expect(answers).toEqual(Array(25).fill(ANSWER));
  expect(await admin.events(RECORDED)).toHaveLength(10);
  await intake.ask(`mutation { report(sends: [{ contract: "${RAW}" }]) { revision } }`);
  expect(await admin.events(RECORDED)).toHaveLength(11);
});

test('a report past 256 KiB is answered, and not recorded', async () => {
  const { admin, extractor } = await pipeline();
  const copies = (count: number) => ({ reads: Array(count).fill(described('x'.repeat(10 * 1024)).reads[0]) });

  expect((await extractor.ask(REPORT, copies(26))).uses).toHaveLength(26);
  expect(await admin.events(RECORDED)).toEqual([]);
  await extractor.ask(REPORT, copies(25));
  expect(await admin.events(RECORDED)).toHaveLength(1);
});
