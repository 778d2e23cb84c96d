import { Argument, type Command } from 'commander';
import { type Body, SpineError } from '#protocol';
import { nonEmpty } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { attestation, type Attested } from '../../trust.js';
import { count } from '../../wording.js';

export const APPROVAL_FIELDS = `id state hash requester policy expiresAt effect
  requirements { rule team approvers } answers { by approved at reason }`;

const APPROVAL = `query ($id: ID!) { approval(id: $id) { ${APPROVAL_FIELDS} message { id attestedBy contract body } } }`;

export interface Approval {
  id: string;
  state: string;
  hash: string;
  requester: string;
  policy: number;
  expiresAt: string;
  effect: { name: string; class: string; input: unknown } | null;
  requirements: { rule: string; team: string | null; approvers: number }[];
  answers: { by: string; approved: boolean; at: string; reason: string | null }[];
}

interface WithMessage extends Approval {
  message: (Attested & { id: string; contract: string; body: string | null }) | null;
}

const idArgument = (): Argument => new Argument('<id>', 'an APPROVAL subject from spine inbox').argParser(nonEmpty);

export function approvals(program: Command): void {
  program
    .command('approval')
    .summary('show what waits for approval')
    .description('Shows a held message or effect, the rules that hold it, and who has answered.')
    .addArgument(idArgument())
    .action(show);
  for (const [verb, summary] of [
    ['approve', 'say yes to a held message or effect'],
    ['deny', 'say no to a held message or effect, for good'],
  ] as const) {
    program
      .command(verb)
      .summary(summary)
      .description(
        'Records your answer, with your name and reason. It takes the role approver for a team that it waits for.',
      )
      .addArgument(idArgument())
      .requiredOption('--reason <text>', 'why', nonEmpty)
      .option('--hash <hash>', 'answer only if it is still what spine approval showed', nonEmpty)
      .action((id: string, flags: object, command: Command) => answer(verb, { id, ...flags }, command));
  }
}

async function show(id: string, _: object, command: Command): Promise<void> {
  const { approval } = await hubClient(command).request<{ approval: WithMessage | null }>(APPROVAL, { id });
  if (!approval) throw new SpineError('NOT_FOUND', `No approval that this key may see has the id ${id}.`);
  report(command, approval, ({ requester, hash, effect, message }) => {
    const body = message?.body == null ? undefined : (JSON.parse(message.body) as Body);
    const [what, content] = effect
      ? [`the effect ${JSON.stringify(effect.name)}, of class ${effect.class}`, effect.input]
      : [message?.contract ?? id, body?.payload];
    return [
      `${requester} asks for ${what}. Its hash is ${hash}`,
      ...(attestation(message)
        ? [
            `The message${effect ? ' that it is handling' : ''} is gateway-attested: its sender showed a token, and signed nothing.`,
          ]
        : []),
      '',
      ...(content === undefined ? ['This key may not read it.'] : JSON.stringify(content, null, 2).split('\n')),
      '',
      ...describeApproval(approval),
    ];
  });
}

async function answer(verb: 'approve' | 'deny', variables: object, command: Command): Promise<void> {
  const mutation = `mutation ($id: ID!, $reason: String!, $hash: String) {
    approval: ${verb}(id: $id, reason: $reason, hash: $hash) { ${APPROVAL_FIELDS} }
  }`;
  const { approval } = await hubClient(command).request<{ approval: Approval }>(mutation, variables);
  report(command, approval, describeApproval);
}

export function describeApproval({ id, state, policy, expiresAt, requirements, answers }: Approval): string[] {
  return [
    `The approval ${id} is ${state.toLowerCase()}${state === 'PENDING' ? `, until ${expiresAt}` : ''}.`,
    ...requirements.map(
      ({ rule, team, approvers }) =>
        `  Rule ${rule}, in version ${policy} of the policy, needs ${count(approvers, 'approver')} of ${team ?? 'all teams'}.`,
    ),
    ...answers.map(
      ({ by, approved, at, reason }) =>
        `  ${by} said ${approved ? 'yes' : 'no'} at ${at}${reason ? `: ${reason}` : '.'}`,
    ),
  ];
}
