// A run's state, as `spine run --at` and `spine why` both show it.
import { type Budget, BUDGET_FIELDS, type Limit } from './budget.js';
import { type Approval, APPROVAL_FIELDS, describeApproval } from './commands/policy/index.js';
import { table } from './table.js';
import { type Attested, withAttestation } from './trust.js';
import { inWords } from './wording.js';

export const RUN_FIELDS = `id budget ${BUDGET_FIELDS} used ${BUDGET_FIELDS} left ${BUDGET_FIELDS} stopReason paused`;

export const STATE_FIELDS = `messages { id position sender attestedBy contract admittedAt marks deliveries { reader state attempts holds } }
  tasks { id state holder deadline reason reply { id } }
  approvals { ${APPROVAL_FIELDS} }`;

export interface Run {
  id: string;
  budget: Budget;
  used: Budget;
  left: Budget;
  stopReason: Limit | null;
  paused: boolean;
}

export interface RunMessage extends Attested {
  id: string;
  position: string;
  contract: string;
  admittedAt: string;
  deliveries: { reader: string | null; state: string; holds: string[] }[];
}

export interface RunState {
  messages: RunMessage[];
  tasks: { id: string; state: string; holder: string | null; reason: string | null }[];
  approvals: Approval[];
}

/** Nothing where it would be empty. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', `${heading}:`, ...lines.map((line) => `  ${line}`)];
}

export function tableSection<Row>(
  heading: string,
  rows: readonly Row[],
  columns: Parameters<typeof table<Row>>[1],
): string[] {
  return section(heading, rows.length === 0 ? [] : table(rows, columns));
}

export function describeMessages(messages: readonly RunMessage[]): string[] {
  return tableSection('Messages', messages, {
    position: ({ position }) => position,
    message: (message) => withAttestation(message.id, message),
    contract: ({ contract }) => contract,
    admitted: ({ admittedAt }) => admittedAt,
    deliveries: ({ deliveries }) =>
      deliveries
        .map(({ reader, state, holds }) =>
          [reader, inWords(state), holds.length > 0 && `(${holds.join(', ')})`].filter(Boolean).join(' '),
        )
        .join(', '),
  });
}

export function describeTasksAndApprovals({ tasks, approvals }: RunState): string[] {
  return [
    ...tableSection('Tasks', tasks, {
      task: ({ id }) => id,
      state: ({ state }) => inWords(state),
      holder: ({ holder }) => holder,
      reason: ({ reason }) => reason,
    }),
    ...section('Approvals', approvals.flatMap(describeApproval)),
  ];
}
