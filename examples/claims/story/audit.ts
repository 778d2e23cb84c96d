import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { connect } from 'shared-spine/sdk';
import type { Insurer } from './insurer.js';
import { chapter, confirm, say } from './narration.js';

// From the compiled file back to the sources, since the build copies no YAML.
const AUDITOR_MANIFEST = join(import.meta.dirname, '../../../../examples/claims/auditor.yaml');

interface Log {
  namespace: { position: string; root: string };
  events: { position: string; entry: string }[];
}

export async function auditTheHistory(insurer: Insurer): Promise<void> {
  chapter('An auditor replays the history');
  await insurer.spine(['apply', AUDITOR_MANIFEST, '--keys', 'keys'], ['auditor.key.json']);
  const mishaps = ['--type', 'publish.refused', '--type', 'delivery.failed'];
  await insurer.spine(['events', ...mishaps, '--key', 'keys/auditor.key.json'], ['SEAL_INVALID', 'LEASE_EXPIRED']);

  say('The auditor then reads the whole log, from its first event.');
  const auditor = connect({ url: insurer.url, key: insurer.keyOf('auditor') });
  const { namespace, events } = await auditor.request<Log>(
    '{ namespace { position root } events(first: 1000) { position entry } }',
  );
  confirm(
    `Its ${events.length} events have no gap.`,
    events.map(({ position }) => Number(position)),
    Array.from({ length: Number(namespace.position) }, (_, index) => index + 1),
  );
  const entries = events.map(({ entry }) => entry);
  confirm(
    `They hash to the hub's Merkle root, ${namespace.root}`,
    merkleRoot(entries).toString('base64'),
    namespace.root,
  );

  const replayed = entries.map((entry) => JSON.parse(entry) as { type: string; data: { contract?: string } });
  const count = (type: string, contract?: string): number =>
    replayed.filter((event) => event.type === type && event.data.contract === contract).length;
  confirm(
    'They tell the same story: three claims, two decisions, one dead letter and one refused score.',
    [
      count('message.published', 'claims.submitted@1'),
      count('message.published', 'claims.decided@1'),
      count('delivery.dead-lettered'),
      count('publish.refused', 'claims.scored@1'),
    ],
    [3, 2, 1, 1],
  );
}

/** The tree hash of RFC 9162, for one leaf or more. */
function merkleRoot(leaves: readonly string[]): Buffer {
  const hash = createHash('sha256');
  if (leaves.length <= 1) return hash.update(Buffer.of(0)).update(leaves.join('')).digest();
  const split = 2 ** (Math.ceil(Math.log2(leaves.length)) - 1);
  return hash
    .update(Buffer.of(1))
    .update(merkleRoot(leaves.slice(0, split)))
    .update(merkleRoot(leaves.slice(split)))
    .digest();
}
