import { isDeepStrictEqual } from 'node:util';
import type { Decision } from '#log';
import { type AdmitHook, type Candidate, messages } from '#messaging';
import { MAX_DURATION_MS } from '#protocol';
import { APPROVAL, requestApproval } from './approvals.js';
import { type Authority, coversKey, handOn } from './delegation.js';
import { authorityOf, chainOf, issue } from './grants.js';
import { rulesFor } from './rules.js';
import { BUILT_IN, classOf, denial, judge, marksOf } from './ruling.js';

/** Every send is judged under the grant of its first parent, and then hands on what it may of that. */
export const judgeSends: AdmitHook = {
  needs: ({ header: { parents: [id] = [] }, contract, registry }) => {
    // This compiles them, which is too slow for the lock.
    rulesFor(registry, contract, null);
    return id === undefined ? [] : [messages.row({ id }, ({ grant }) => chainOf(grant))];
  },

  admit: (candidate, origin, decision) => {
    const { sender, contract, header, body, registry } = candidate;
    const under = origin.parents[0]?.grant ?? null;
    const grant = authorityOf(decision, under);
    const marks = marksOf(sender, contract, origin.marks);
    const isReply = header.replyTo !== undefined;
    const { payload, key } = body;
    const { to, applies } = header;
    const action = {
      sender,
      contract,
      effect: null,
      class: classOf(contract),
      payload,
      key,
      to,
      marks,
      applies,
      grant,
      isReply,
    };
    const ruling = judge(registry, action);
    const [ground] = ruling.grounds;
    if (ground?.outcome === 'deny') throw denial(registry, ground);

    const handed = grantOf(candidate, grant && !('fault' in grant) ? grant : undefined, decision);
    return {
      marks: marks.filter((mark) => !origin.marks.includes(mark)),
      clears: origin.marks.filter((mark) => !marks.includes(mark)),
      holds: ground ? [APPROVAL] : [],
      issuesGrant: handed !== undefined,
      policy: ruling.policy,
      record: ({ message, deliveries }) => {
        if (handed) issue(decision, message, under, handed);
        // With no delivery, there is nothing that a yes or a no could change.
        if (!ground || deliveries.length === 0) return;
        const { id, position, headerHash: hash } = message;
        const held = { approval: id, message: position, hash, contract: contract.ref };
        requestApproval(decision, { ...held, grant: message.grant ?? undefined }, ruling);
      },
    };
  },
};

/** The grant that a message issues. Undefined where it carries on its first parent's as it is, or there is none. */
function grantOf(
  { sender, header, body, registry }: Candidate,
  given: Authority | undefined,
  { nowMs }: Decision,
): Authority | undefined {
  const refuse = (message: string): never => {
    throw denial(registry, { rule: BUILT_IN.grant, message });
  };
  // A reply goes back to where the grant came from, so it hands nothing on.
  if (header.replyTo !== undefined) return body.grant && refuse('A reply cannot carry a grant of its own.');
  if (!given && !body.grant) return undefined;

  const handed = handOn(given, { name: sender.name, delegates: sender.authority.delegates }, body.grant ?? {});
  if ('fault' in handed) return refuse(handed.fault);
  if (handed.untilMs <= nowMs || handed.untilMs > nowMs + MAX_DURATION_MS)
    refuse("A grant's `until` must be within the next 365 days.");
  if (!coversKey(handed, body.key)) refuse("The message's business key must be within its grant's `data`.");
  return isDeepStrictEqual(handed, given) ? undefined : handed;
}
