import { isDeepStrictEqual } from 'node:util';
import { requireContract } from '#contracts';
import { agents } from '#identity';
import { bodies, type Decision, erasable, parseBody, type Registry } from '#log';
import { type Delivery, messages, refOf } from '#messaging';
import { type ActionClass, type Body, SpineError } from '#protocol';
import { type Approval, approvals, recordClosed, requestApproval } from './approvals.js';
import { effectDenied } from './events.js';
import { authorityOf } from './grants.js';
import { rulesFor } from './rules.js';
import { denial, type Ground, judge, marksOf, type Ruling } from './ruling.js';

/** All that an approver is shown of an effect, and that an approval binds to. */
interface Proposed {
  name: string;
  class: ActionClass;
  input: unknown;
}

/** Returns the policy's version if the handler of `delivery` may go ahead, and otherwise refuses on the record. */
export function judgeEffect(
  decision: Decision,
  registry: Registry,
  delivery: Delivery,
  key: string,
  proposed: Proposed,
): number {
  const { view } = decision;
  const sender = view.require(agents, { name: delivery.reader });
  const contract = requireContract(registry, delivery.contract);
  const { position, grant } = view.require(messages, delivery);
  const needsKey = grant !== null || rulesFor(registry, contract, proposed.name).length > 0;
  const ruling = judge(registry, {
    sender,
    contract,
    effect: proposed.name,
    class: proposed.class,
    payload: proposed.input,
    key: needsKey ? parseBody<Body>(view.get(bodies, { position }))?.key : undefined,
    marks: marksOf(sender, null, delivery.marks ?? []),
    grant: authorityOf(decision, grant),
  });
  const [ground] = ruling.grounds;
  if (!ground) return ruling.policy;

  const deny = ({ rule }: Ground, message: string): never => {
    decision.afterwards(() => decision.append(effectDenied, { ...refOf(delivery), rule, policy: ruling.policy }));
    throw denial(registry, { rule, message });
  };
  if (ground.outcome === 'deny') deny(ground, ground.message);

  const earlier = view.get(approvals, { id: key });
  const state =
    earlier && isFor(earlier, decision, { requester: sender.name, proposed, ruling }) ? earlier.state : 'VOID';
  if (state === 'APPROVED') return ruling.policy;
  if (state === 'DENIED') deny(ground, 'This effect needed an approval, which was denied.');
  if (state === 'EXPIRED') deny(ground, 'This effect needed an approval, and nobody gave it in time.');
  if (state === 'VOID') {
    decision.afterwards(() => {
      if (earlier?.state === 'PENDING') recordClosed(decision, earlier, 'VOID');
      const body = erasable(proposed);
      const { digest } = body;
      const held = { approval: key, message: position, hash: digest, digest, contract: contract.ref };
      requestApproval(decision, { ...held, grant: grant ?? undefined, effectOf: refOf(delivery) }, ruling, body);
    });
  }
  throw new SpineError('APPROVAL_PENDING', `${ground.message} The effect must wait for the approval ${key}.`, {
    approval: key,
  });
}

/** An answer counts for the same act by the same agent, and only if no rule has come to ask for more. */
function isFor(
  approval: Approval,
  { view }: Decision,
  now: { requester: string; proposed: Proposed; ruling: Ruling },
): boolean {
  const wasAsked = ({ rule, team, approvers }: Ground): boolean =>
    approval.requirements.some((asked) => asked.rule === rule && asked.team === team && asked.approvers >= approvers);
  return (
    approval.requester === now.requester &&
    now.ruling.grounds.every(wasAsked) &&
    isDeepStrictEqual(parseBody(view.get(bodies, approval)), now.proposed)
  );
}
