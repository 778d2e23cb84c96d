import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, contract } from '#sdk';
import { freshSpine, type Spine } from './harness/spine.js';
import { rowsRead } from './harness/statements.js';

const Thought = contract('thought', 1, { owner: 'a', schema: z.object({}), requireReader: false });
const LINEAGE = `query ($id: ID!, $direction: Direction!, $limit: Int! = 1000) {
  lineage(id: $id, direction: $direction, limit: $limit) { messages { id } edges { parent child } truncated }
}`;
/** Far above what a linear plan needs, and far below the square of either graph. */
const ROWS_PER_MESSAGE = 40;

/** Publishes one message for each list of parents, which are indexes of earlier messages. */
async function graph(parentsOf: number[][]) {
  const spine = await freshSpine();
  // The worst case for the planner: it has statistics, and they know nothing of this namespace's messages.
  await spine.hub.log.database.rows(sql`ANALYZE`);
  const thinker = agent('thinker', { team: 'a', sends: [Thought] });
  await spine.run(thinker);
  await spine.admin.apply({
    contracts: [{ name: 'thought', version: 1, owner: 'a', requireReader: false, budget: { hops: 1000 } }],
  });
  const ids: string[] = [];
  for (const parents of parentsOf)
    ids.push((await thinker.publish(Thought, {}, { parents: parents.map((n) => ids[n]!) })).id);
  return { spine, ids, edges: parentsOf.flat().length };
}

async function trace(spine: Spine, id: string, direction: string, limit?: number) {
  let lineage: any;
  const rows = await rowsRead(spine.hub.log.database, spine.namespace, async () => {
    ({ lineage } = await spine.admin.request(LINEAGE, { id, direction, limit }));
  });
  return {
    rows,
    ids: lineage.messages.map((m: any) => m.id),
    edges: lineage.edges.length,
    truncated: lineage.truncated,
  };
}

const diamonds = [[], ...Array.from({ length: 40 }, (_, n) => [[3 * n], [3 * n], [3 * n + 1, 3 * n + 2]]).flat()];
const ladder = Array.from({ length: 1000 }, (_, n) => [n - 1, n - 2].filter((parent) => parent >= 0));

// Both exist before either is traced. Tables of a page or two would be scanned whole, and rightly.
const graphs = { ladder: await graph(ladder), diamonds: await graph(diamonds) };

test.each([
  ['40 stacked diamonds', graphs.diamonds],
  ['1,000 messages that each have the two before as parents', graphs.ladder],
])('lineage over %s takes work in proportion to their number, both ways', async (_, { spine, ids, edges }) => {
  for (const { rows, ...answer } of [await trace(spine, ids.at(-1)!, 'UP'), await trace(spine, ids[0]!, 'DOWN')]) {
    expect(answer).toEqual({ ids, edges, truncated: false });
    expect(rows).toBeGreaterThan(ids.length);
    expect(rows).toBeLessThan(ids.length * ROWS_PER_MESSAGE);
  }

  const { rows, ...nearest } = await trace(spine, ids.at(-1)!, 'UP', 3);
  expect(nearest).toMatchObject({ ids: ids.slice(-3), truncated: true });
  expect(rows).toBeLessThan(3 * ROWS_PER_MESSAGE);
});
