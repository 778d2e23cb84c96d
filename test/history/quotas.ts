import { randomUUID } from 'node:crypto';
import type { Spine } from '../harness/spine.js';
import { contract, enter } from '../protocol/scene.js';

/** Quotas that are charged, raised and retired, on an agent that changes its team. */
export async function quotaHistory(spine: Spine) {
  const declared = { sends: ['metered@1'], reads: ['metered@1'] };
  const { admin, meter } = await enter(spine, {
    contracts: [contract('metered@1')],
    agents: { meter: { team: 'metering', ...declared }, idle: { team: 'billing' } },
  });
  const own = { name: 'own', agent: 'meter', messages: 1, per: '1h' };
  const ofTeam = (team: string) => ({ name: team, team, cost: 5, per: '1d' });
  await admin.apply({ quotas: [own, ofTeam('metering'), ofTeam('billing')] });
  await meter.send({ contract: 'metered@1' });
  await admin.apply({ agents: [{ name: 'meter', team: 'billing', ...declared }], quotas: [{ ...own, messages: 2 }] });
  await meter.send({ contract: 'metered@1' });
  for (const delivery of await meter.claim()) {
    await meter.mutate('usage', { lease: delivery.lease, id: randomUUID(), tokens: 3, cost: 0.5 }, '{ tokens }');
    await meter.finish(delivery);
  }
  await admin.apply({ quotas: [{ name: 'metering', retired: true }] });
}
