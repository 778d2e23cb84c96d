// What a developer does on an ordinary day.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contract, manifestOf } from 'shared-spine/sdk';
import { Extracted, Submitted } from '../contracts.js';
import type { Insurer } from './insurer.js';
import { chapter, confirm, say } from './narration.js';

export async function renameAField(insurer: Insurer): Promise<void> {
  chapter('The intake team renames a field');
  say('In claims.extracted@2, amountCents is called totalCents. The extractor is to send that version.');
  const { amountCents } = Extracted.schema.shape;
  const Renamed = contract(Extracted.name, 2, {
    owner: 'intake',
    schema: Extracted.schema.omit({ amountCents: true }).extend({ totalCents: amountCents }),
  });
  const manifest = {
    ...manifestOf(Renamed),
    agents: [{ name: 'extractor', team: 'intake', sends: [Renamed.ref], reads: [Submitted.ref] }],
  };
  writeFileSync(join(insurer.stage.folder, 'rename.json'), JSON.stringify(manifest));

  await insurer.spine(['check', 'rename.json'], ['scorer (team risk)', '/amountCents'], 1);
  const { breaks } = await insurer.admin.check(manifest);
  confirm(
    'The change is stopped before it ships, with the name of the one reader that it would break.',
    breaks.map(({ agent, field }) => [agent, field]),
    [['scorer', '/amountCents']],
  );
}
