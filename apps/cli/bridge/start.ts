// Sends a task's request to the A2A agent, once for all attempts as far as that can be known.
import { Message, type Part, type StreamResponse } from '@a2a-js/sdk';
import { z } from 'zod';
import { causeOf, type Header, LIMITS } from '#protocol';
import { type Connection, type Context, Rejection } from '#sdk';
import { userMessage } from './parts.js';
import { type Events, isRefusal, NotTaken, type Remote } from './remote.js';

const STORED = 'query ($id: ID!) { message(id: $id) { header effects { key } } }';

interface Stored {
  header: string;
  effects: { key: string }[];
}

/** What came of one request. A person who resolves its effect gives the first kind. */
const receiptSchema = z.union([
  z.object({ taskId: z.string() }),
  z.object({ message: z.looseObject({}) }),
  z.object({ refused: z.string() }),
  z.object({ notTaken: z.string() }),
]);
type Receipt = z.infer<typeof receiptSchema>;

export interface Starting {
  ctx: Context;
  hub: Connection;
  remote: Remote;
  /** Whether a request of unknown outcome may be sent again without a person's word. */
  mayRepeat: boolean;
}

/** `events` goes on from the first, and is there only for the attempt that sent the request. */
type Started = { taskId: string; events: Events | undefined } | { message: Message };

/** Each request is an effect, whose key is its `messageId`. A new one is made only if the last is known not to have arrived. */
export async function start(starting: Starting, parts: Part[], signal: AbortSignal): Promise<Started> {
  const { ctx, hub, remote, mayRepeat } = starting;
  const { message } = await hub.query<{ message: Stored }>(STORED, { id: ctx.message.id });
  const { traceparent, tracestate } = JSON.parse(message.header) as Header;
  const trace = { ...(traceparent && { traceparent }), ...(tracestate && { tracestate }) };
  let events: Events | undefined;

  const request = async (key: string): Promise<Receipt> => {
    const wasTried = message.effects.some((effect) => effect.key === key);
    try {
      const found = wasTried ? await remote.startedBy(key) : undefined;
      if (found) return { taskId: found.id };
      events = remote.send(userMessage(key, parts), signal, trace);
      return receiptFor((await events.next()).value);
    } catch (error) {
      if (isRefusal(error)) return { refused: `The A2A agent refused the request: ${error.message}` };
      if (error instanceof NotTaken && !wasTried) return { notTaken: error.message };
      throw new Error(`It is unknown whether the A2A agent has the request: ${causeOf(error)}`, { cause: error });
    }
  };

  for (let round = 1; ; round++) {
    // Another bridge may hold this task later, and has no use for this agent's ids.
    const name = `${hub.name} start ${round}`;
    const given = await ctx.effect(name, request, { idempotent: mayRepeat, input: { agent: remote.url } });
    const { data: receipt } = receiptSchema.safeParse(given);
    if (!receipt) throw new Rejection(`The receipt of "${name}" must name the A2A agent's task, as {"taskId":"…"}.`);
    if ('taskId' in receipt) return { taskId: receipt.taskId, events };
    if ('message' in receipt) return { message: Message.fromJSON(receipt.message) };
    if ('refused' in receipt) throw new Rejection(receipt.refused);
    if (events) throw new Error(`Cannot reach the A2A agent: ${receipt.notTaken}`);
  }
}

export function fitsInReceipt(value: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(value)) <= LIMITS.effectBytes.max;
}

function receiptFor(first: StreamResponse | void): Receipt {
  const payload = first?.payload;
  if (!payload) throw new Error('it answered with neither a task nor a message');
  if (payload.$case === 'task') return { taskId: payload.value.id };
  if (payload.$case !== 'message') return { taskId: payload.value.taskId };
  const receipt = { message: Message.toJSON(payload.value) as Record<string, unknown> };
  return fitsInReceipt(receipt) ? receipt : { refused: "The A2A agent's answer is larger than a reply may be." };
}
