import type { Rig } from '../rig.js';
import type { Sender } from '../system.js';

/** How messages are offered. Each call goes to the next sender, so the fleet's size changes neither figure. */
export interface Load {
  callers: number;
  /** They share one seal and one request. */
  messagesPerCall: number;
}

export const BURSTS: Load = { callers: 16, messagesPerCall: 16 };
export const SINGLES: Load = { callers: 64, messagesPerCall: 1 };

/** Sends for as long as `left` gives a number of messages above zero. It is told how many have been sent. */
export async function offer(
  rig: Rig,
  senders: readonly Sender[],
  { callers, messagesPerCall }: Load,
  left: (sent: number) => number,
): Promise<void> {
  const issuedBefore = rig.issued;
  const nextLength = (): number => Math.min(messagesPerCall, left(rig.issued - issuedBefore));
  const call = async (): Promise<void> => {
    for (let length = nextLength(); length > 0; length = nextLength()) {
      // By the count of all messages, so that one short round after another still reaches every sender.
      const sender = senders[Math.floor(rig.issued / messagesPerCall) % senders.length];
      if (!sender) throw new Error('There is nobody to send.');
      await sender.sendBatch(Array.from({ length }, () => rig.next()));
    }
  };
  await Promise.all(Array.from({ length: callers }, call));
}

/** Takes exactly that many messages from their senders to their acks, and returns how many a second. */
export async function carry(rig: Rig, load: Load, messages: number, senders = rig.senders): Promise<number> {
  const startMs = performance.now();
  await offer(rig, senders, load, (sent) => messages - sent);
  await rig.allAcked();
  return messages / ((performance.now() - startMs) / 1000);
}
