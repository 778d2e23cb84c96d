// An operator's questions. None of them changes anything, and each shows what its roles and teams let it see.
import { z } from 'zod';
import type { Delegate } from '#gateway';
import { messageIdSchema, nameSchema, refusalWithIssues, type Role, SpineError } from '#protocol';
import { type Message, messageFields, opened } from './message.js';
import { defineTool, type Tool } from './tool.js';

const OBSERVERS: readonly Role[] = ['admin', 'architect', 'auditor', 'responder'];
const RUNS_PER_PAGE = 5;
const HEADLINE = 'id sender attestedBy contract admittedAt standing marks';

const ME = `{ me { assignments { role } } }`;
const IMPACT = `query ($agent: String!) {
  dependents(agent: $agent) { agent team relation depth path contracts declared breaks standIns queued lastSeenAt }
}`;
const LINEAGE = `query ($id: ID!, $direction: Direction!, $limit: Int!) {
  lineage(id: $id, direction: $direction, limit: $limit) {
    messages { ${HEADLINE} }
    records { id name version writer at standing marks }
    outsideReads { id uri reader at standing }
    edges { parent child }
    truncated
  }
}`;
const DEAD_LETTERS = `query ($first: Int!, $after: ID, $filter: DeadLetterFilter) {
  deadLetters(first: $first, after: $after, filter: $filter) { id reader reason attempts detail message { ${HEADLINE} } }
}`;

const annotations = { readOnlyHint: true, openWorldHint: false };
const count = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(1000).default(usual);

interface Run {
  position: string;
  messages: Message[];
}

const impact = defineTool({
  name: 'impact',
  description: 'Lists the agents that depend on one, directly or through others, and which would break without it.',
  annotations,
  args: { agent: nameSchema },
  run: (args, delegate) => delegate.request(IMPACT, args),
});

const lineage = defineTool({
  name: 'lineage',
  description: 'Traces what a message, a version of a record or an outside read rests on, or what rests on it.',
  annotations,
  args: {
    id: z.string(),
    direction: z.enum(['UP', 'DOWN']).default('UP').describe('UP for its ancestors, and DOWN for its descendants.'),
    limit: count(100).describe('How many of the nearest to keep.'),
  },
  run: async (args, delegate) => (await delegate.request<{ lineage: object }>(LINEAGE, args)).lineage,
});

const why = defineTool({
  name: 'why',
  description:
    'Gives the record of a decision: the messages of its run, with their signers, attempts, policy rulings, approvals, ' +
    'verdicts and effects. Give either key or run.',
  annotations,
  args: {
    key: z.string().min(1).optional().describe('A business key. It finds only messages whose bodies you may read.'),
    run: messageIdSchema.optional().describe('The id of any message in the run.'),
    after: z.string().optional().describe('With key: the `after` of the page before.'),
  },
  run: async ({ key, run, after }, delegate) => {
    if ((key === undefined) === (run === undefined)) {
      const issue = { path: '', message: 'must have either key or run' };
      throw refusalWithIssues('BAD_REQUEST', 'The arguments are wrong', [issue]);
    }
    const runs = await (run === undefined ? runsWithKey(delegate, { key, after }) : runOf(delegate, run));
    return {
      runs: runs.map((each) => ({ ...each, messages: each.messages.map(opened) })),
      after: runs.length === RUNS_PER_PAGE ? runs.at(-1)?.position : undefined,
    };
  },
});

const deadLetters = defineTool({
  name: 'dead_letters',
  description:
    'Lists the deliveries that were given up, oldest first, each with its sender, its reader and the reason.',
  annotations,
  args: {
    sender: nameSchema.optional(),
    reader: nameSchema.optional(),
    contract: z.string().optional().describe('A name, with or without @version.'),
    first: count(50).describe('How many to list.'),
    after: z.string().optional().describe('The id of the last one on the page before.'),
  },
  run: ({ first, after, ...filter }, delegate) => delegate.request(DEAD_LETTERS, { first, after, filter }),
});

export async function observerTools(delegate: Delegate): Promise<Tool[]> {
  const { me } = await delegate.request<{ me: { assignments: { role: Role }[] } }>(ME);
  return me.assignments.some(({ role }) => OBSERVERS.includes(role)) ? [impact, lineage, why, deadLetters] : [];
}

async function runsWithKey(delegate: Delegate, variables: object): Promise<Run[]> {
  const query = `query ($key: String!, $after: Position) {
    why(key: $key, after: $after, first: ${RUNS_PER_PAGE}) { ${runFields(delegate)} }
  }`;
  return (await delegate.request<{ why: Run[] }>(query, variables)).why;
}

async function runOf(delegate: Delegate, id: string): Promise<Run[]> {
  const query = `query ($id: ID!) { asOf { run(id: $id) { ${runFields(delegate)} } } }`;
  const { run } = (await delegate.request<{ asOf: { run: Run | null } }>(query, { id })).asOf;
  if (run) return [run];
  throw new SpineError('NOT_FOUND', `No message that this token may see has the id ${id}.`);
}

function runFields(delegate: Delegate): string {
  return `id position contracts stopReason paused
    messages {
      ${messageFields(delegate)} verification deliveries { reader state holds }
      verdicts { evaluator at outcome process safety reason }
      effects { state agent name input receipt resolvedBy }
      authority { grants { id issuer subject actions data until revoked } }
    }
    signers { key { kid principal status } byToken messageIds }
    attempts { messageId reader attempt claimedAt outcome reason }
    rulings { messageId agent action outcome policy rules }
    tasks { id state holder reason }
    approvals { id state requirements { rule team approvers } answers { by approved at reason } }`;
}
