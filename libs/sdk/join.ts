import type { z } from 'zod';
import { type ErrorCode, parseHeader, SpineError } from '#protocol';
import type { Attempt } from './attempt.js';
import type { Contract } from './contract.js';
import type { Outputs } from './outputs.js';
import { awaitReply, replyOf, type Requester, type RequestOptions, TaskError } from './request.js';
import { linkedTo } from './signals.js';

/** Refusals that concern one branch, and that another attempt would meet again. */
const BRANCH_FAULTS: readonly ErrorCode[] = [
  'BUDGET_EXCEEDED',
  'DEADLOCK',
  'SEAL_INVALID',
  'SEAL_EXPIRED',
  'DIGEST_MISMATCH',
  'CONTRACT_VIOLATION',
];

type ReplyTo<Task extends Contract> = z.output<NonNullable<Task['reply']>['schema']>;

/** For each branch by name: its task, the payload, and any options of its own. */
export type Branches<Tasks extends Record<string, Contract>> = {
  [Name in keyof Tasks]: readonly [
    task: Tasks[Name] & NoInfer<[ReplyTo<Tasks[Name]>] extends [never] ? 'a contract that names a reply' : unknown>,
    payload: NoInfer<z.input<Tasks[Name]['schema']>>,
    options?: Omit<RequestOptions, 'deadline'>,
  ];
};

export interface JoinOptions extends Pick<RequestOptions, 'priority' | 'objective' | 'key'> {
  /** For every branch, such as `5m`. */
  deadline: string;
}

/** Each branch is in exactly one of the two. */
export interface Joined<Tasks extends Record<string, Contract>> {
  replies: { [Name in keyof Tasks]?: ReplyTo<Tasks[Name]> };
  missing: { [Name in keyof Tasks]?: TaskError<ReplyTo<Tasks[Name]>> };
}

type Untyped = Record<string, Contract>;

/** No timer runs here. Each branch is a task that the hub ends by the deadline, so a later attempt sees the same. */
export async function join(
  { attempt, outputs, requester }: { attempt: Attempt; outputs: Outputs; requester: Requester },
  step: string,
  branches: Branches<Untyped>,
  shared: JoinOptions | undefined,
): Promise<Joined<Untyped>> {
  if (shared?.deadline === undefined) throw new SpineError('BAD_REQUEST', 'A join needs a `deadline`, such as 5m.');
  // All are checked before any is sent, and then sent together, so that their deadlines start together.
  const asked = Object.entries(branches).map(([name, [contract, payload, own]]) => {
    replyOf(contract);
    const options = { ...shared, ...own, deadline: shared.deadline };
    return { name, contract, options, outgoing: outputs.forStep([step, name], contract, payload, options) };
  });
  const receipts = await Promise.all(asked.map(({ outgoing }) => outputs.publish(outgoing).catch(asBranchFault)));

  using branching = linkedTo(requester.signal);
  const outcomes = asked.map(async ({ name, contract, options, outgoing }, index) => {
    try {
      const receipt = receipts[index];
      if (!receipt || receipt instanceof SpineError) throw receipt;
      return { name, reply: await awaitReply({ ...requester, signal: branching.signal }, contract, receipt, options) };
    } catch (error) {
      const task = parseHeader(outgoing.message.header).id;
      if (error instanceof TaskError && error.task === task) return { name, fault: error };
      const cause = asBranchFault(error);
      const reason = `${cause.code}: ${cause.message}`;
      return { name, fault: new TaskError(contract.ref, { task, state: 'REFUSED', reason }, { cause }) };
    }
  });
  // Where one branch fails the join, nobody is left to hear of the others.
  const all = await attempt.waiting(Promise.all(outcomes)).finally(() => branching.abort());
  return {
    replies: Object.fromEntries(all.flatMap(({ name, reply, fault }) => (fault ? [] : [[name, reply]]))),
    missing: Object.fromEntries(all.flatMap(({ name, fault }) => (fault ? [[name, fault]] : []))),
  };
}

function asBranchFault(error: unknown): SpineError {
  if (error instanceof SpineError && BRANCH_FAULTS.includes(error.code)) return error;
  throw error;
}
