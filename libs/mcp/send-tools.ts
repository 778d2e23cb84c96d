import { z } from 'zod';
import { messageIdSchema, nameSchema } from '#protocol';
import { type Contract, type Declarations, schemaOf } from './declarations.js';
import { leaseSchema } from './lease-handle.js';
import { awaitTask, TASK_WAIT } from './task-tools.js';
import { defineTool, payloadSchema, pointingAt, type Tool } from './tool.js';

/** What any message may have beside its payload. */
export const ADDRESSING = {
  key: z.string().min(1).max(1024).optional().describe("The business key, such as a claim's number."),
  parents: z
    .array(messageIdSchema)
    .optional()
    .describe('The ids of the messages that it was made from, each one that you sent, claimed or got as a reply.'),
  to: nameSchema.optional().describe('The one agent to deliver it to. Usually left out.'),
  objective: z.string().min(1).optional().describe('What is wanted, in words.'),
};

const SENDING = {
  payload: payloadSchema,
  idempotencyKey: z
    .string()
    .min(1)
    .describe('A text that is unique to this message, such as a UUID. A call that repeats it sends nothing new.'),
  ...ADDRESSING,
  lease: leaseSchema.optional().describe('From claim, if this is a step in handling that message.'),
};

export function sendTools({ sends }: Declarations): Tool[] {
  return sends.map((contract) => (contract.reply === null ? forMessage(contract) : forTask(contract)));
}

function forMessage(contract: Contract): Tool {
  return defineTool({
    ...common(contract),
    description: `Sends a ${contract.ref} message to the agents that read it, and returns its id.`,
    args: SENDING,
    run: ({ idempotencyKey, lease, ...draft }, delegate) =>
      delegate.publish({ ...draft, contract: contract.ref }, idempotencyKey, lease).catch(inPayload),
  });
}

function forTask(contract: Contract): Tool {
  return defineTool({
    ...common(contract),
    description:
      `Asks another agent to do a ${contract.ref} task, and waits for its ${contract.reply} reply. ` +
      'If the task has not ended by then, call task with its id.',
    args: { ...SENDING, waitMs: TASK_WAIT },
    run: async ({ idempotencyKey, lease, waitMs, ...draft }, delegate) => {
      const receipt = await delegate
        .publish({ ...draft, contract: contract.ref }, idempotencyKey, lease)
        .catch(inPayload);
      // It has been sent, so a wait that fails must not read as a refusal.
      const task = await awaitTask(delegate, receipt.id, waitMs).catch((error: unknown) => ({
        next: `The task was sent, and its state could not be read: ${delegate.refusalFor(error).code}. Call task with its id.`,
      }));
      return { ...receipt, ...task };
    },
  });
}

const inPayload = pointingAt(() => '/payload');

function common(contract: Contract): Pick<Parameters<typeof defineTool>[0], 'name' | 'annotations' | 'payloads'> {
  return {
    name: `send_${contract.label}`,
    annotations: { idempotentHint: true },
    payloads: () => {
      const { schema, $defs } = schemaOf(contract, 'payload');
      return { properties: { payload: schema }, $defs };
    },
  };
}
