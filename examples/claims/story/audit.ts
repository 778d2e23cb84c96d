import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Insurer } from './insurer.js';
import { chapter, confirm, say } from './narration.js';

// From the compiled file back to the sources, since the build copies no YAML.
const AUDITOR_MANIFEST = join(import.meta.dirname, '../../../../examples/claims/auditor.yaml');
const AS_AUDITOR = ['--key', 'keys/auditor.key.json'];

interface Line {
  position?: number;
  entry?: string;
  body?: string;
}

export async function auditTheHistory(insurer: Insurer): Promise<void> {
  const pathOf = (file: string): string => join(insurer.stage.folder, file);
  chapter('An auditor replays the history');
  await insurer.spine(['apply', AUDITOR_MANIFEST, '--keys', 'keys'], ['auditor.key.json']);
  const mishaps = ['--type', 'publish.refused', '--type', 'delivery.failed'];
  await insurer.spine(['events', ...mishaps, ...AS_AUDITOR], ['SEAL_INVALID', 'LEASE_EXPIRED']);
  await insurer.spine(['why', 'c-4', ...AS_AUDITOR], ['claims.decided@1', 'large-payout', 'payments-desk said yes']);

  chapter('The auditor checks it with only a file and a public key');
  writeFileSync(pathOf('log.key'), await insurer.spine(['audit', 'key', ...AS_AUDITOR], ['spine/default/']));
  await insurer.spine(['audit', 'export', '--out', 'log.jsonl', ...AS_AUDITOR], ['Exported']);
  await insurer.spine(['audit', 'verify', 'log.jsonl', '--key', 'log.key'], ['Verified']);

  const exported = readFileSync(pathOf('log.jsonl'), 'utf8').trimEnd().split('\n');
  const lines = exported.map((line) => JSON.parse(line) as Line);
  const replayed = lines.flatMap(({ entry }) =>
    entry ? (JSON.parse(entry) as { type: string; data: { contract?: string } }) : [],
  );
  const count = (type: string, contract?: string): number =>
    replayed.filter((event) => event.type === type && event.data.contract === contract).length;
  confirm(
    'The file tells the same story: four claims, three decisions, one dead letter and one refused score.',
    [
      count('message.published', 'claims.submitted@1'),
      count('message.published', 'claims.decided@1'),
      count('delivery.dead-lettered'),
      count('publish.refused', 'claims.scored@1'),
    ],
    [4, 3, 1, 1],
  );

  const claim = lines.findIndex(({ body }) => body?.includes('amountCents'));
  say('In a copy, someone puts a 9 in front of an amount.');
  const tampered = exported.map((line, index) => (index === claim ? line.replace(/(?<=amountCents\\":)/, '9') : line));
  writeFileSync(pathOf('tampered.jsonl'), `${tampered.join('\n')}\n`);
  await insurer.spine(
    ['audit', 'verify', 'tampered.jsonl', '--key', 'log.key'],
    [`Position ${lines[claim]?.position}: The body`],
    1,
  );
}
