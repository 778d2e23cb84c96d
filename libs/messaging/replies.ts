import { mayRead, readersOf, requireContract } from '#contracts';
import { type Access, agents } from '#identity';
import type { Registry } from '#log';
import { type Header, senderOf, SpineError } from '#protocol';
import { type Delivery, isTask } from './deliveries.js';
import type { Route } from './hooks.js';

/** The task that a message answers, or undefined where it is no reply. A reply comes only with its holder's ack. */
export function requireAnswerable(header: Header, acking: Delivery | undefined, access: Access): Delivery | undefined {
  if (header.replyTo === undefined) return undefined;
  if (!acking || !isTask(acking)) {
    throw new SpineError('FORBIDDEN', 'A reply is admitted only as an output of the ack of its task.');
  }
  const { registry } = access;
  // A holder that reads this version as another answers as that one, which was proved to suit the requester.
  const readAs = readersOf(registry, acking.contract).get(acking.reader)?.as ?? acking.contract;
  const replies = [acking.contract, readAs].map((ref) => requireContract(registry, ref).reply);
  if (header.replyTo !== acking.id || !replies.includes(header.contract)) {
    throw new SpineError(
      'REPLY_REQUIRED',
      `The reply must have the contract ${replies[0]}, and \`replyTo\` ${acking.id}.`,
    );
  }
  if (header.to !== undefined && header.to !== senderOf(acking.id)) {
    throw new SpineError('MESSAGE_MALFORMED', 'A reply goes to its requester alone. Leave out `to`.');
  }
  requireMayGetReply(registry, senderOf(acking.id), header.contract);
  return acking;
}

/** Asked when a task is sent, to spare the work, and again when it is answered, since the list may have changed. */
export function requireMayGetReply(registry: Registry, requester: string, reply: string): void {
  const agent = registry.get(agents, { name: requester });
  if (!agent || mayRead(registry, agent, reply)) return;
  throw new SpineError(
    'FORBIDDEN',
    `${requester} may not read ${reply}, the reply. Its owner can list it under \`readers\`.`,
  );
}

/** A requester reads a reply from its task. So a reply has a delivery only to be held by, and to end with. */
export function routesOfReply(task: Delivery, holds: readonly string[]): Route[] {
  return holds.length > 0 ? [{ reader: senderOf(task.id), holds }] : [];
}
