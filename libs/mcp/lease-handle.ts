// A model carries one string from a claim to its settlement, where the hub takes the lease and its message's id.
import { z } from 'zod';
import type { Handling } from '#gateway';
import { MESSAGE_ID_PATTERN } from '#protocol';

export function handleOf({ message, lease }: Handling): string {
  return `${message}/${lease}`;
}

export const leaseSchema = z
  .string()
  .transform((handle): Handling => {
    const [message = '', ...lease] = handle.split('/');
    return { message, lease: lease.join('/') };
  })
  .refine(
    ({ message, lease }) => MESSAGE_ID_PATTERN.test(message) && lease,
    'must be the whole `lease` that claim gave',
  )
  .describe('As claim gave it.');
