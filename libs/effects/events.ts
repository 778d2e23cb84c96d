import { z } from 'zod';
import { defineEvent } from '#log';
import { aboutDelivery, deliveryRefSchema } from '#messaging';
import { CLASSES } from '#protocol';

const effectRefSchema = deliveryRefSchema.extend({ key: z.uuid() });

export const effectBegun = defineEvent({
  type: 'effect.begun',
  meaning:
    'The holder of `lease` is about to act outside the hub, as this `policy` version allows. `digest` commits to the name and input, which are erasable.',
  schema: effectRefSchema.extend({
    lease: z.string(),
    idempotent: z.boolean(),
    class: z.enum(CLASSES),
    policy: z.int().nonnegative(),
    digest: z.string(),
  }),
  subject: aboutDelivery,
});

export const effectEnded = defineEvent({
  type: 'effect.ended',
  meaning: 'The intent made under `lease` got its receipt. `digest` commits to the receipt, which is erasable.',
  schema: effectRefSchema.extend({ lease: z.string(), digest: z.string() }),
  subject: aboutDelivery,
});

export const effectDoubted = defineEvent({
  type: 'effect.doubted',
  meaning:
    'An intent was left with no receipt, so its outcome is unknown. Unless `idempotent`, it waits for a person before it runs again.',
  schema: effectRefSchema.extend({ idempotent: z.boolean() }),
  subject: aboutDelivery,
});

export const effectResolved = defineEvent({
  type: 'effect.resolved',
  meaning:
    'A person found out whether an effect `happened`. `digest` commits to the reason and receipt, which are erasable.',
  schema: effectRefSchema.extend({ happened: z.boolean(), digest: z.string() }),
  subject: aboutDelivery,
});
