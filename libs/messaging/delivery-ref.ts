// The names of a delivery: in events, as a row's key, and for clients.
import { z } from 'zod';
import { positionSchema } from '#log';
import { DEAD_REASONS, messageIdSchema, NAME_PATTERN, nameSchema } from '#protocol';

/** Stands for a reader where there is none: nobody reads the message, or it is a task that any reader may claim. */
export const NOBODY = '';

export interface DeliveryKey {
  /** The message's position. */
  message: number;
  /** Its reader's name. NOBODY for the one delivery of a task, whose reader can change. */
  slot: string;
}

/** The members that every event about a delivery has. */
export const deliveryRefSchema = z.strictObject({
  id: messageIdSchema,
  message: positionSchema,
  reader: nameSchema.nullable(),
  task: z.literal(true).optional(),
});
export type DeliveryRef = z.infer<typeof deliveryRefSchema>;

export const deadReasonSchema = z.enum(DEAD_REASONS);
export type DeadReason = z.infer<typeof deadReasonSchema>;

export function aboutDelivery({ message, reader }: DeliveryRef): { message: number; agent: string | null } {
  return { message, agent: reader };
}

export function keyOf({ message, reader, task }: Omit<DeliveryRef, 'id'>): DeliveryKey {
  return { message, slot: task ? NOBODY : (reader ?? NOBODY) };
}

/** `position:slot`, which names its own row. Clients treat it as opaque. */
export function deliveryId({ message, slot }: DeliveryKey): string {
  return slot === NOBODY ? String(message) : `${message}:${slot}`;
}

export function parseDeliveryId(id: string): DeliveryKey | undefined {
  const [, position, slot = NOBODY] = /^([1-9]\d{0,14})(?::(.+))?$/.exec(id) ?? [];
  const valid = position !== undefined && (slot === NOBODY || NAME_PATTERN.test(slot));
  return valid ? { message: Number(position), slot } : undefined;
}
