import type { Command } from 'commander';
import { messageIdSchema, SpineError } from '#protocol';
import { matching, nonEmpty } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { table } from '../../table.js';
import { type Approval, APPROVAL_FIELDS, describeApproval } from './approvals.js';

const AUTHORITY = `query ($id: ID!) {
  message(id: $id) {
    authority { policy grants { id issuer subject actions data until revoked } approvals { ${APPROVAL_FIELDS} } }
  }
}`;
const REVOKE = 'mutation ($id: ID!, $reason: String!) { revokeGrant(id: $id, reason: $reason) }';

interface Authority {
  policy: number;
  grants: {
    id: string;
    subject: string | null;
    actions: string[] | null;
    data: string[] | null;
    until: string;
    revoked: boolean;
  }[];
  approvals: Approval[];
}

export function authority(program: Command): void {
  program
    .command('authority')
    .summary('show who authorised a message')
    .description("Shows a message's chain of grants, the policy version that judged it, and its approvals.")
    .argument('<id>', "the message's id", matching(messageIdSchema))
    .action(show);
  program
    .command('revoke-grant')
    .summary('end a grant, and all below it')
    .description(
      'Ends the grant that a message issued. No send or effect passes under it, or under any narrowed from it.',
    )
    .argument('<id>', 'the id of the message that issued it, from spine authority', matching(messageIdSchema))
    .requiredOption('--reason <text>', 'why it ends', nonEmpty)
    .action(revoke);
}

async function show(id: string, _: object, command: Command): Promise<void> {
  const { message } = await hubClient(command).request<{ message: { authority: Authority | null } | null }>(AUTHORITY, {
    id,
  });
  if (!message?.authority) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  report(command, message.authority, ({ policy, grants, approvals }) => [
    policy === 0 ? 'The policy had no rules yet.' : `It was judged under version ${policy} of the policy.`,
    '',
    ...(grants.length === 0
      ? ['It carries no grant.']
      : table(grants, {
          'grant issued by': (grant) => grant.id,
          for: ({ subject }) => subject,
          actions: ({ actions }) => (actions?.length === 0 ? 'none' : actions?.join(' ')),
          data: ({ actions, data }) => (actions ? (data?.join(' ') ?? 'any') : null),
          until: ({ until, revoked }) => (revoked ? 'revoked' : until),
        })),
    '',
    ...(approvals.length === 0 ? ['It needed no approval.'] : approvals.flatMap(describeApproval)),
  ]);
}

async function revoke(id: string, { reason }: { reason: string }, command: Command): Promise<void> {
  const { revokeGrant: changed } = await hubClient(command).request<{ revokeGrant: boolean }>(REVOKE, { id, reason });
  report(command, { id, changed }, () => [
    changed ? `Revoked the grant of ${id}, and all below it.` : `The grant of ${id} was revoked already.`,
  ]);
}
