import type { Spine } from '../harness/spine.js';
import { approve, inAnHour, rule } from '../policy/insurer.js';
import { codeOf, contract, enter } from '../protocol/scene.js';

/** Rules, grants, pins and approvals. All erasable text says "marker". */
export async function policyHistory(spine: Spine) {
  const { admin, principal, deputy } = await enter(spine, {
    contracts: [contract('order@1', { reply: 'done@2', class: 'write' }), contract('done@2', { class: 'execute' })],
    agents: { principal: { sends: ['order@1'], delegates: ['*'] }, deputy: { reads: ['order@1'], untrusted: true } },
  });
  const never = rule('never', 'true', 'deny', { contract: 'order', effect: 'mark*' });
  await admin.apply({ policies: [never, { ...never, name: 'gone' }] });
  await admin.apply({ policies: [{ name: 'gone', retired: true }] });

  const grant = { subject: 'marker', actions: ['*'], until: inAnHour() };
  const id = await principal.send({ contract: 'order@1', grant, applies: { rules: '7' } });
  await approve(admin, id, { reason: 'marker' });
  const order = await deputy.take();
  const begin = (name: string) =>
    codeOf(deputy.mutate('beginEffect', { lease: order.lease, name, class: 'write' }, '{ key }'));
  await Promise.all([begin('marker'), begin('other marker')]);
  const [answer] = await deputy.finish(order, { contract: 'done@2', replyTo: id });
  await approve(admin, answer!, { reason: 'marker' });
  await principal.mutate('revokeGrant', { id, reason: 'marker' });
}
