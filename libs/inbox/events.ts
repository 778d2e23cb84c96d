import { z } from 'zod';
import { defineEvent } from '#log';
import { nameSchema } from '#protocol';

export const webhookAdded = defineEvent({
  type: 'webhook.added',
  meaning:
    'Alerts from here on go to a webhook. Null `teams` means all. `digest` commits to its URL and secret, which are ' +
    'erasable, and encrypted under a key derived from the hub key `kid`.',
  schema: z.strictObject({
    name: nameSchema,
    teams: z.array(nameSchema).min(1).nullable(),
    groupForMs: z.int().nonnegative(),
    kid: z.string(),
    digest: z.string(),
  }),
});

export const webhookReencrypted = defineEvent({
  type: 'webhook.reencrypted',
  meaning: "A webhook's URL and secret are the same, and now under the hub key `kid`. `digest` commits to them.",
  schema: z.strictObject({ name: nameSchema, kid: z.string(), digest: z.string() }),
});

export const webhookRemoved = defineEvent({
  type: 'webhook.removed',
  meaning: 'A webhook gets no more alerts, and its name is free.',
  schema: z.strictObject({ name: nameSchema }),
});

export const webhookFailed = defineEvent({
  type: 'webhook.failed',
  meaning: 'A webhook began to count as failing. `error` is the code of its last attempt. Attempts are not events.',
  schema: z.strictObject({ name: nameSchema, error: z.string() }),
});

export const webhookRecovered = defineEvent({
  type: 'webhook.recovered',
  meaning: "A failing webhook's receiver took a request.",
  schema: z.strictObject({ name: nameSchema }),
});
