import { connect, type Manifest } from 'shared-spine/sdk';
import { spawnHub } from './hub-process.js';
import type { Leftovers } from './leftovers.js';
import type { Server } from './server.js';
import { summarise, type Summary } from './statistics.js';

export const CHECK_KEY = 'check';

const FIELDS = 200;
const READERS = 50;
const FIELDS_PER_READER = 20;
const KINDS: readonly object[] = [
  { type: 'string', maxLength: 200 },
  { type: 'integer', minimum: 0 },
  { enum: ['low', 'medium', 'high'] },
  { type: 'string', format: 'date-time' },
  { type: 'array', items: { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] } },
];

/**
 * The milliseconds that a hub takes to answer `check` for a new version of a 200-field contract with 50 readers, in
 * which one field is renamed. Each round has a contract of its own, so none is answered from the last one's verdicts.
 */
export async function measureContractCheck(server: Server, rounds: number, leftovers: Leftovers): Promise<Summary> {
  const { url, adminKeyPath } = await spawnHub(await server.createDatabase(leftovers), leftovers);
  const admin = connect({ url, key: adminKeyPath });
  const figures: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const name = `wide-${round}`;
    const fields = Array.from({ length: FIELDS }, (_, index) => `field${round}x${index}`);
    const readers = Array.from({ length: READERS }, (_, index) => ({
      name: `reader-${index}`,
      team: 'bench',
      // Each takes its own window of the fields, which wraps round.
      reads: [
        { contract: `${name}@1`, fields: [...fields, ...fields].slice(index * 4, index * 4 + FIELDS_PER_READER) },
      ],
    }));
    const current = published(name, 1, fields);
    await admin.apply({ ...current, agents: [...(current.agents ?? []), ...readers] });

    const startMs = performance.now();
    const { breaks } = await admin.check(published(name, 2, fields.with(0, 'renamed')));
    figures.push(performance.now() - startMs);

    const expected = readers
      .filter(({ reads }) => reads[0]?.fields.includes(fields[0] ?? ''))
      .map((reader) => reader.name);
    const found = breaks.filter(({ field }) => field === `/${fields[0]}`).map(({ agent }) => agent);
    if (breaks.length !== expected.length || found.sort().join() !== expected.sort().join()) {
      throw new Error(
        `The check named ${breaks.map(({ agent }) => agent).join(', ')}, and not ${expected.join(', ')}.`,
      );
    }
  }
  return summarise(figures);
}

function published(name: string, version: number, fields: string[]): Manifest {
  const properties = Object.fromEntries(fields.map((field, index) => [field, KINDS[index % KINDS.length]]));
  return {
    contracts: [{ name, version, owner: 'bench', schema: { type: 'object', properties, required: fields } }],
    agents: [{ name: 'writer', team: 'bench', sends: [`${name}@${version}`] }],
  };
}
