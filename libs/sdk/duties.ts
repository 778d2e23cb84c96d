// What a running agent does beside its handlers: hearing that something it consumed is suspect, and judging replies.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Attester, causeOf, senderOf, SpineError } from '#protocol';
import type { Contract } from './contract.js';
import { replyOf } from './request.js';
import { dataOf } from './result.js';
import { persisting } from './task-watch.js';
import { judge, type Standing, type Verdict } from './trust.js';
import type { Received } from './verifier.js';
import type { Workplace } from './worker.js';

const WAIT_MS = 50_000;
/** How long what has failed is left alone, while later work goes ahead. */
const RETRY_AFTER_MS = 5000;

const NOTICES = `query Notices($after: Position, $waitMs: Int!) { items: notices(after: $after, waitMs: $waitMs) { position id standing } }`;
const DISMISS = `mutation Dismiss($position: Position!) { dismissNotices(positions: [$position]) }`;
const SEALED = 'position admittedAt header body salt seal';
const AWAITED = `query Awaited($contract: String, $after: Position, $waitMs: Int!) {
  items: awaitingVerdict(contract: $contract, after: $after, first: 1, waitMs: $waitMs) { request { ${SEALED} } reply { ${SEALED} } }
}`;

/** Runs until `stopping` aborts, and rejects only if the hub turns the agent away. */
export type Duty = (workplace: Workplace, stopping: AbortSignal) => Promise<void>;

/** A message that this agent claimed or got as a reply, or a record or an outside source that it read. */
export interface Notice {
  id: string;
  /** As it is now, so SOUND where it has been cleared since. */
  standing: Standing;
}

/** A held reply with its request. Both have passed every check of a delivered message. */
export interface Submission<Request, Reply> {
  id: string;
  sender: string;
  attestedBy: Attester;
  confidence: number | undefined;
  request: Request;
  reply: Reply;
}

export function hearNotices(handle: (notice: Notice) => unknown): Duty {
  return workThrough<Notice & { position: string }>({
    query: NOTICES,
    positionOf: ({ position }) => position,
    deal: async ({ position, id, standing }, { connection }) => {
      await handle({ id, standing });
      await connection.query(DISMISS, { position });
    },
    what: 'deal with a notice',
  });
}

export function judgeReplies(
  task: Contract,
  evaluate: (submission: Submission<never, never>) => Verdict | Promise<Verdict>,
): Duty {
  const answer = replyOf(task);
  type Sealed = Received & { seal: string };
  return workThrough<{ request: Sealed; reply: Sealed }>({
    query: AWAITED,
    variables: { contract: task.ref },
    positionOf: ({ reply }) => reply.position,
    deal: async (awaited, { connection, verifier }) => {
      const request = await verifier.verify(awaited.request, awaited.request.seal, task.name, 'witness');
      const reply = await verifier.verify(awaited.reply, awaited.reply.seal, answer.name, 'witness');
      const { id, replyTo, confidence } = reply.header;
      if (replyTo !== request.header.id)
        throw new SpineError('FORBIDDEN', `${id} does not answer ${request.header.id}.`);
      const payloads = {
        request: task.parse(request.body.payload) as never,
        reply: answer.parse(reply.body.payload) as never,
      };
      await judge(
        connection,
        id,
        await evaluate({ id, sender: senderOf(id), attestedBy: reply.attestedBy, confidence, ...payloads }),
      );
    },
    what: `judge a reply to ${task.ref}`,
  });
}

/** Takes the items of a list that the hub keeps until they are dealt with, one at a time. One that fails comes round again. */
function workThrough<Item>(list: {
  query: string;
  variables?: object;
  positionOf(item: Item): string;
  deal(item: Item, workplace: Workplace): Promise<void>;
  what: string;
}): Duty {
  return async (workplace, signal) => {
    const { connection } = workplace;
    const look = async (after: string | undefined, waitMs: number): Promise<Item[]> =>
      dataOf(await connection.send<{ items: Item[] }>(list.query, { ...list.variables, after, waitMs }, signal)).items;
    let [after, hasFailed]: [string | undefined, boolean] = [undefined, false];
    try {
      while (!signal.aborted) {
        const items = await persisting({ connection, signal, isPatient: true }, () =>
          look(after, hasFailed ? 0 : WAIT_MS),
        );
        for (const item of items) {
          signal.throwIfAborted();
          after = list.positionOf(item);
          try {
            await list.deal(item, workplace);
          } catch (cause) {
            hasFailed = true;
            workplace.report(new Error(`Could not ${list.what}, and will try again: ${causeOf(cause)}`, { cause }));
          }
        }
        if (items.length > 0 || !hasFailed) continue;
        await sleep(RETRY_AFTER_MS, undefined, { signal });
        [after, hasFailed] = [undefined, false];
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}
